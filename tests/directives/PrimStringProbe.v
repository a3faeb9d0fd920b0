(** Probe's instances for primitive strings, which Coq has from 8.20 on. *)

From Coq Require Import ZArith List Uint63 PrimString.
Require Import Probe.
Import ListNotations.

#[export] Instance encode_pstring : Encode string :=
  fun s => encode (PrimString.length s, map (get s) [0; 1; 2; 3; 4; 5; PrimString.length s - 1]%uint63).

#[export] Instance pstring_samples : Samples string :=
  {| grid seed := [make 3 (of_Z (step seed)); ""; "a"; "ab"; "abc"; "b"; "é"; make (max_length - 1)%uint63 98%uint63]%pstring;
     constants := [""; "ab"]%pstring |}.
