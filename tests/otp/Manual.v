(* For the suite `help`. *)

(** * Shapes and greetings

    All that a _small_ manual needs. *)

From Coq Require Import ZArith String List.
From Erlang Require Import GenServer.

Record point := { x : Z; y : Z }.

(** Stretches [p] by [factor], so that [scale 1 p = p].

    It is not "rounded" (* a remark for the authors *) in any way: 1 × 1 → 1.
[[
    scale 2 {| x := 1; y := 0 |}
]]
*)
Definition scale (factor : nat) (p : point) :=
  {| x := Z.of_nat factor * x p; y := Z.of_nat factor * y p |}.

(* An ordinary comment. *)
Definition greet (name : string) := ("Hello, (** " ++ name)%string.

(** ** A heading is not about what follows *)
Definition origin := {| x := 0; y := 0 |}.

Module Lists.
  (** Counts those of [[a; b]] that pass [test]. *)
  #[local]
  Definition tally {A} (test : A -> bool) (l : list (A * option Z)) (_ : l <> nil) :=
    length (filter test (map fst l)).
End Lists.

(** One more. *)
Definition step n := n + 1.
(** Some more. *)
Definition step_by n k := n + k.

(** Not about its members. *)
Module Copy := Lists.

(** Keeps a total. *)
Definition counter : server unit nat unit nat nat :=
  {| init _ := 0; handle_call _ n := (n, n); handle_cast k n := n + k |}.
