(* An action that was made from a long list before the handler ran must not wait, with the list, until the action before it has been handled. *)
(* build: coq2beam -m m HandledSecondActionWaits.v run *)
(* check: true = Heap(fun() -> m:run(1600) end) < 500000 *)
Require Import Arith List. Import ListNotations.
Inductive prog A := Ret (a : A) | Get (k : nat -> prog A) | Put (n : nat) (k : prog A).
Arguments Ret {A}. Arguments Get {A}. Arguments Put {A}.
Fixpoint andthen {A B} (m : prog A) (next : prog B) := match m with
  | Ret _ => next | Get k => Get (fun x => andthen (k x) next) | Put n k => Put n (andthen k next) end.
Fixpoint eval {A} (m : prog A) s := match m with Ret a => (a, s) | Get k => eval (k s) s | Put n k => eval k (n + s) end.
Fixpoint report (l : list nat) : prog nat := match l with [] => Ret 0 | [x] => Put x (Ret x) | _ :: r => report r end.
Fixpoint pause {A} n (k : nat -> prog A) := match n with 0 => Get k | S j => Put 1 (pause j k) end.
Fixpoint run n : nat := match n with
  | 0 => 0
  | S k => let big := seq 0 n in
           if list_sum big =? 7 then 0 else
           let first := pause (n mod 2) (fun _ => Put (run k) (Ret 0)) in
           let second := report big in
           let (a, b) := eval (andthen first second) 0 in a + b end.
