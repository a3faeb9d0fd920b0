(* Two constants have the same code, but the options that they match hold different types. *)
(* build: coq2beam --style=elixir -m m SameCodeOtherOption.v of_number of_text *)
(* check: {6, 0} = {m:of_number(7), m:of_number(nil)}, {6, 0} = {m:of_text("a"), m:of_text(nil)} *)
Require Import List String.
Definition of_number : option nat -> nat := let k := list_sum (seq 0 4) in fun x => match x with Some _ => k | None => 0 end.
Definition of_text : option string -> nat := let k := list_sum (seq 0 4) in fun x => match x with Some _ => k | None => 0 end.
