# Coq's arrays are primitives and the user's axioms are not, though the project has a PArray.v of its own.
echo '-R . Own' >_CoqProject
echo 'Parameter array : Type -> Type. Parameter make : nat -> nat -> array nat. Definition size := 3.' >PArray.v
cat >Main.v <<'F'
From Own Require PArray.
From Coq Require Import Uint63 Array.PArray.
Definition first (x : int) := (Own.PArray.size, get (make 3 x) 0).
Definition own (n : nat) := Own.PArray.make n n.
F
coq2beam --plain -m plain Main.v first own 2>warnings
coq2beam -m native Main.v own 2>warnings
erl -noshell -eval "{'Pair', _, 7} = plain:first(7), {'EXIT', {{unimplemented_axiom, _}, _}} = (catch plain:own('O')),
    {'EXIT', {{unimplemented_axiom, _}, _}} = (catch native:own(0)), halt()."
