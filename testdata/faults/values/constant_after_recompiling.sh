# The closures in a constant still work after the same text is compiled with other options, as cover does, and the old code is purged.
cat >Adders.v <<'COQ'
Require Import List.
Definition adders := map (fun n x => n + x) (seq 0 (100 * 50)).
Definition adder (n : nat) := nth_error adders n.
COQ
coq2beam Adders.v adder
mkdir other
erlc -o other +no_ssa_opt adders.core
erl -noshell -eval 'Add = fun() -> {_, F} = adders:adder(3), 7 = F(4) end,
    Add(), {module, _} = code:load_abs("other/adders"), Add(), code:purge(adders), Add(), halt().'
