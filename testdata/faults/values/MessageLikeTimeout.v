(* A message of two or four fields has the size of OTP's timeout or DOWN, and must still arrive. *)
(* build: coq2beam -m m MessageLikeTimeout.v adder *)
(* check: {ok, S} = m:start_link(), S ! {'Two', 1, 2}, S ! {'Four', 1, 2, 3, 4}, 13 = sys:get_state(S) *)
From Erlang Require Import Machine.

Inductive message := Two (a b : nat) | Four (a b c d : nat).

Definition adder : machine unit nat unit unit unit message unit unit :=
  Machine (fun _ => 0) (fun _ => None) (fun _ event total =>
    match event with
    | Received (Two a b) => (total + a + b, nil)
    | Received (Four a b c d) => (total + a + b + c + d, nil)
    | _ => (total, nil)
    end).
