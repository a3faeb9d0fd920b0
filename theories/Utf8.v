(** UTF-8, between binaries and lists of code points. The names are [Local], so they are written
    [Utf8.decode]. docs/binaries.md is the manual. *)

From Coq Require Import Bool List ZArith Lia.
From Erlang Require Export Binary.
Import ListNotations.
Local Open Scope N_scope.

(** * The model, on bytes as numbers *)

Module Model.
  (** Whether this is a code point that is not a surrogate. *)
  Definition is_scalar (c : N) : bool := (c <? 0xD800) || (0xDFFF <? c) && (c <? 0x110000).

  Definition units (c : N) : list N :=
    if c <? 0x80 then [c]
    else if c <? 0x800 then [0xC0 + c / 64; 0x80 + c mod 64]
    else if c <? 0x10000 then [0xE0 + c / 64 / 64; 0x80 + (c / 64) mod 64; 0x80 + c mod 64]
    else [0xF0 + c / 64 / 64 / 64; 0x80 + (c / 64 / 64) mod 64; 0x80 + (c / 64) mod 64; 0x80 + c mod 64].

  Definition more (c unit : N) : N := c * 64 + (unit - 0x80).

  (** The code points, if the bytes are UTF-8. *)
  Fixpoint guess (bytes : list N) : list N :=
    match bytes with
    | [] => []
    | a :: after_a =>
        if a <? 0x80 then a :: guess after_a else
        match after_a with [] => [] | b :: after_b =>
        if a <? 0xE0 then more (a - 0xC0) b :: guess after_b else
        match after_b with [] => [] | c :: after_c =>
        if a <? 0xF0 then more (more (a - 0xE0) b) c :: guess after_c else
        match after_c with [] => [] | d :: after_d =>
        more (more (more (a - 0xF0) b) c) d :: guess after_d
        end end end
    end.

  Lemma last_digit c : exists q r, c / 64 = q /\ c mod 64 = r /\ c = 64 * q + r /\ r < 64.
  Proof. exists (c / 64), (c mod 64). repeat split; [apply N.div_mod' | now apply N.mod_upper_bound]. Qed.

  Lemma read_back c rest :
    is_scalar c = true -> guess (map Byte.to_N (map Binary.low_byte (units c)) ++ rest) = c :: guess rest.
  Proof.
    unfold is_scalar. rewrite orb_true_iff, andb_true_iff, !N.ltb_lt. intros scalar. unfold units.
    destruct (last_digit c) as (q & r & -> & -> & ? & ?), (last_digit q) as (q' & r' & -> & -> & ? & ?),
      (last_digit q') as (q'' & r'' & -> & -> & ? & ?).
    repeat match goal with |- context [c <? ?bound] => destruct (N.ltb_spec c bound) end;
      cbn [map app]; rewrite !Binary.to_N_low_byte, !N.mod_small by lia; cbn [guess];
      repeat match goal with |- context [?a <? ?bound] => destruct (N.ltb_spec a bound); try lia end;
      unfold more; f_equal; lia.
  Qed.
End Model.

(** * Operations *)

(** [None] if a number is a surrogate or above 0x10FFFF. *)
Local Definition encode (points : list N) : option binary :=
  if forallb Model.is_scalar points then Some (of_list (map Binary.low_byte (flat_map Model.units points))) else None.

(** [None] unless the binary is exactly what [encode] gives for some code points. *)
Local Definition decode (b : binary) : option (list N) :=
  let points := Model.guess (map Byte.to_N (to_list b)) in
  match encode points with Some again => if Binary.eqb again b then Some points else None | None => None end.

Local Definition valid (b : binary) : bool := if decode b then true else false.

Local Lemma decode_encode b points : decode b = Some points <-> encode points = Some b.
Proof.
  unfold decode. split.
  - destruct (encode _) as [again|] eqn:encoded; [|easy]. destruct (Binary.eqb_spec again b); congruence.
  - intros encoded. replace (Model.guess _) with points.
    + rewrite encoded. now destruct (Binary.eqb_spec b b).
    + unfold encode in encoded. destruct (forallb _ points) eqn:scalars; [|easy]. injection encoded as <-.
      cbn [to_list]. induction points as [|c points IH]; trivial. apply andb_true_iff in scalars as [].
      cbn [flat_map]. now rewrite !map_app, Model.read_back, <- IH.
Qed.

Local Lemma encode_app front back a b :
  encode front = Some a -> encode back = Some b -> encode (front ++ back) = Some (append a b).
Proof.
  unfold encode. rewrite forallb_app, flat_map_app, map_app.
  destruct (forallb _ front), (forallb _ back); try easy. now intros [= <-] [= <-].
Qed.

Extract Inlined Constant encode => "%Utf8.encode".
Extract Inlined Constant decode => "%Utf8.decode".
