(* The one setting of the bill: what is added to it before it is split. *)
Definition service_charge := 3.
