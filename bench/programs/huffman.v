(* Builds Huffman codes for random messages, encodes and decodes them, in first-order code. *)
(* inputs: 0 1 5 *)
(* size: 800 *)
(* group: later *)
Require Import ZArith Arith List.
Import ListNotations.

Inductive tree := Leaf (symbol : nat) | Node (left right : tree).

Fixpoint tally (x : nat) (counts : list (nat * nat)) : list (nat * nat) :=
  match counts with
  | [] => [(x, 1)]
  | (y, n) :: rest => if x =? y then (y, S n) :: rest else (y, n) :: tally x rest
  end.

Fixpoint frequencies (message : list nat) (counts : list (nat * nat)) : list (nat * nat) :=
  match message with [] => counts | x :: rest => frequencies rest (tally x counts) end.

Fixpoint insert (w : nat) (t : tree) (forest : list (nat * tree)) : list (nat * tree) :=
  match forest with
  | [] => [(w, t)]
  | (v, u) :: rest => if w <=? v then (w, t) :: forest else (v, u) :: insert w t rest
  end.

Fixpoint leaves (counts : list (nat * nat)) : list (nat * tree) :=
  match counts with [] => [] | (x, n) :: rest => insert n (Leaf x) (leaves rest) end.

Fixpoint combine_all (fuel : nat) (forest : list (nat * tree)) : option tree :=
  match fuel, forest with
  | _, [(_, t)] => Some t
  | S fuel, (v, a) :: (w, b) :: rest => combine_all fuel (insert (v + w) (Node a b) rest)
  | _, _ => None
  end.

Fixpoint codes (t : tree) (path : list bool) : list (nat * list bool) :=
  match t with
  | Leaf x => [(x, rev path)]
  | Node l r => codes l (false :: path) ++ codes r (true :: path)
  end.

Fixpoint code_of (x : nat) (table : list (nat * list bool)) : list bool :=
  match table with [] => [] | (y, bits) :: rest => if x =? y then bits else code_of x rest end.

Fixpoint encode (table : list (nat * list bool)) (message : list nat) : list bool :=
  match message with [] => [] | x :: rest => code_of x table ++ encode table rest end.

Fixpoint decode (root t : tree) (bits : list bool) : list nat :=
  match bits, t with
  | b :: rest, Node l r =>
      match (if b then r else l) with
      | Leaf x => x :: decode root root rest
      | inner => decode root inner rest
      end
  | _, _ => []
  end.

Open Scope Z_scope.

Fixpoint message (n : nat) (s : Z) : list nat :=
  match n with
  | O => []
  | S n => Z.to_nat ((s mod 23) * (s / 23 mod 23) / 16) :: message n (s * 48271 mod 2147483647)
  end.

Fixpoint checksum (l : list nat) (h : Z) : Z :=
  match l with [] => h | x :: rest => checksum rest ((h * 31 + Z.of_nat x) mod 1000003) end.

Fixpoint transmit (n : nat) (size h : Z) : list Z :=
  match n with
  | O => [size; h]
  | S n =>
      let text := message 600 (h + 12345) in
      let forest := leaves (frequencies text []) in
      match combine_all (length forest) forest with
      | None => []
      | Some t =>
          let bits := encode (codes t []) text in
          transmit n (size + Z.of_nat (length bits)) (checksum (decode t t bits) h)
      end
  end.

Definition run (n : Z) : list Z := transmit (Z.to_nat n) 0 n.
