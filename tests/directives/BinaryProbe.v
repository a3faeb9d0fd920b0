(** Samples of [binary]. They are apart from Probe.v because loading the type loads directives. *)

From Coq Require Import List.
From Erlang Require Binary.
Require Import Probe.
Import ListNotations.

#[export] Instance encode_binary : Encode Binary.binary := fun '(Binary.of_list bytes) => encode bytes.
#[export] Instance binary_samples : Samples Binary.binary :=
  {| grid seed := map Binary.of_string (strings seed);
     constants := [Binary.of_list []; Binary.of_list [Byte.x61; Byte.xff]] |}.
