(* A record in a sealed module has its own field names as keys, whatever its constructor and the variables of its patterns are called. *)
(* build: coq2beam --style=elixir -m m SealedStructKeys.v make flip *)
(* check: #{'__struct__' := 'Elixir.M.Sealed.Range', 'Low' := 1, val := 9, '\x{e9}' := 0} = R = m:make(1, 9), #{'Low' := 9, val := 1} = m:flip(R) *)
Module Type S. Parameter t : Type. Parameter make : nat -> nat -> t. Parameter flip : t -> t. End S.
Module Sealed : S.
  Record range := span { ghost : True; Low : nat; val : nat; é : nat; a_name_that_takes_a_line_of_its_own : list (nat * nat) }.
  Definition t := range.
  Definition make a b := span I a b 0 nil.
  Definition flip r := let '(span _ val Low _ _) := r in span I Low val 0 nil.
End Sealed.
Definition make := Sealed.make.
Definition flip := Sealed.flip.
