From Coq Require Import Arith NArith List MSetAVL FMapAVL.
From Erlang Require Import Binary BinaryOrder.
From Erlang Require Utf8.
Import ListNotations.

(** Decoders that match on bytes. *)

Fixpoint add_up (fuel : nat) (b : binary) (total : N) : N :=
  match fuel, b with
  | S less, of_list (byte :: rest) => add_up less (of_list rest) (total + Byte.to_N byte)
  | _, _ => total
  end.
Definition sum (b : binary) := add_up (size b) b 0.

Fixpoint cut (fuel : nat) (b : binary) : list binary * list Byte.byte :=
  match fuel, to_list b with
  | S less, Byte.x01 :: count :: rest =>
      let n := Byte.to_nat count in
      if n <=? length rest
      then let (others, unread) := cut less (of_list (skipn n rest)) in (of_list (firstn n rest) :: others, unread)
      else ([], rest)
  | _, unread => ([], unread)
  end.
Definition packets (b : binary) := cut (size b) b.

(* The list is used in a loop, so it must be made only once. *)
Definition heads (b : binary) (times : nat) :=
  let (bytes) := b in map (fun i => nth_error bytes (i mod 2)) (seq 0 times).

Definition samples : list binary := map of_list
  [[]; [Byte.x01]; [Byte.x01; Byte.x00]; [Byte.x01; Byte.x02; Byte.xff]; [Byte.x02; Byte.x01];
   [Byte.x01; Byte.x01; Byte.x61; Byte.x01; Byte.x02; Byte.x62; Byte.x63; Byte.x07]].
Definition decoded (l : list binary) := map (fun b => (sum b, packets b, heads b 3)) l.

(** UTF-8, on either side of each bound. *)

Definition points : list N := [0; 0x7F; 0x80; 0x7FF; 0x800; 0xD7FF; 0xD800; 0xDFFF; 0xE000; 0xFFFE; 0xFFFF; 0x10000; 0x10FFFF; 0x110000]%N.
Definition encoded (l : list N) := map (fun c => Utf8.encode [c; 65%N]) l.
Definition texts : list binary :=
  flat_map (fun a => flat_map (fun b => map (fun n => slice (Binary.of_be 4 (a * 2 ^ 24 + b * 2 ^ 16 + 0xBF80)) 0 n) [1; 2; 3; 4])
                       [0x41; 0x80; 0x8F; 0x90; 0x9F; 0xA0; 0xBF; 0xC0]%N)
    [0x41; 0x80; 0xC0; 0xC1; 0xC2; 0xDF; 0xE0; 0xED; 0xEF; 0xF0; 0xF4; 0xF5; 0xFF]%N.
Definition read (l : list binary) := map Utf8.decode l.

Definition expected := Eval vm_compute in (decoded samples, encoded points, read texts).

Module Names := MSetAVL.Make Binary_as_OT.
Module Table := FMapAVL.Make Binary_as_legacy_OT.
Definition sorted (l : list binary) :=
  (Names.elements (fold_right Names.add Names.empty l),
   Table.elements (fold_right (fun b => Table.add b (size b)) (Table.empty nat) l)).

Definition joined (l : list binary) := Binary.concat l.
Definition each (b : binary) (n : nat) (i : N) :=
  [(Binary.split b n, Binary.frames n b, Binary.fold (fun l byte => byte :: l) b [],
    [Binary.of_be n i; Binary.of_le n i], [Binary.to_be b; Binary.to_le b], [Binary.get_be b 1 n; Binary.get_le b 1 n])].
Definition framed (l : list binary) := Binary.of_frames 2 l.
