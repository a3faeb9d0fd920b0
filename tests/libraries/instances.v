(* `at_nat f` applies f to nat for its first types, and to the instances or structures that go with
   nat. If it takes none of those it gives tt, since --check finds the types by itself. A library's
   own file says how to find an instance of A. *)

Ltac instance A := fail.

Ltac apply_instances f found :=
  let T := type of f in
  lazymatch eval hnf in T with
  | forall _ : ?A, _ =>
      first [ let g := constr:(f nat) in lazymatch A with Type => apply_instances g found end
            | let x := constr:(ltac:(instance A) : A) in
              apply_instances (f x) true
            | finish f found ]
  | _ => finish f found
  end
with finish f found := lazymatch found with true => exact f | false => exact tt end.

Ltac at_nat f := apply_instances f false.
