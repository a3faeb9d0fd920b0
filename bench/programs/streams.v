(* A signal pipeline of coinductive streams: sources, merging, a running state and a moving sum. *)
(* inputs: 0 3 500 *)
(* size: 600000 *)
Require Import ZArith List Streams.
Import ListNotations.
Open Scope Z_scope.

CoFixpoint iterate {A} (f : A -> A) (x : A) : Stream A := Cons x (iterate f (f x)).

CoFixpoint merge (a b : Stream Z) : Stream Z :=
  match a, b with
  | Cons x a', Cons y b' => if x <=? y then Cons x (merge a' b) else Cons y (merge a b')
  end.

(* A Mealy machine: one output for each input. *)
CoFixpoint mealy {S A B} (step : S -> A -> S * B) (state : S) (s : Stream A) : Stream B :=
  match s with Cons x rest => let (state', y) := step state x in Cons y (mealy step state' rest) end.

Fixpoint fold {A B} (f : B -> A -> B) (count : nat) (s : Stream A) (acc : B) : B :=
  match count, s with
  | O, _ => acc
  | S count, Cons x rest => fold f count rest (f acc x)
  end.

Definition multiples (k : Z) : Stream Z := iterate (Z.add k) k.

Definition run (n : Z) : list Z :=
  let noise := Streams.map (fun seed => seed mod 100)
                 (iterate (fun seed => seed * 48271 mod 2147483647) (n + 12345)) in
  let ticks := merge (multiples 3) (merge (multiples 5) (multiples 7)) in
  let gaps := mealy (fun last t => (t, t - last)) 0 ticks in
  let smooth := mealy (fun '(a, b) x => ((b, x), a + b + x)) (0, 0) (zipWith Z.mul gaps noise) in
  [fold (fun h x => (h * 31 + x) mod 1000003) (Z.to_nat n) smooth 0].
