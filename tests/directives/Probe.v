(** Applies a function to sample arguments, which its type chooses, and encodes each result as
    integers. Coq computes these rows, and so does the extracted module. *)

From Coq Require Import ZArith String List Uint63.
From Coq Require Ascii Euclid Floats PArray.
Import ListNotations Floats.PrimFloat.
Local Open Scope Z_scope.

(** * Encoding *)

Class Encode (A : Type) := encode : A -> list Z.

Definition counted (zs : list Z) : list Z := Z.of_nat (List.length zs) :: zs.

#[export] Instance encode_Z : Encode Z := fun z => [z].
#[export] Instance encode_N : Encode N := fun n => [Z.of_N n].
#[export] Instance encode_positive : Encode positive := fun p => [Zpos p].
#[export] Instance encode_nat : Encode nat := fun n => [Z.of_nat n].
#[export] Instance encode_int : Encode int := fun i => [Uint63.to_Z i].
#[export] Instance encode_bool : Encode bool := fun b => [Z.b2z b].
#[export] Instance encode_sumbool P Q : Encode ({P} + {Q}) := fun b => if b then [1] else [0].
#[export] Instance encode_comparison : Encode comparison := fun c => match c with Lt => [-1] | Eq => [0] | Gt => [1] end.
#[export] Instance encode_ascii : Encode Ascii.ascii := fun a => encode (Ascii.N_of_ascii a).
#[export] Instance encode_byte : Encode Byte.byte := fun b => encode (Byte.to_N b).

Section Containers.
  Context {A B : Type} `{Encode A} `{Encode B}.
  #[export] Instance encode_pair : Encode (A * B) := fun '(a, b) => encode a ++ encode b.
  #[export] Instance encode_list : Encode (list A) := fun l => counted (flat_map encode l).
  #[export] Instance encode_option : Encode (option A) := fun o => match o with Some a => encode a | None => [] end.
  #[export] Instance encode_sumor P : Encode (A + {P}) := fun o => match o with inleft a => encode a | _ => [] end.
  #[export] Instance encode_sig (P : A -> Prop) : Encode (sig P) := fun a => encode (proj1_sig a).
  #[export] Instance encode_carry : Encode (carry A) :=
    fun c => match c with C0 a => 0 :: encode a | C1 a => 1 :: encode a end.
End Containers.

#[export] Instance encode_string : Encode String.string := fun s => encode (String.list_ascii_of_string s).
#[export] Instance encode_diveucl a b : Encode (Euclid.diveucl a b) := fun '(Euclid.divex _ _ q r _ _) => encode (q, r).
#[export] Instance encode_mask : Encode Pos.mask :=
  fun m => match m with Pos.IsPos p => [Zpos p] | Pos.IsNul => [0] | Pos.IsNeg => [-1] end.
#[export] Instance encode_decimal : Encode Decimal.uint := fun d => encode (Decimal.nb_digits d, N.of_uint d).
#[export] Instance encode_hex : Encode Hexadecimal.uint := fun d => encode (Hexadecimal.nb_digits d, N.of_hex_uint d).

#[export] Instance encode_float_comparison : Encode float_comparison :=
  fun c => match c with FLt => [-1] | FEq => [0] | FGt => [1] | FNotComparable => [2] end.

#[export] Instance encode_float_class : Encode FloatClass.float_class := fun c =>
  [match c with
   | FloatClass.PNormal => 1 | FloatClass.PSubn => 2 | FloatClass.PZero => 3 | FloatClass.PInf => 4
   | FloatClass.NNormal => -1 | FloatClass.NSubn => -2 | FloatClass.NZero => -3 | FloatClass.NInf => -4
   | FloatClass.NaN => 0
   end].

#[export] Instance encode_float : Encode float := fun x =>
  let (fraction, exponent) := frshiftexp x in encode (classify x, normfr_mantissa fraction, exponent).

(** Either side of each place where an array's tree grows a level. *)
Definition indices : list int :=
  [0; 1; 15; 16; 17; 255; 256; 4095; 4096; 65535; 65536; 1048575; 1048576; 4194302; 4194303; max_int]%uint63.

#[export] Instance encode_array : Encode (PArray.array Z) :=
  fun a => encode (PArray.length a, PArray.default a, map (PArray.get a) indices).

(** * Samples *)

(** [grid seed] is passed at run time. [constants] are written into the calls, for the optimiser. *)
Class Samples (A : Type) := { grid : Z -> list A; constants : list A }.

(** Types of arguments that Coq, which counts up to them, could not compute with if they were large. *)
Definition small (A : Type) := A.
Definition index := int.

Definition chosen_seed : Z := 2027.
Definition step (seed : Z) : Z := (seed * 6364136223846793005 + 1442695040888963407) mod 2 ^ 64.

(** Four numbers from [seed], of about 10, 40, 62 and 150 bits. *)
Definition random (seed : Z) : list Z :=
  let a := step seed in let b := step a in let c := step b in
  [a / 2 ^ 54; b / 2 ^ 24; c / 4; a * b * (c / 2 ^ 42)].

Definition two59 := Eval compute in (2 ^ 59)%positive.
Definition two63 := Eval compute in (2 ^ 63)%positive.
Definition two64 := Eval compute in (2 ^ 64)%positive.

Definition positives (seed : Z) : list positive :=
  map Z.to_pos (random seed) ++ [1; 2; 3; 12; two59 - 1; two59; two63 - 1; two63; two64 - 1; two64; two64 * two64]%positive.

#[export] Instance positive_samples : Samples positive := {| grid := positives; constants := [1; 7; 8; two64]%positive |}.
#[export] Instance N_samples : Samples N :=
  {| grid seed := map Npos (positives seed) ++ [0%N]; constants := [0; 7; 8; Npos two64]%N |}.
#[export] Instance Z_samples : Samples Z :=
  {| grid seed := map Zpos (positives seed) ++ 0 :: Zneg (two59 + 1) :: map Zneg (positives (seed + 1));
     constants := [0; 1; -7; 8; Zpos two64; Zneg two63] |}.

Definition counts (seed : Z) : list Z := [step seed mod 70; 0; 1; 2; 5; 59; 63; 64; 65].

#[export] Instance small_positive_samples : Samples (small positive) :=
  {| grid seed := map Z.to_pos (counts seed); constants := [1; 2; 9]%positive |}.
#[export] Instance small_N_samples : Samples (small N) := {| grid seed := map Z.to_N (counts seed); constants := [0; 1; 9]%N |}.
#[export] Instance small_Z_samples : Samples (small Z) :=
  {| grid seed := counts seed ++ [-1; -3; -64]; constants := [0; 1; 9; -2] |}.
#[export] Instance nat_samples : Samples nat :=
  {| grid seed := map Z.to_nat (counts seed ++ [3; 255; 256]); constants := [0; 1; 7; 8]%nat |}.
#[export] Instance small_nat_samples : Samples (small nat) :=
  {| grid seed := map Z.to_nat [step seed mod 6; 0; 1; 2; 3; 5]; constants := [0; 2; 3]%nat |}.

#[export] Instance bool_samples : Samples bool := {| grid _ := [false; true]; constants := [false; true] |}.
#[export] Instance comparison_samples : Samples comparison := {| grid _ := [Lt; Eq; Gt]; constants := [Lt; Eq] |}.
#[export] Instance list_samples : Samples (list Z) :=
  {| grid seed := [random seed; []; [1]; [1; 2; 3]]; constants := [[]; [4; 5]] |}.

Definition asciis (seed : Z) : list Ascii.ascii :=
  map (fun z => Ascii.ascii_of_N (Z.to_N z)) (random seed ++ [0; 1; 97; 127; 128; 255]).

Definition strings (seed : Z) : list String.string :=
  String.string_of_list_ascii (asciis seed) :: [""; "a"; "ab"; "abc"; "b"; "é"]%string.

#[export] Instance ascii_samples : Samples Ascii.ascii :=
  {| grid := asciis; constants := [Ascii.zero; Ascii.Ascii true false false true false true true true] |}.
#[export] Instance byte_samples : Samples Byte.byte :=
  {| grid seed := map Ascii.byte_of_ascii (asciis seed); constants := [Byte.x00; Byte.xa7] |}.
#[export] Instance string_samples : Samples String.string := {| grid := strings; constants := [""; "a"; "ab"]%string |}.
Definition numeral := String.string.
#[export] Instance numeral_samples : Samples numeral :=
  {| grid _ := [""; "-"; "0"; "-0"; "007"; "-120"; "--1"; "+1"; "1-"; "1/"; ":1"; "1 "]%string; constants := ["12"; "-"]%string |}.
#[export] Instance strings_samples : Samples (list String.string) :=
  {| grid seed := [strings seed; []; [""%string]]; constants := [[]; ["a"; "b"]%string] |}.
#[export] Instance asciis_samples : Samples (list Ascii.ascii) := {| grid seed := [asciis seed; []]; constants := [[Ascii.one]] |}.
#[export] Instance bytes_samples : Samples (list Byte.byte) :=
  {| grid seed := [grid seed; []]; constants := [[Byte.xff; Byte.x01]] |}.

#[export] Instance int_samples : Samples int :=
  {| grid seed := map Uint63.of_Z (random seed)
       ++ [0; 1; 2; 62; 63; 64; 576460752303423487; 576460752303423488; 4611686018427387903; 4611686018427387904;
           4611686018427388417; max_int - 1; max_int]%uint63;
     constants := [0; 1; 8; 63; 9223372036854775807]%uint63 |}.

#[export] Instance small_int_samples : Samples (small int) :=
  {| grid seed := [Uint63.of_Z (step seed); 0; 1; 2; 63; 64; max_int]%uint63; constants := [0; 3]%uint63 |}.
#[export] Instance index_samples : Samples index := {| grid _ := indices; constants := [0; 17]%uint63 |}.

Definition positive_floats (seed : Z) : list float :=
  map (fun z => (of_uint63 (Uint63.of_Z z) / 1000)%float) (random seed)
  ++ [0; 0x1p-1074; 0x1.8p-1073; 0x0.fffffffffffffp-1022; 0x1p-1022; 0.5; 1; 0x1.fffffffffffffp+1023; infinity]%float.

#[export] Instance float_samples : Samples float :=
  {| grid seed := positive_floats seed ++ nan :: map PrimFloat.opp (positive_floats (seed + 1));
     constants := [0; -0; -1; 0x1p-1074; 0x1p+1023; infinity; nan]%float |}.

(** Exponents for [ldshiftexp], which subtracts 2101 from them. *)
Definition exponent := int.
#[export] Instance exponent_samples : Samples exponent :=
  {| grid seed := [Uint63.of_Z (step seed mod 4200); 0; 3; 1026; 1027; 1028; 1079; 2100; 2101; 3124; 3125; 4198; 4199;
                   4294967296; max_int]%uint63;
     constants := [0; 2104]%uint63 |}.

Definition numbered (length : int) : PArray.array Z :=
  fold_left (fun a i => PArray.set a i (Uint63.to_Z i)) indices (PArray.make length (-1)).

Definition literal0 := Eval vm_compute in numbered 0.
Definition literal2 := Eval vm_compute in numbered 2.
Definition literal17 := Eval vm_compute in numbered 17.
Definition literal300 := Eval vm_compute in numbered 300.

#[export] Instance array_samples : Samples (PArray.array Z) :=
  {| grid seed := map numbered [Uint63.of_Z (step seed mod 9999); 0; 16; 17; 256; 257; 4097; 65537; 1048577]%uint63
                  ++ [literal17; literal300];
     constants := [literal0; literal2] |}.

#[export] Typeclasses Opaque small index exponent.

(** * Rows *)

(** The arguments, which only a failure's report needs, and the result. *)
Definition row : Type := (unit -> list (list Z)) * list Z.

Ltac plain A := eval cbv beta delta [small index exponent numeral] in A.

Ltac add_argument A x arguments := let A := plain A in constr:(fun u : unit => arguments u ++ [@encode A _ x]).

(** [rows seed fixed f arguments] applies [f] to every combination of samples. An argument is taken
    from [constants] if [fixed] is true of the type that is left after it. *)
Ltac rows seed fixed f arguments :=
  lazymatch type of f with
  | forall x : ?A, _ =>
    let apply_to x := let arguments := add_argument A x arguments in rows seed fixed (f x) arguments in
    let rec apply_to_each xs :=
      lazymatch xs with
      | [] => constr:(@nil row)
      | ?x :: ?xs => let these := apply_to x in let others := apply_to_each xs in constr:(these ++ others)
      end in
    let samples := constr:(_ : Samples A) in
    lazymatch fixed f with
    | true => let samples := eval red in samples in
              lazymatch samples with {| constants := ?xs |} => apply_to_each xs end
    | false => let x := fresh "x" in
               constr:(flat_map (fun x : A => ltac:(let r := apply_to x in exact r)) (@grid A samples seed))
    end
  | ?A => let A := eval cbv beta in A in let A := plain A in constr:([(arguments, @encode A _ f)] : list row)
  end.

Ltac never f := false.
Ltac always f := true.
Ltac if_last f := lazymatch type of f with forall _ _, _ => false | _ => true end.

Ltac probe f fixed := exact (fun seed : Z => ltac:(let r := rows seed fixed f (fun _ : unit => @nil (list Z)) in exact r)).

(** Coq prints primitive integers forty times faster than [Z]. So a number is printed as its sign
    and then its digits in base 2^63, the lowest first. *)
Fixpoint digits (fuel : nat) (z : Z) : list int :=
  match fuel, z with S fuel, Zpos _ => Uint63.of_Z z :: digits fuel (Z.shiftr z 63) | _, _ => [] end.

Definition printable (z : Z) : list int := Uint63.of_Z (Z.b2z (z <? 0)) :: digits 99 (Z.abs z).
Definition results (rows : list row) : list (list (list int)) := map (fun r => map printable (snd r)) rows.

(** A function to iterate. *)
Definition scramble (z : Z) : Z := 3 * z + 1.
