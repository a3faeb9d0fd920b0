(* The lease service of the examples, without its file. *)
(* coq2beam: -m lease ../../examples/leases/coq/Lease.v service *)
