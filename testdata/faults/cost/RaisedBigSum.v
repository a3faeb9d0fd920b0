(* A sum of large numbers that a partial application computed once is not computed and stored again at each call. *)
(* build: coq2beam -m m RaisedBigSum.v run *)
(* check: true = Heap(fun() -> m:run(1, 1 bsl 32000, lists:seq(1, 1000)) end) < 200000 *)
Require Import List ZArith.
Record tag := { apply : Z -> Z * Z }.
Fixpoint tagger (k : nat) (n : Z) : tag :=
  let m := (n + n)%Z in
  match k with
  | O => {| apply := fun x => (if Z.ltb x 0 then m - 1 else m, x)%Z |}
  | S j => let t := tagger j n in {| apply := fun x => if Z.ltb x 0 then apply t (fst (apply t x)) else (m, x) |}
  end.
Definition run (k : nat) (n : Z) (l : list Z) := map (apply (tagger k n)) l.
