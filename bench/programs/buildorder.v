(* Schedules build targets depth first and reports cycles, in ExtLib's stateT over sum, with AVL maps. *)
(* inputs: 0 1 6 *)
(* size: 1000 *)
(* group: untuned *)
Require Import ZArith List FMapAVL OrderedTypeEx.
From ExtLib Require Import Structures.Monads Data.Monads.StateMonad Data.Monads.EitherMonad.
Import ListNotations MonadNotation.
Open Scope Z_scope. Open Scope monad_scope.

Module Targets := FMapAVL.Make Z_as_OT.

Record rule := { cost : Z; needs : list Z }.
Inductive mark := Visiting | Finished (at_time : Z).
Inductive failure := Cycle (target : Z) | Unknown (target : Z) | TooDeep.
Record progress := { marks : Targets.t mark; order : list Z }.

Notation Build := (stateT progress (sum failure)).
#[local] Existing Instance Monad_stateT.

Definition set_mark (t : Z) (m : mark) : Build unit :=
  s <- get ;; put {| marks := Targets.add t m (marks s); order := order s |}.

Definition schedule (t : Z) : Build unit :=
  s <- get ;; put {| marks := marks s; order := t :: order s |}.

Fixpoint foldM {m} `{Monad m} {A B} (f : B -> A -> m B) (l : list A) (acc : B) : m B :=
  match l with
  | [] => ret acc
  | x :: l' => acc' <- f acc x ;; foldM f l' acc'
  end.

(* The earliest time at which a target can be ready. *)
Fixpoint visit (fuel : nat) (rules : Targets.t rule) (t : Z) : Build Z :=
  match fuel with
  | O => raise TooDeep
  | S fuel' =>
      s <- get ;;
      match Targets.find t (marks s), Targets.find t rules with
      | Some (Finished time), _ => ret time
      | Some Visiting, _ => raise (Cycle t)
      | None, None => raise (Unknown t)
      | None, Some r =>
          set_mark t Visiting ;;
          start <- foldM (fun latest d => time <- visit fuel' rules d ;; ret (Z.max latest time))
                     (needs r) 0 ;;
          set_mark t (Finished (start + cost r)) ;;
          schedule t ;;
          ret (start + cost r)
      end
  end.

Definition next (seed : Z) : Z := seed * 48271 mod 2147483647.
Definition mix (h x : Z) : Z := (h * 31 + x) mod 1000003.

Definition project (seed : Z) : Targets.t rule :=
  snd (Z.iter 120 (fun '(t, s, rules) =>
    let deps := if t =? 0 then []
                else if s mod 400 =? 0 then [t + 3]
                else [s mod t; s / 128 mod t; t - 1] in
    (t + 1, next s, Targets.add t {| cost := 1 + s mod 9; needs := deps |} rules))
    (0, seed, Targets.empty rule)).

Definition outcome (h : Z) : Z :=
  match runStateT (visit 200 (project (next (h + 1))) 119) {| marks := Targets.empty _; order := [] |} with
  | inr (time, s) => fold_left mix (order s) (mix h time)
  | inl (Cycle t) => mix h t
  | inl (Unknown t) => mix h (t + 1000)
  | inl TooDeep => mix h 1
  end.

Definition run (n : Z) : list Z := [Z.iter n outcome n].
