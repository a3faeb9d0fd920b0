# --check leaves out a root whose type has ever larger instances, though each is twice the last.
cat >Perfect.v <<'COQ'
Inductive perfect (A : Type) := Leaf (a : A) | Deeper (p : perfect (A * A)).
Definition is_leaf (p : perfect nat) := match p with Leaf _ _ => true | Deeper _ _ => false end.
Definition next (n : nat) := S n.
COQ
timeout 60 coq2beam --check --count 2 Perfect.v is_leaf next >report
grep -q 'is_leaf: not tested: one of its types recurs at ever larger arguments' report
