(* A decoder skips a byte or not, by an `if` or a `match` that gives the rest. It uses only match, let, skipn and of_list, so it
   is linear. *)
(* build: coq2beam -m m BytesThroughBranches.v escapes pairs *)
(* check: Run = fun(F, N) -> B = binary:copy(<<3, 1, 2, 3>>, N), Work(fun() -> m:F(4 * N, B, 0) end) end, [true = Run(F, 4000) < 8 * Run(F, 1000) || F <- [escapes, pairs]] *)
Require Import Arith List. Import ListNotations.
From Erlang Require Import Binary.
Fixpoint escapes (fuel : nat) (b : binary) (count : nat) := match fuel with 0 => count | S f =>
  match to_list b with
  | x :: r => let rest := if Byte.eqb x Byte.x01 then skipn 1 r else r in escapes f (of_list rest) (S count)
  | [] => count end end.
Fixpoint pairs (fuel : nat) (b : binary) (count : nat) := match fuel with 0 => count | S f =>
  match to_list b with
  | _ :: r => pairs f (of_list (match r with [] => r | _ :: rest => rest end)) (S count)
  | [] => count end end.
