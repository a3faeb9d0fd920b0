(* Extracted under the directives of several libraries by tests/suites/diagnostics.sh. *)
Require Import ZArith Bool List String Extraction.
Import ListNotations.

Definition basic (p : bool * bool) :=
  let (a, b) := p in ((tt, [a; b]), if bool_dec a b then None else Some (negb a)).
Definition connectives (a b : bool) := [a && b; a || b; fold_right andb true [a; b]] ++ map (orb a) [b].
Definition numbers (n : nat) := match n with O => 0 | S k => n * k - 1 end.
Definition integers (z : Z) := (z * z + 3)%Z.
Definition text (s : string) := String.eqb s "ab".

Axiom unreachable : nat.
Axiom also_unreachable : nat -> nat.
Extract Constant unreachable => "assert false".
Extract Constant also_unreachable => "assert false".
Definition impossible (n : nat) :=
  match n with O => O | S O => unreachable | S k => also_unreachable k end.
