(* Two functions wrap a continuation for each other, in many ways. *)
(* build: coq2beam -m m MutualContinuations.v run; test $(wc -c < m.core) -lt 150000 *)
(* check: 21 = m:run([0, 1]) *)
Require Import Arith List. Import ListNotations.
Fixpoint ping (l : list nat) (k : nat -> nat) : nat := match l with
  | [] => k 1
  | 0 :: r => pong r (fun x => k (3 * x + 0))
  | 1 :: r => pong r (fun x => k (4 * x + 3))
  | 2 :: r => pong r (fun x => k (5 * x + 6))
  | 3 :: r => pong r (fun x => k (6 * x + 9))
  | 4 :: r => pong r (fun x => k (7 * x + 12))
  | 5 :: r => pong r (fun x => k (8 * x + 15))
  | 6 :: r => pong r (fun x => k (9 * x + 18))
  | 7 :: r => pong r (fun x => k (10 * x + 21))
  | _ :: r => pong r k end
with pong (l : list nat) (k : nat -> nat) : nat := match l with
  | [] => k 1
  | 0 :: r => ping r (fun x => k (3 * x + 0))
  | 1 :: r => ping r (fun x => k (4 * x + 3))
  | 2 :: r => ping r (fun x => k (5 * x + 6))
  | 3 :: r => ping r (fun x => k (6 * x + 9))
  | 4 :: r => ping r (fun x => k (7 * x + 12))
  | 5 :: r => ping r (fun x => k (8 * x + 15))
  | 6 :: r => ping r (fun x => k (9 * x + 18))
  | 7 :: r => ping r (fun x => k (10 * x + 21))
  | _ :: r => ping r k end.
Definition run (l : list nat) := ping l (fun x => x).
