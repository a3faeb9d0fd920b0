(* Values outside their types are caught at any depth, whoever supplies them, and a look-up stays logarithmic. *)
(* build: coq2beam -m m BadDeepInside.v find build copied scaled negated asks halves next *)
(* check: Tree = m:build(16, 0), true = m:find(65535, Tree), true = Work(fun() -> m:find(65535, Tree) end) < 500 + Work(fun() -> Tree end), {1, [2.0], [-3], [4]} = {m:copied(['Red']), m:scaled([1.0]), m:negated([3]), m:next([3])}, put(1, 7), 8 = m:asks(1), put(1, seven), [true = Raises(F) || F <- [fun() -> m:find(1, {'Node', 'Leaf', one, 'Leaf'}) end, fun() -> m:copied([red]) end, fun() -> m:scaled([1]) end, fun() -> m:negated([0]) end, fun() -> m:asks(1) end, fun() -> m:halves({'Some', 1 bsl 63}) end, fun() -> m:next([-1]) end]] *)
From Coq Require Import Arith ZArith List Floats Uint63 Extraction.
Close Scope uint63_scope. Open Scope nat_scope.
Inductive tree := Leaf | Node (l : tree) (key : nat) (r : tree).
Fixpoint find (k : nat) (t : tree) :=
  match t with Leaf => false | Node l x r => if k <? x then find k l else if x <? k then find k r else true end.
Fixpoint build (depth base : nat) :=
  match depth with 0 => Leaf | S d => Node (build d base) (base + 2 ^ d) (build d (base + 2 ^ d)) end.
Inductive colour := Red | Green | Blue.
Fixpoint copy (l : list colour) :=
  match l with nil => nil | c :: r => match c with Red => Red | Green => Green | Blue => Blue end :: copy r end.
Definition copied (l : list colour) := length (filter (fun c => match c with Red => true | _ => false end) (copy l)).
Definition scaled := map (PrimFloat.mul 2%float).
Definition negated := map Zneg.
Parameter stored : nat -> nat.
Extract Constant stored => "erlang:get".
Definition asks (k : nat) := S (stored k).
Definition halves := option_map (fun i => Uint63.lsr i 1%uint63).
Definition next := map S.
