Definition base := 10.
Definition needs_the_flag : Set := forall A : Set, A.
