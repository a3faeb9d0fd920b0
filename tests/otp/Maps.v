From Coq Require Import ZArith String List.
From Erlang Require Import Process Binary Map.
Import ListNotations.

(* Ordered against the order of their tags, and with a field that only the order reads. *)
Inductive piece := Rook (file : nat) | Bishop (file rank : nat) | King.
#[export] Instance piece_key : Key piece.
Proof.
  key_by (fun p => match p with Rook f => (0, f, 0) | Bishop f r => (1, f, r) | King => (2, 0, 0) end)%nat.
Defined.

Open Scope Z_scope.
Definition next (seed : Z) := (seed * 1103515245 + 12345) mod 2147483648.

(* Adds and removes keys, and gives all that can be seen of the map. *)
Definition exercise {K} `{Key K} (key : Z -> K) (seed : Z) : list Z :=
  let '(_, m, found) :=
    Z.iter 150 (fun '(s, m, found) =>
      let k := key (s / 256 mod 90) in
      (next s, if s / 64 mod 4 =? 0 then Map.remove k m else Map.add k (s mod 1000) m,
       match Map.find k m with Some v => found + v | None => found - 1 end)) (seed, Map.empty, 0) in
  [found; Z.of_nat (Map.size m); Map.fold (fun _ v a => (a * 31 + v) mod 1000003) m 0] ++ map snd (Map.elements m).

Definition digits (z : Z) := [z mod 3; z / 3 mod 5; z / 15].
Definition text (z : Z) := string_of_list_ascii (map (fun d => Ascii.ascii_of_N (Z.to_N (d * 50))) (firstn (Z.to_nat (1 + z mod 4)) (digits z))).

Definition run (seed : Z) : list (list Z) := [
  exercise (fun z => (z - 45) * 2 ^ (z mod 70)) seed;
  exercise Z.to_nat seed;
  exercise text seed;
  exercise (fun z => of_string (text z)) seed;
  exercise (fun z => (z mod 7, Z.even z, Z.to_N (z / 7))) seed;
  exercise (fun z => firstn (Z.to_nat (z mod 4)) (digits z)) seed;
  exercise (fun z => if z <? 3 then None else Some (if Z.even z then inl z else inr (Z.to_pos z))) seed;
  exercise (fun z => if z <? 3 then King else if z <? 30 then Rook (Z.to_nat z) else Bishop (Z.to_nat (z mod 5)) (Z.to_nat z)) seed ].
Definition expected := Eval vm_compute in run 2027.

Definition count (words : list binary) : Map.t binary nat :=
  fold_left (fun m w => Map.add w (match Map.find w m with Some n => S n | None => 1%nat end) m) words Map.empty.
Definition total (m : Map.t nat Z) : Z := Map.fold (fun _ v sum => sum + v) m 0.
Definition look (key : list nat) (m : Map.t (list nat) Z) := Map.find key m.
Definition operators (n : Z) : Map.t piece (Z -> Z -> Z) :=
  Map.add King (fun a => let b := a * n in fun c => b + c) Map.empty.

Inductive tree := Leaf | Node (label : Map.t string nat) (left right : tree).
#[export] Instance : Known (Map.t nat tree) := known.
Definition parse (t : term) : option (Map.t nat tree) := of_term t.
