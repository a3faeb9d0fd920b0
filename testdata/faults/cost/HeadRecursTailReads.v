(* OCaml computes the tail of a cell first, so a list that only the tail reads is not alive during a recursive call in the head. *)
(* build: coq2beam -m m HeadRecursTailReads.v run *)
(* check: true = Heap(fun() -> m:run(1600) end) < 500000 *)
Require Import Arith List.
Fixpoint run n : list nat := match n with
  | 0 => nil
  | S k => let big := seq 0 n in
           if list_sum big =? 7 then nil else list_sum (run k) :: filter (fun x => x =? 1) big end.
