(* A tree is built by a recursive call, and only then handled. The handler's state, a long list, must not be alive in every frame. *)
(* build: coq2beam -m m HandlerStateInEveryFrame.v run *)
(* check: true = Heap(fun() -> m:run(1600) end) < 500000 *)
Require Import Arith List. Import ListNotations.
Inductive prog A := Ret (a : A) | Get (k : nat -> prog A) | Put (n : nat) (k : prog A).
Arguments Ret {A}. Arguments Get {A}. Arguments Put {A}.
Fixpoint bind {A B} (m : prog A) (f : A -> prog B) := match m with
  | Ret a => f a | Get k => Get (fun x => bind (k x) f) | Put n k => Put n (bind k f) end.
Fixpoint eval {A} (m : prog A) (s : list nat) := match m with
  | Ret a => (a, list_sum s) | Get k => eval (k (length s)) s | Put n k => eval k (seq 0 n) end.
Fixpoint puts n (f : nat -> nat) j : prog nat := match j with
  | 0 => let r := f n in Get (fun x => Ret (x + r)) | S i => Put n (puts n f i) end.
Fixpoint run n : nat := match n with
  | 0 => 0
  | S k => let (a, b) := eval (bind (puts n (fun _ => run k) (S (n mod 2))) Ret) [] in a + b end.
