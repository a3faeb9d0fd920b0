# A list of one's own keeps its tags, though its file has the name of the one that declares Coq's.
echo 'Inductive list (A : Type) := nil | cons (a : A) (rest : list A).' >Datatypes.v
cat >Main.v <<'COQ'
From Own Require Datatypes.
Definition own (n : nat) := Own.Datatypes.cons _ n (Own.Datatypes.nil _).
Definition both (n : nat) := (own n, cons n nil).
COQ
coq2beam -Q . Own -m m Main.v own
erl -noshell -eval "{'Cons', 1, 'Nil'} = m:own(1), halt()."
coq2beam -Q . Own -m m Main.v both
erl -noshell -eval "{{'Cons', 1, 'Nil'}, [1]} = m:both(1), halt()."
