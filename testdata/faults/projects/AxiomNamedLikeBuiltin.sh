# An axiom of the user's stays one, though its file and its name are those of a builtin.
echo 'Parameter pow : nat -> nat -> nat. Definition power a b := pow a b.' >Nat.v
coq2beam -m m Nat.v power 2>warnings
grep -q 'has no implementation' warnings
erl -noshell -eval "{'EXIT', {{unimplemented_axiom, _}, _}} = (catch m:power(2, 3)), halt()."
