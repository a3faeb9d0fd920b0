(* A decoder in the option monad passes a few bytes, cut with firstn, to a function. It is linear, as it is with a match in
   place of the bind. *)
(* build: coq2beam -m m BytesCutInLambda.v decode *)
(* check: Run = fun(N) -> B = binary:copy(<<3, 1, 2, 3>>, N), Work(fun() -> m:decode(N + 1, B, 0) end) end, true = Run(4000) < 8 * Run(1000) *)
Require Import Arith List. Import ListNotations.
From Erlang Require Import Binary.
Definition bind {A B} (o : option A) (k : A -> option B) := match o with Some a => k a | None => None end.
Definition weight (l : list Byte.byte) := list_sum (map Byte.to_nat l).
Definition width (tag : Byte.byte) := if Byte.to_nat tag <? 8 then Some (Byte.to_nat tag) else None.
Fixpoint decode (fuel : nat) (b : binary) (sum : nat) : option nat := match fuel with 0 => None | S f =>
  match b with
  | of_list [] => Some sum
  | of_list (tag :: rest) => bind (width tag) (fun n => decode f (of_list (skipn n rest)) (sum + weight (firstn n rest)))
  end end.
