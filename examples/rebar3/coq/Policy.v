(* The limiter's one setting. *)
Definition capacity := 3.
