(* A recursive record keeps the names of its fields, with a defined field and after `Arguments .. : rename` too. *)
(* build: coq2beam --style=elixir -m m RecursiveRecordFields.v leaf twig *)
(* check: #{label := 1, kids := []} = m:leaf(1), #{weight := 1, parts := []} = m:twig(1) *)
Inductive tree := Node { label : nat; next_label := S label; positive : next_label > 0; kids : list tree }.
Definition leaf n := Node n (le_n_S _ _ (le_0_n n)) nil.
Inductive bush := Bush { weight : nat; parts : list bush }.
Arguments Bush w ps : rename.
Definition twig n := Bush n nil.
Example coq_says : (label (leaf 1), weight (twig 1)) = (1, 1) := eq_refl.
