CoInductive t := Stop | More (n : nat) (rest : t).
Record pair := { first : nat; second : nat }.
CoFixpoint ones := More 1 ones.
