(* A partial application takes the rest at once, though the optimiser has raised its arity. *)
(* build: coq2beam -m m RaisedArityCurried.v raised *)
(* check: [F] = m:raised([1]), 25 = F(1, 2, 3, 4, 5, 6) *)
From Coq Require Import List.
Definition mk (k a : nat) := let s := a + k in fun b c d e f g : nat => s + s + b + c + d + e + f + g.
Definition raised (ks : list nat) := map (fun f => f 1) (rev (map mk ks)).
