(* Sends frames with byte stuffing and a CRC over a noisy line to a receiver automaton, all in N. *)
(* inputs: 0 3 60 *)
(* size: 16000 *)
(* group: later *)
Require Import ZArith NArith Bool List.
Import ListNotations.
Open Scope N_scope.

Definition flag := 0x7E.
Definition escape := 0x7D.

Definition crc_bit (crc : N) : N :=
  if N.testbit crc 0 then N.lxor (N.shiftr crc 1) 0x8408 else N.shiftr crc 1.
Definition crc_byte (crc byte : N) : N := N.iter 8 crc_bit (N.lxor crc byte).
Definition crc16 (bytes : list N) : N := fold_left crc_byte bytes 0xFFFF.

(* What the CRC of any payload followed by its own checksum comes to. *)
Definition residue := 0xF0B8.

Definition stuff (byte : N) : list N :=
  if (byte =? flag) || (byte =? escape) || (byte <? 0x20) then [escape; N.lxor byte 0x20] else [byte].

Definition frame (payload : list N) : list N :=
  let check := N.lxor (crc16 payload) 0xFFFF in
  flag :: flat_map stuff (payload ++ [N.land check 0xFF; N.shiftr check 8]) ++ [flag].

Inductive mode := Hunting | Reading | Escaped.
Record receiver := { state : mode; buffer : list N; accepted : N; rejected : N; digest : N }.

Definition enter (m : mode) (bytes : list N) (r : receiver) : receiver :=
  {| state := m; buffer := bytes; accepted := accepted r; rejected := rejected r; digest := digest r |}.

Definition mix (h byte : N) : N := N.land (N.lxor (N.shiftl h 5 + h) byte) 0xFFFFFF.

Definition close (r : receiver) : receiver :=
  match buffer r with
  | [] => enter Reading [] r
  | bytes =>
      if crc16 (rev' bytes) =? residue
      then {| state := Reading; buffer := []; accepted := N.succ (accepted r); rejected := rejected r;
              digest := fold_left mix (skipn 2 bytes) (digest r) |}
      else {| state := Reading; buffer := []; accepted := accepted r; rejected := N.succ (rejected r);
              digest := digest r |}
  end.

Definition receive (r : receiver) (byte : N) : receiver :=
  match state r with
  | Hunting => if byte =? flag then enter Reading [] r else r
  | Reading => if byte =? flag then close r
               else if byte =? escape then enter Escaped (buffer r) r
               else enter Reading (byte :: buffer r) r
  | Escaped => if byte =? flag then enter Hunting [] r
               else enter Reading (N.lxor byte 0x20 :: buffer r) r
  end.

Definition xorshift (s : N) : N :=
  let s := N.land (N.lxor s (N.shiftl s 13)) 0xFFFFFFFF in
  let s := N.lxor s (N.shiftr s 17) in
  N.land (N.lxor s (N.shiftl s 5)) 0xFFFFFFFF.

Fixpoint payload (n : nat) (s : N) : list N :=
  match n with O => [] | S n => s mod 256 :: payload n (xorshift s) end.

Fixpoint damage (position bit : N) (bytes : list N) : list N :=
  match bytes with
  | [] => []
  | byte :: rest => if position =? 0 then N.lxor byte (2 ^ bit) :: rest
                    else byte :: damage (position - 1) bit rest
  end.

Definition exchange '(s, r) : N * receiver :=
  let sent := frame (payload (N.to_nat (16 + s mod 48)) s) in
  (xorshift (s + 1), fold_left receive (damage (s / 64 mod 200) (s mod 8) sent) r).

Definition run (n : Z) : list Z :=
  let (_, r) := N.iter (Z.to_N n) exchange (2463534242, Build_receiver Hunting [] 0 0 0) in
  map Z.of_N [accepted r; rejected r; digest r].
