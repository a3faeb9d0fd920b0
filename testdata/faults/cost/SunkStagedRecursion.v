(* A recursive call that reduces a long list to a small function must not wait, with the list, until another recursive call has ended. *)
(* build: coq2beam -m m SunkStagedRecursion.v run *)
(* check: true = Heap(fun() -> m:run(1600) end) < 500000 *)
Require Import Arith List.
Fixpoint stage (n : nat) (l : list nat) : nat -> nat := match n with
  | 0 => let s := list_sum l in fun x => x + s
  | S k => let big := seq 0 n in let c := list_sum big in
           if c =? 7 then S else
           let g := stage (k - k) big in let r := stage k nil c in let v := g r in fun x => x + v end.
Definition run n := stage n nil 0.
