(* The first hundred bytes of each of many large binaries are kept. The rest of each must be freed, as a list's would be. *)
(* build: coq2beam -m m SliceKeepsBinary.v run *)
(* check: Held = fun(N) -> lists:sum([binary:referenced_byte_size(B) || B <- m:run(N, N)]) end, true = Held(4000) < 8 * Held(1000) *)
Require Import Arith List. Import ListNotations.
From Erlang Require Import Binary.
Definition page (size i : nat) := Binary.of_be size (BinNat.N.of_nat i).
Definition run (size n : nat) := map (fun i => match page size i with of_list l => of_list (firstn 100 l) end) (seq 0 n).
