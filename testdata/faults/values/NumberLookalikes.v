(* A Scheme dump does not show that these hold other things than Coq's numbers do. *)
(* build: coqc -w none NumberLookalikes.v; miniml2core -e run -o m.core alike.scm; miniml2core --native -e run -o n.core alike.scm; core2beam m.core n.core *)
(* check: [{'Zneg', 'XH'}, 'Z0', {'Zpos', {'XI', 'XH'}}, {'Zpos', 'XH'}, {'Zpos', {'XO', 'XH'}}] = m:run({'Zpos', 'XH'}), [-1, 0, 3, 1, 2] = n:run(1) *)
Require Import Extraction ZArith List.
Import ListNotations.
Open Scope Z_scope.
Inductive box (A : Type) := O | S (content : A).
Definition wrap {A} (x : A) := S A x.
Definition unwrap {A B} (b : box A) (none : B) (some : A -> B) := match b with O _ => none | S _ x => some x end.
Definition run (z : Z) :=
  [unwrap (wrap (z - 2)) 7 (fun x => x); unwrap (wrap (z - 1)) 7 (fun x => x * 2);
   unwrap (wrap (Some (z + 2))) 7 (fun o => match o with Some x => x | None => 8 end);
   unwrap (wrap I) 7 (fun _ => z); unwrap (wrap (fun x => x + z)) 7 (fun f => f 1)].
Extraction Language Scheme.
Extraction "alike" run.
