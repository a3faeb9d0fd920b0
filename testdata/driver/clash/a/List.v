Inductive t := Stop | More (n : nat) (rest : t).
Record pair := { left : nat; right : nat }.
