(* Serializes messages to list byte and reads them back in a state and option monad, by type class. *)
(* inputs: 0 3 50 *)
(* size: 60000 *)
(* group: more *)
Require Import ZArith List Strings.Byte.
Import ListNotations.
Open Scope N_scope.

Definition reader (A : Type) := list byte -> option (A * list byte).
Definition ret {A} (a : A) : reader A := fun s => Some (a, s).
Definition fail {A} : reader A := fun _ => None.
Definition bind {A B} (m : reader A) (f : A -> reader B) : reader B :=
  fun s => match m s with None => None | Some (a, s') => f a s' end.
Notation "x <- m ;; k" := (bind m (fun x => k)) (at level 61, m at next level, right associativity).
Definition get_byte : reader byte := fun s => match s with [] => None | b :: r => Some (b, r) end.

Class Codec (A : Type) := { encode : A -> list byte; decode : reader A }.

Definition byte_of (n : N) : byte := match Byte.of_N (n mod 256) with Some b => b | None => x00 end.

Fixpoint encode_le (width : nat) (n : N) : list byte :=
  match width with O => [] | S w => byte_of n :: encode_le w (n / 256) end.
Fixpoint decode_le (width : nat) : reader N :=
  match width with O => ret 0 | S w => b <- get_byte ;; n <- decode_le w ;; ret (Byte.to_N b + 256 * n) end.

Fixpoint replicateM {A} (n : nat) (m : reader A) : reader (list A) :=
  match n with O => ret [] | S k => x <- m ;; xs <- replicateM k m ;; ret (x :: xs) end.

#[local] Instance byte_codec : Codec byte := { encode b := [b]; decode := get_byte }.
#[local] Instance N_codec : Codec N := { encode := encode_le 4; decode := decode_le 4 }.
#[local] Instance nat_codec : Codec nat :=
  { encode n := encode_le 2 (N.of_nat n); decode := n <- decode_le 2 ;; ret (N.to_nat n) }.
#[local] Instance bool_codec : Codec bool :=
  { encode b := [if b then x01 else x00];
    decode := b <- get_byte ;; match b with x00 => ret false | x01 => ret true | _ => fail end }.
#[local] Instance pair_codec A B `{Codec A} `{Codec B} : Codec (A * B) :=
  { encode p := encode (fst p) ++ encode (snd p); decode := a <- decode ;; b <- decode ;; ret (a, b) }.
#[local] Instance option_codec A `{Codec A} : Codec (option A) :=
  { encode o := match o with None => encode false | Some a => encode true ++ encode a end;
    decode := present <- decode ;; if (present : bool) then a <- decode ;; ret (Some a) else ret None }.
#[local] Instance list_codec A `{Codec A} : Codec (list A) :=
  { encode l := encode (length l) ++ flat_map encode l; decode := n <- decode ;; replicateM n decode }.

Record entry := { term : N; key : list byte; value : option N }.
Inductive message :=
| Vote (candidate : nat) (term : N) (granted : bool)
| Append (leader : nat) (entries : list entry)
| Status (progress : list (nat * N)).

#[local] Instance entry_codec : Codec entry :=
  { encode e := encode (term e) ++ encode (key e) ++ encode (value e);
    decode := t <- decode ;; k <- decode ;; v <- decode ;; ret {| term := t; key := k; value := v |} }.

#[local] Instance message_codec : Codec message :=
  { encode m := match m with
                | Vote c t g => x00 :: encode c ++ encode t ++ encode g
                | Append l es => x01 :: encode l ++ encode es
                | Status p => x02 :: encode p
                end;
    decode := tag <- get_byte ;;
              match tag with
              | x00 => c <- decode ;; t <- decode ;; g <- decode ;; ret (Vote c t g)
              | x01 => l <- decode ;; es <- decode ;; ret (Append l es)
              | x02 => p <- decode ;; ret (Status p)
              | _ => fail
              end }.

Definition checksum (l : list byte) : N := fold_left (fun s b => (s + Byte.to_N b) mod 65521) l 1.
Definition frame (m : message) : list byte := let body := encode m in encode (checksum body) ++ body.
Definition unframe (l : list byte) : option message :=
  match (decode : reader N) l with
  | Some (sum, body) =>
      if sum =? checksum body then match decode body with Some (m, []) => Some m | _ => None end else None
  | None => None
  end.

Definition random_entry (seed : N) (i : nat) : entry :=
  let s := seed / N.of_nat (S i) in
  {| term := s; key := map (fun j => byte_of (s + N.of_nat j)) (seq 0 (N.to_nat (s mod 12)));
     value := if N.even s then Some (s / 3) else None |}.

Definition random (seed : N) : message :=
  match seed mod 4 with
  | 0 => Vote (N.to_nat (seed mod 9)) seed (N.even (seed / 4))
  | 1 => Status (map (fun i => (i, seed / N.of_nat (S i))) (seq 0 9))
  | _ => Append (N.to_nat (seed mod 9)) (map (random_entry seed) (seq 0 (N.to_nat (seed mod 17))))
  end.

Definition weight (m : message) : N :=
  match m with
  | Vote c t g => N.of_nat c + t + if g then 1 else 0
  | Append l es => fold_left (fun w e => w + term e + N.of_nat (length (key e)) +
                                         match value e with Some v => v | None => 0 end) es (N.of_nat l)
  | Status p => fold_left (fun w x => w + N.of_nat (fst x) + snd x) p 0
  end.

Fixpoint exchange (count : nat) (seed size hash : N) : list N :=
  match count with
  | O => [size; hash]
  | S k =>
      let bytes := frame (random seed) in
      exchange k (seed * 48271 mod 2147483647) (size + N.of_nat (length bytes))
               ((hash * 31 + match unframe bytes with Some m => weight m | None => 0 end) mod 1000003)
  end.

Definition run (n : Z) : list Z := map Z.of_N (exchange (Z.to_nat n) (Z.to_N n + 12345) 0 0).
