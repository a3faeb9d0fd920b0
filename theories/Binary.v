(** Erlang binaries, which is how Elixir strings and network data arrive.

    To Coq a binary is a list of bytes. At run time it is an Erlang binary: [size], [get] and
    [slice] take constant time, while [of_list] and a match on it copy the bytes. *)

From Coq Require Import Arith Bool List.
From Coq Require String Strings.Byte.
From Erlang Require Export ExtrErlangString.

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
