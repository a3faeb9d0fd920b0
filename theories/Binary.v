(** Erlang binaries, which is how Elixir strings and network data arrive.

    To Coq a binary is a list of bytes. At run time it is an Erlang binary: [size], [get] and
    [slice] take constant time, and so does each step of a match on the bytes.
    docs/binaries.md is the manual. *)

From Coq Require Import Arith Bool Lia List NArith.
From Coq Require String Strings.Byte.
From Erlang Require Export ExtrErlangString ExtrErlangList.

Inductive binary : Set := of_list (bytes : list Byte.byte).

Definition to_list (b : binary) : list Byte.byte := let (bytes) := b in bytes.

Definition of_string (s : String.string) : binary := of_list (String.list_byte_of_string s).
Definition to_string (b : binary) : String.string := String.string_of_list_byte (to_list b).

Definition size (b : binary) : nat := length (to_list b).
Definition get (b : binary) (index : nat) : option Byte.byte := nth_error (to_list b) index.

(** The [count] bytes from [offset] on, or as many of them as there are. *)
Definition slice (b : binary) (offset count : nat) : binary :=
  of_list (firstn count (skipn offset (to_list b))).

Definition append (a b : binary) : binary := of_list (to_list a ++ to_list b).

Definition eq_dec (a b : binary) : {a = b} + {a <> b}.
Proof. decide equality. apply list_eq_dec, Byte.byte_eq_dec. Defined.

Definition eqb (a b : binary) : bool := if eq_dec a b then true else false.
Definition compare (a b : binary) : comparison := String.compare (to_string a) (to_string b).

Declare Scope binary_scope.
Delimit Scope binary_scope with binary.
Bind Scope binary_scope with binary.
String Notation binary of_list to_list : binary_scope.

(** * Lemmas *)

Lemma to_list_of_list bytes : to_list (of_list bytes) = bytes.
Proof. reflexivity. Qed.

Lemma of_list_to_list b : of_list (to_list b) = b.
Proof. now destruct b. Qed.

Lemma to_list_injective a b : to_list a = to_list b -> a = b.
Proof. destruct a, b; simpl; congruence. Qed.

Lemma to_string_of_string s : to_string (of_string s) = s.
Proof. apply String.string_of_list_byte_of_string. Qed.

Lemma of_string_to_string b : of_string (to_string b) = b.
Proof. apply to_list_injective, String.list_byte_of_string_of_list_byte. Qed.

Lemma eqb_spec a b : reflect (a = b) (eqb a b).
Proof. unfold eqb. destruct (eq_dec a b); now constructor. Qed.

Lemma eqb_eq a b : eqb a b = true <-> a = b.
Proof. symmetry. apply reflect_iff, eqb_spec. Qed.

Lemma compare_eq a b : compare a b = Eq -> a = b.
Proof.
  intros same%String.compare_eq_iff.
  now rewrite <- (of_string_to_string a), same, of_string_to_string.
Qed.

Lemma compare_antisym a b : compare a b = CompOpp (compare b a).
Proof. apply String.compare_antisym. Qed.

Lemma get_none b index : get b index = None <-> size b <= index.
Proof. apply nth_error_None. Qed.

Lemma size_append a b : size (append a b) = size a + size b.
Proof. apply app_length. Qed.

Lemma append_assoc a b c : append a (append b c) = append (append a b) c.
Proof. apply to_list_injective, app_assoc. Qed.

Lemma get_append_left a b index : index < size a -> get (append a b) index = get a index.
Proof. apply nth_error_app1. Qed.

Lemma get_append_right a b index : size a <= index -> get (append a b) index = get b (index - size a).
Proof. apply nth_error_app2. Qed.

Lemma size_slice b offset count : size (slice b offset count) = Nat.min count (size b - offset).
Proof. unfold size, slice; simpl. now rewrite firstn_length, skipn_length. Qed.

Lemma get_slice b offset count index : index < count -> get (slice b offset count) index = get b (offset + index).
Proof.
  destruct b as [bytes]; unfold get, slice; simpl. revert offset count index.
  induction bytes as [|byte bytes IH]; intros offset count index inside.
  - rewrite skipn_nil, firstn_nil. now destruct index, offset.
  - destruct offset; [|now apply IH].
    destruct count; [easy|]. destruct index; [easy|]. now apply (IH 0), Nat.succ_lt_mono.
Qed.

Lemma append_slices b n : append (slice b 0 n) (slice b n (size b - n)) = b.
Proof.
  apply to_list_injective; unfold size; simpl.
  now rewrite <- skipn_length, firstn_all, firstn_skipn.
Qed.

(** * Protocols

    These names are [Local], so they are written [Binary.concat] and hide none of [List]'s. *)

Local Definition empty : binary := of_list nil.

(** The first [count] bytes and the rest, if there are that many. *)
Local Definition split (b : binary) (count : nat) : option (binary * binary) :=
  if count <=? size b then Some (of_list (firstn count (to_list b)), of_list (skipn count (to_list b))) else None.

Local Definition fold {A} (f : A -> Byte.byte -> A) (b : binary) (start : A) : A := fold_left f (to_list b) start.
Local Definition concat (parts : list binary) : binary := fold_right append empty parts.

Local Lemma append_empty_left b : append empty b = b.
Proof. now destruct b. Qed.

Local Lemma append_empty_right b : append b empty = b.
Proof. apply to_list_injective, app_nil_r. Qed.

Local Lemma split_append a b : split (append a b) (size a) = Some (a, b).
Proof.
  unfold split. rewrite size_append, leb_correct by apply Nat.le_add_r. destruct a as [a], b as [b].
  unfold size; simpl. rewrite firstn_app, skipn_app, Nat.sub_diag, firstn_all, skipn_all. simpl.
  now rewrite app_nil_r.
Qed.

Local Lemma split_some b count front back :
  split b count = Some (front, back) -> b = append front back /\ size front = count.
Proof.
  unfold split. destruct (Nat.leb_spec count (size b)); [|easy]. intros [= <- <-].
  split; [apply to_list_injective; symmetry; apply firstn_skipn | now apply firstn_length_le].
Qed.

Local Lemma split_none b count : split b count = None <-> size b < count.
Proof. unfold split. destruct (Nat.leb_spec count (size b)); split; easy || lia. Qed.

Local Lemma fold_append {A} (f : A -> Byte.byte -> A) a b start :
  fold f (append a b) start = fold f b (fold f a start).
Proof. apply fold_left_app. Qed.

Local Lemma concat_app front back : concat (front ++ back) = append (concat front) (concat back).
Proof.
  induction front as [|b front IH]; simpl; [now rewrite append_empty_left | now rewrite IH, append_assoc].
Qed.

Local Lemma size_concat parts : size (concat parts) = list_sum (map size parts).
Proof. induction parts as [|b parts IH]; simpl; [easy | now rewrite size_append, IH]. Qed.

(** ** Unsigned integers, with the most significant byte first (be) or last (le) *)

Local Definition low_byte (n : N) : Byte.byte :=
  match Byte.of_N (n mod 256) with Some byte => byte | None => Byte.x00 end.
Local Fixpoint digits (width : nat) (n : N) : list Byte.byte :=
  match width with O => nil | S less => low_byte n :: digits less (n / 256) end.
Local Fixpoint value (bytes : list Byte.byte) : N :=
  match bytes with nil => 0 | byte :: rest => Byte.to_N byte + 256 * value rest end%N.

(** The [width] lowest bytes of [n]. *)
Local Definition of_le (width : nat) (n : N) : binary := of_list (digits width n).
Local Definition of_be (width : nat) (n : N) : binary := of_list (rev (digits width n)).
Local Definition to_le (b : binary) : N := value (to_list b).
Local Definition to_be (b : binary) : N := value (rev (to_list b)).

Local Definition get_le (b : binary) (offset width : nat) : option N :=
  if offset + width <=? size b then Some (to_le (slice b offset width)) else None.
Local Definition get_be (b : binary) (offset width : nat) : option N :=
  if offset + width <=? size b then Some (to_be (slice b offset width)) else None.

Local Definition fits (width : nat) (n : N) : Prop := (n < 256 ^ N.of_nat width)%N.

Local Lemma to_N_low_byte n : Byte.to_N (low_byte n) = (n mod 256)%N.
Proof.
  unfold low_byte. destruct (Byte.of_N (n mod 256)) eqn:found; [now apply Byte.to_of_N|].
  apply Byte.of_N_None_iff in found. pose proof (N.mod_upper_bound n 256). lia.
Qed.

Local Lemma size_of_le width n : size (of_le width n) = width.
Proof. unfold size; simpl. revert n. induction width; simpl; auto. Qed.

Local Lemma size_of_be width n : size (of_be width n) = width.
Proof. unfold size; simpl. rewrite rev_length. apply size_of_le. Qed.

Local Lemma to_le_of_le width n : fits width n -> to_le (of_le width n) = n.
Proof.
  unfold fits, to_le; simpl to_list. revert n. induction width as [|width IH]; intros n small.
  - change (n < 1)%N in small. simpl. lia.
  - rewrite Nat2N.inj_succ, N.pow_succ_r' in small. cbn [digits value].
    rewrite to_N_low_byte, IH by now apply N.div_lt_upper_bound.
    rewrite N.add_comm. symmetry. apply N.div_mod'.
Qed.

Local Lemma to_be_of_be width n : fits width n -> to_be (of_be width n) = n.
Proof. unfold to_be; simpl. rewrite rev_involutive. apply to_le_of_le. Qed.

Local Lemma to_le_fits b : fits (size b) (to_le b).
Proof.
  destruct b as [bytes]. unfold fits, size, to_le; simpl to_list.
  induction bytes as [|byte bytes IH]; [easy|]. cbn [length value].
  rewrite Nat2N.inj_succ, N.pow_succ_r'. pose proof (Byte.to_N_bounded byte). lia.
Qed.

Local Lemma to_be_fits b : fits (size b) (to_be b).
Proof. unfold size. rewrite <- rev_length. apply (to_le_fits (of_list (rev (to_list b)))). Qed.

Local Lemma of_le_to_le b : of_le (size b) (to_le b) = b.
Proof.
  destruct b as [bytes]. unfold of_le, size, to_le; simpl to_list. f_equal.
  induction bytes as [|byte bytes IH]; trivial. cbn [length value digits]. unfold low_byte.
  pose proof (Byte.to_N_bounded byte).
  rewrite <- (N.mod_unique _ 256 (value bytes) (Byte.to_N byte)) by lia.
  rewrite <- (N.div_unique _ 256 (value bytes) (Byte.to_N byte)) by lia.
  now rewrite Byte.of_to_N, IH.
Qed.

Local Lemma of_be_to_be b : of_be (size b) (to_be b) = b.
Proof.
  pose proof (f_equal to_list (of_le_to_le (of_list (rev (to_list b))))) as reversed.
  unfold size, to_le in reversed; simpl in reversed. rewrite rev_length in reversed.
  apply to_list_injective. unfold size, to_be; simpl. now rewrite reversed, rev_involutive.
Qed.

Local Lemma slice_middle a b c : slice (append a (append b c)) (size a) (size b) = b.
Proof.
  apply to_list_injective; unfold size; simpl. rewrite skipn_app, skipn_all, Nat.sub_diag. simpl.
  rewrite firstn_app, firstn_all, Nat.sub_diag. apply app_nil_r.
Qed.

Local Lemma get_le_append a b c : get_le (append a (append b c)) (size a) (size b) = Some (to_le b).
Proof. unfold get_le. now rewrite slice_middle, !size_append, leb_correct by lia. Qed.

Local Lemma get_be_append a b c : get_be (append a (append b c)) (size a) (size b) = Some (to_be b).
Proof. unfold get_be. now rewrite slice_middle, !size_append, leb_correct by lia. Qed.

(** ** Frames: each payload follows its size, in [width] bytes with the most significant first *)

Local Definition frame (width : nat) (payload : binary) : binary :=
  append (of_be width (N.of_nat (size payload))) payload.
Local Definition of_frames (width : nat) (payloads : list binary) : binary :=
  concat (map (frame width) payloads).

Local Definition first_frame (width : nat) (b : binary) : option (binary * binary) :=
  match split b width with
  | Some (header, rest) =>
      if (to_be header <=? N.of_nat (size rest))%N then split rest (N.to_nat (to_be header)) else None
  | None => None
  end.

Local Fixpoint some_frames (most width : nat) (b : binary) : list binary * binary :=
  match most, first_frame width b with
  | S fewer, Some (payload, rest) =>
      let (payloads, unread) := some_frames fewer width rest in (payload :: payloads, unread)
  | _, _ => (nil, b)
  end.

(** The payloads of the whole frames at the start, and the bytes after them. *)
Local Definition frames (width : nat) (b : binary) : list binary * binary :=
  match width with O => (nil, b) | _ => some_frames (size b) width b end.

Local Lemma first_frame_append width payload rest :
  fits width (N.of_nat (size payload)) -> first_frame width (append (frame width payload) rest) = Some (payload, rest).
Proof.
  intros small. unfold first_frame, frame. rewrite <- append_assoc.
  rewrite <- (size_of_be width (N.of_nat (size payload))) at 2.
  rewrite split_append, to_be_of_be, Nat2N.id, split_append, size_append by trivial.
  now rewrite (proj2 (N.leb_le _ _)) by lia.
Qed.

Local Lemma first_frame_some width b payload rest :
  first_frame width b = Some (payload, rest) -> b = append (frame width payload) rest.
Proof.
  unfold first_frame, frame. destruct (split b width) as [[header tail]|] eqn:parts; [|easy].
  apply split_some in parts as [-> <-]. destruct (N.leb _ _); [|easy]. intros [-> ->]%split_some.
  now rewrite N2Nat.id, of_be_to_be, append_assoc.
Qed.

Local Lemma frames_of_frames width payloads unread :
  0 < width -> Forall (fun payload => fits width (N.of_nat (size payload))) payloads ->
  first_frame width unread = None ->
  frames width (append (of_frames width payloads) unread) = (payloads, unread).
Proof.
  intros positive small incomplete.
  enough (forall most, size (append (of_frames width payloads) unread) <= most ->
            some_frames most width (append (of_frames width payloads) unread) = (payloads, unread))
    by (destruct width; [easy | simpl; auto]).
  unfold of_frames. induction small as [|payload payloads small _ IH]; intros most; cbn [map concat fold_right].
  - rewrite append_empty_left. destruct most; simpl; now rewrite ?incomplete.
  - rewrite <- append_assoc, size_append. unfold frame at 1. rewrite size_append, size_of_be.
    intros enough. destruct most; [lia|]. cbn [some_frames].
    rewrite first_frame_append by trivial. unfold concat in IH. now rewrite IH by lia.
Qed.

Local Lemma of_frames_frames width b payloads unread :
  frames width b = (payloads, unread) -> b = append (of_frames width payloads) unread.
Proof.
  enough (forall most, some_frames most width b = (payloads, unread) -> b = append (of_frames width payloads) unread)
    as any by (destruct width; [apply (any 0) | apply any]).
  intros most. revert b payloads. induction most as [|most IH]; intros b payloads; simpl;
    [|destruct (first_frame width b) as [[payload rest]|] eqn:first];
    try (intros [= <- <-]; symmetry; apply append_empty_left).
  destruct (some_frames most width rest) as [others last] eqn:later. intros [= <- ->].
  apply first_frame_some in first as ->. apply IH in later as ->. apply append_assoc.
Qed.

(** * Extraction *)

Extract Inductive binary => "%binary" ["%Binary"] "%binary.match".

Extract Inlined Constant to_list => "%Binary.to_list".
Extract Inlined Constant of_string => "%Binary.of_string".
Extract Inlined Constant to_string => "%Binary.to_string".
Extract Inlined Constant size => "%Binary.size".
Extract Inlined Constant get => "%Binary.get".
Extract Inlined Constant slice => "%Binary.slice".
Extract Inlined Constant append => "%Binary.append".
Extract Inlined Constant eq_dec => "%Binary.eqb".
Extract Inlined Constant eqb => "%Binary.eqb".
Extract Inlined Constant compare => "%Binary.compare".

Extract Inlined Constant Binary.split => "%Binary.split".
Extract Inlined Constant Binary.fold => "%Binary.fold".
Extract Inlined Constant Binary.concat => "%Binary.concat".
Extract Inlined Constant Binary.of_le => "%Binary.of_le".
Extract Inlined Constant Binary.of_be => "%Binary.of_be".
Extract Inlined Constant Binary.to_le => "%Binary.to_le".
Extract Inlined Constant Binary.to_be => "%Binary.to_be".
Extract Inlined Constant Binary.get_le => "%Binary.get_le".
Extract Inlined Constant Binary.get_be => "%Binary.get_be".
Extract Inlined Constant Binary.frames => "%Binary.frames".
Extract Inlined Constant Binary.of_frames => "%Binary.of_frames".

(* On the bytes of a binary these take constant time. *)
Extract Inlined Constant Datatypes.length => "%List.length".
Extract Inlined Constant List.firstn => "%Binary.firstn".
Extract Inlined Constant List.skipn => "%Binary.skipn".
