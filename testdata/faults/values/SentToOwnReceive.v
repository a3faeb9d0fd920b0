(* A function whose type the sender shows only in part still fits a receive that knows all of it. *)
(* build: coq2beam -m m SentToOwnReceive.v run 2>/dev/null; coq2beam -O0 -m slow SentToOwnReceive.v run 2>/dev/null *)
(* check: {{5, 7}, 6} = m:run(5), {{5, 7}, 6} = slow:run(5) *)
From Coq Require Import List.
From Erlang Require Import Process Result.
Import ListNotations.
Definition counter := list (Process nat) -> Process nat.
#[export] Instance : Known (result (Process nat) nat) := known.
#[export] Instance : Known (list counter) := known.
#[export] Instance : Known (nat * (nat -> nat)) := known.
Definition run (k : nat) :=
  first <- self ;; send first (Ok (ret k) : result _ nat) ;;
  second <- self ;; send second [fun jobs : list (Process nat) => ret (k + length jobs)] ;;
  third <- self ;; send third (k, fun _ : nat => S k) ;;
  r <- @receive (result (Process nat) nat) _ ;; a <- match r with Ok job => job | Error e => ret e end ;;
  l <- @receive (list counter) _ ;; b <- hd (fun _ => ret 0) l [ret 1; ret 2] ;;
  '(n, f) <- @receive (nat * (nat -> nat)) _ ;; ret (a, b, f n).
