(* A heating controller wired from coinductive Mealy machines with arrow combinators and feedback. *)
(* inputs: 0 5 400 *)
(* size: 170000 *)
(* group: untuned *)
(* lazy: machine *)
Require Import ZArith List.
Import ListNotations.
Open Scope Z_scope.

CoInductive machine (A B : Type) := Machine (step : A -> B * machine A B).
Arguments Machine {A B}.

Definition step {A B} (m : machine A B) : A -> B * machine A B := let 'Machine f := m in f.

CoFixpoint arr {A B} (f : A -> B) : machine A B := Machine (fun a => (f a, arr f)).

CoFixpoint compose {A B C} (m : machine A B) (n : machine B C) : machine A C :=
  Machine (fun a => let (b, m') := step m a in let (c, n') := step n b in (c, compose m' n')).
Infix ">>>" := compose (at level 60, right associativity).

CoFixpoint fanout {A B C} (m : machine A B) (n : machine A C) : machine A (B * C) :=
  Machine (fun a => let (b, m') := step m a in let (c, n') := step n a in ((b, c), fanout m' n')).
Infix "&&&" := fanout (at level 55, left associativity).

(* Gives a machine its previous output beside its input. *)
CoFixpoint feedback {A B} (last : B) (m : machine (A * B) B) : machine A B :=
  Machine (fun a => let (b, m') := step m (a, last) in (b, feedback b m')).

CoFixpoint accum {A S} (f : S -> A -> S) (s : S) : machine A S :=
  Machine (fun a => let s' := f s a in (s', accum f s')).

CoFixpoint delay {A} (x : A) : machine A A := Machine (fun a => (x, delay a)).

CoFixpoint idle (low high : Z) : machine Z bool :=
  Machine (fun t => if t <? low then (true, heating low high) else (false, idle low high))
with heating (low high : Z) : machine Z bool :=
  Machine (fun t => if high <? t then (false, idle low high) else (true, heating low high)).

Definition smooth : machine Z Z :=
  (arr (fun t => t) &&& delay 1800) >>> arr (fun '(a, b) => (a + b) / 2).

Definition controller : machine Z bool := smooth >>> idle 1900 2100 >>> delay false.

Definition room : machine (Z * bool) Z :=
  accum (fun t (input : Z * bool) =>
           let (outside, on) := input in (t * 19 + outside) / 20 + (if on then 120 else 0)) 1800.

Definition house : machine Z Z := feedback 1800 ((arr fst &&& (arr snd >>> controller)) >>> room).

Definition next (seed : Z) : Z := seed * 48271 mod 2147483647.
Definition mix (h x : Z) : Z := (h * 31 + x) mod 1000003.

Definition climate : machine unit Z :=
  accum (fun seed _ => next seed) 2024 >>> arr (fun seed => seed mod 1500).

Definition meters : machine Z (Z * Z) :=
  accum mix 0 &&& accum (fun cold t => if t <? 1850 then cold + 1 else cold) 0.

Fixpoint simulate {B} (ticks : nat) (m : machine unit B) (last : B) : B :=
  match ticks with
  | O => last
  | S k => let (b, m') := step m tt in simulate k m' b
  end.

Definition run (n : Z) : list Z :=
  let (h, cold) := simulate (Z.to_nat n) (climate >>> house >>> meters) (0, 0) in [h; cold].
