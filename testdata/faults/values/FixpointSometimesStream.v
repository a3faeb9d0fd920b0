(* A Fixpoint whose computed type is a stream on some paths gives plain values on the others, however its argument shrinks. *)
(* build: coq2beam -m m FixpointSometimesStream.v total steps *)
(* check: 3 = m:total(1), 2 = m:steps(4) *)
From Coq Require Import List.
CoInductive stream := Next (head : nat) (tail : stream).
CoFixpoint zeros := Next 0 zeros.
Definition T (lazy : bool) : Type := if lazy then stream else nat.
Inductive term : bool -> Type :=
| Push (h : term false) (t : term true) : term true
| Number (n : nat) : term false
| Sum (named : list (nat * term false)) : term false.
Fixpoint eval b (e : term b) : T b :=
  match e in term b return T b with
  | Push h t => Next (eval false h) (eval true t)
  | Number n => n
  | Sum l => list_sum (map (fun p => eval false (snd p)) l)
  end.
Definition total (n : nat) : nat := eval false (Sum ((0, Number n) :: (1, Number 2) :: nil)).
Fixpoint count (b : bool) (n : nat) {struct n} : T b :=
  match b with
  | true => Next n zeros
  | false => match n with O => 0 | S k => S (count false (k - 1)) end
  end.
Definition steps (n : nat) : nat := count false n.
