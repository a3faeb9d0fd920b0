(* Names that Coq allows, and that Erlang or a dump spells otherwise. *)
Inductive word := α | when | Nil_ | lower'.

Definition λx := α.
Definition f' (β' : nat) (_case := β') := _case.
Definition receive := when.
Definition end_ := Nil_.
Definition module_info := when.
Definition Upper := lower'.
