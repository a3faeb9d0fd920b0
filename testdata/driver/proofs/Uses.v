(* The program. It does not depend on the flaws of the file that it requires. *)
Require Flaws.
Definition next (n : nat) := S n.
