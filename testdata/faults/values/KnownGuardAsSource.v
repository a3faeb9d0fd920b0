(* erlc warns of the clause after a guard that it can see to be true. *)
(* build: coq2beam --emit=erl -O0 -m m KnownGuardAsSource.v computed field itself && erlc -Werror m.erl *)
(* check: {5, 7, 1} = {m:computed([2]), m:field([4]), m:itself([9])} *)
Require Import ZArith. Open Scope Z_scope.
Definition computed (l : list Z) := let k := 1 + 2 in
  match l with cons x _ => if k <? 4 then x + k else 0 | nil => k end.
Definition field (l : list Z) := let p := (3, l) in let (k, r) := p in
  match r with cons x _ => if k <? 4 then x + k else 0 | nil => fst p end.
Definition itself (l : list Z) := match l with cons x _ => if x =? x then 1 else 0 | nil => 2 end.
