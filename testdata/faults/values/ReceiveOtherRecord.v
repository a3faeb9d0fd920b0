(* Two records called t have one tag in the Erlang style, so a receive of either is refused until a directive tells them apart. *)
(* build: if coq2beam --style=erlang -m m ReceiveOtherRecord.v run 2>log; then exit 1; fi; grep -q 'Payment.t.*Order.t' log; echo 'Extract Inductive Order.t => "t" ["order"].' >>ReceiveOtherRecord.v; coq2beam --style=erlang -m m ReceiveOtherRecord.v run *)
(* check: 30 = m:run() *)
From Erlang Require Import Process.
Module Order. Record t := order { item : nat; count : nat }. End Order.
Module Payment. Record t := payment { cents : nat; fee : nat }. End Payment.
Definition run : Process nat :=
  a <- self ;; b <- self ;; send a (Order.order 1 2) ;; send b (Payment.payment 30 4) ;;
  p <- receive ;; ret (Payment.cents p).
