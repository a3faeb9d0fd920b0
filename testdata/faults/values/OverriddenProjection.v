(* A primitive projection whose OCaml directive is overridden gives the field, and does not call itself for ever. *)
(* build: coq2beam -m m OverriddenProjection.v across *)
(* check: {_, R} = spawn_monitor(fun() -> exit(m:across({'Build_point', 7, 8})) end), 7 = receive {'DOWN', R, _, _, V} -> V after 5000 -> loops end *)
Require Import Extraction.
Set Primitive Projections.
Record point := { px : nat; py : nat }.
Extract Inductive point => "(int * int)" ["(,)"].
Extract Inlined Constant px => "fst".
Definition across (p : point) := px p.
Example coq_says : across {| px := 7; py := 8 |} = 7 := eq_refl.
