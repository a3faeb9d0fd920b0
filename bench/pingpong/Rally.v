(* Two processes that pass a counter back and forth. *)
(* coq2beam: Rally.v rally *)
From Erlang Require Import Process.

Inductive stroke := Ping (from : pid nat) (count : nat) | Stop.

Definition ponger : Process unit :=
  loop (fun again _ =>
    m <- receive ;;
    match m with Ping from count => send from (S count) ;; again tt | Stop => ret tt end) tt.

Fixpoint pinger (other : pid stroke) (rounds count : nat) : Process nat :=
  match rounds with
  | O => send other Stop ;; ret count
  | S fewer => me <- self ;; send other (Ping me count) ;; next <- receive ;; pinger other fewer next
  end.

Definition rally (rounds : nat) : Process nat := other <- spawn_link ponger ;; pinger other rounds 0.
