(* Two constants have the same code, but the options that they match hold different types. *)
(* build: coq2beam --style=elixir -m m SameCodeOtherOption.v numbers texts *)
(* check: [1, 0] = m:numbers([7, nil]), [1, 0] = m:texts(["a", nil]), {'EXIT', _} = (catch m:texts([7])) *)
Require Import List String.
Definition has_number (x : option nat) := match x with Some _ => 1 | None => 0 end.
Definition has_text (x : option string) := match x with Some _ => 1 | None => 0 end.
Definition numbers := map has_number.
Definition texts := map has_text.
