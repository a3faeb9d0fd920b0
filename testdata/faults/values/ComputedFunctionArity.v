(* A function in a computed type has the arity of its definition, whatever the optimiser could add or take. *)
(* build: coq2beam -m m ComputedFunctionArity.v chooser named mixed either; coq2beam -O0 -m slow ComputedFunctionArity.v chooser named mixed either *)
(* check: [begin 4 = ((M:chooser(true))(true))(3), 6 = ((M:named(true))(false))(3), 5 = (M:mixed(true, true))(2, 3), 3 = ((M:mixed(true, false))(2))(3), 2 = M:either(true), 4 = (M:either(false))(3) end || M <- [m, slow]] *)
From Erlang Require Import Process.
Definition chooser (b : bool) : if b then bool -> nat -> nat else nat :=
  match b with true => fun c : bool => if c then fun n => n + 1 else fun n => n + n | false => 0 end.
Definition choose (c : bool) : nat -> nat := if c then fun n => n + 1 else fun n => n + n.
Definition named (b : bool) : if b then bool -> nat -> nat else nat :=
  match b with true => choose | false => 0 end.
Definition pick (c : bool) : nat -> nat -> nat :=
  if c then fun x y => x + y else fun x => match x with 0 => fun y => 0 | _ => fun y => y end.
Definition mixed (b c : bool) : if b then nat -> nat -> nat else nat :=
  match b with true => pick c | false => 0 end.
Definition either (b : bool) : if b then Process nat else nat -> nat :=
  match b with true => ret 2 | false => fun n => n + 1 end.
