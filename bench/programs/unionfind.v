(* Union-find by size in primitive arrays, on edges from a 63-bit linear congruential generator. *)
(* inputs: 0 3 500 *)
(* size: 120000 *)
(* json only *)
Require Import ZArith List Uint63 PArray.
Open Scope uint63_scope.

(* A root's parent is 0, so the elements are numbered from 1. *)
Record forest := { parent : array int; weight : array int; unions : int }.

Fixpoint root (fuel : nat) (parent : array int) (x : int) : int :=
  match fuel with
  | O => x
  | S fuel => let p := parent.[x] in if p =? 0 then x else root fuel parent p
  end.

Definition link (f : forest) (small large : int) : forest :=
  {| parent := (parent f).[small <- large];
     weight := (weight f).[large <- (weight f).[small] + (weight f).[large]];
     unions := unions f + 1 |}.

Definition union (f : forest) (x y : int) : forest :=
  let a := root 64 (parent f) x in
  let b := root 64 (parent f) y in
  if a =? b then f else if (weight f).[a] <? (weight f).[b] then link f a b else link f b a.

Fixpoint connect (edges : nat) (size seed : int) (f : forest) : forest :=
  match edges with
  | O => f
  | S edges =>
      let seed := seed * 6364136223846793005 + 1442695040888963407 in
      let x := (seed >> 40) mod size + 1 in
      let y := ((seed >> 16) land 16777215) mod size + 1 in
      connect edges size seed (union f x y)
  end.

Fixpoint checksum (count : nat) (f : forest) (x h : int) : int :=
  match count with
  | O => h
  | S count => checksum count f (x + 1) ((h * 31 + (weight f).[root 64 (parent f) x]) mod 1000003)
  end.

Definition run (n : Z) : list Z :=
  let size := of_Z n + 1 in
  let f := connect (Z.to_nat n) size size
             {| parent := make (size + 1) 0; weight := make (size + 1) 1; unions := 0 |} in
  to_Z (unions f) :: to_Z (checksum (Z.to_nat n) f 1 0) :: nil.
