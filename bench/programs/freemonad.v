(* Bank transfers written in a free monad over typed effects, and a handler that runs them. *)
(* inputs: 0 3 200 *)
(* size: 600000 *)
Require Import ZArith List.
Import ListNotations.
Open Scope Z_scope.

Inductive free (E : Type -> Type) (A : Type) :=
| Pure (a : A)
| Impure X (e : E X) (k : X -> free E A).
Arguments Pure {E A}. Arguments Impure {E A X}.

Fixpoint bind {E A B} (m : free E A) (f : A -> free E B) : free E B :=
  match m with Pure a => f a | Impure e k => Impure e (fun x => bind (k x) f) end.

Definition trigger {E X} (e : E X) : free E X := Impure e Pure.

Notation "x <- m ;; f" := (bind m (fun x => f)) (at level 61, m at next level, right associativity).

Inductive bank : Type -> Type :=
| Read (account : nat) : bank Z
| Write (account : nat) (amount : Z) : bank unit
| Random (bound : Z) : bank Z
| Log (code : Z) : bank unit.

Definition deposit (account : nat) (amount : Z) : free bank unit :=
  balance <- trigger (Read account) ;; trigger (Write account (balance + amount)).

Definition transfer (from to : nat) (amount : Z) : free bank bool :=
  balance <- trigger (Read from) ;;
  if balance <? amount then _ <- trigger (Log amount) ;; Pure false
  else _ <- trigger (Write from (balance - amount)) ;; _ <- deposit to amount ;; Pure true.

Fixpoint trade (rounds : nat) (done : Z) : free bank Z :=
  match rounds with
  | O => Pure done
  | S rounds =>
      from <- trigger (Random 6) ;; to <- trigger (Random 6) ;; amount <- trigger (Random 60) ;;
      paid <- transfer (Z.to_nat from) (Z.to_nat to) amount ;;
      trade rounds (if paid : bool then done + 1 else done)
  end.

Record world := { balances : list Z; seed : Z; digest : Z }.

Fixpoint update (i : nat) (x : Z) (l : list Z) : list Z :=
  match l, i with
  | [], _ => []
  | _ :: rest, O => x :: rest
  | y :: rest, S i => y :: update i x rest
  end.

Definition handle {X} (e : bank X) (w : world) : X * world :=
  match e with
  | Read i => (nth i (balances w) 0, w)
  | Write i x => (tt, Build_world (update i x (balances w)) (seed w) (digest w))
  | Random bound =>
      (seed w mod bound, Build_world (balances w) (seed w * 48271 mod 2147483647) (digest w))
  | Log code => (tt, Build_world (balances w) (seed w) ((digest w * 31 + code) mod 1000003))
  end.

Fixpoint interpret {E S A} (h : forall X, E X -> S -> X * S) (m : free E A) (s : S) : A * S :=
  match m with
  | Pure a => (a, s)
  | Impure e k => let (x, s') := h _ e s in interpret h (k x) s'
  end.

Definition run (n : Z) : list Z :=
  let start := Build_world (repeat 100 6) (n + 12345) 0 in
  let (done, w) := interpret (@handle) (trade (Z.to_nat n) 0) start in
  done :: digest w :: balances w.
