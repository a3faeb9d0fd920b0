(* A closure that has let go of a list must not keep it alive because the local function that made it was given a higher arity. *)
(* build: coq2beam -m m RaisedLocalKeepsArgument.v run *)
(* check: true = Heap(fun() -> m:run(1600) end) < 500000 *)
Require Import Arith List.
Definition tabulate {A} (make : A -> nat -> nat) (input : nat -> A) :=
  fix go n := match n with 0 => nil | S k => make (input n) :: go k end.
Definition run n :=
  tabulate (fun p : list nat * bool => let (l, b) := p in let m := if b then nil else l in fun x => x + length m)
           (fun i => (seq 0 i, 1 <? i)) n.
