(* A long string is compared before the recursive call, and only the answer is needed after it. In Erlang source too, the
   string must not wait in every frame. *)
(* build: coq2beam --emit=erl -m m SourceTestAfterRecursion.v run; erlc m.erl *)
(* check: true = Live(fun() -> m:run(1200, 1200) end) < 200000 *)
Require Import Arith List ZArith Ascii String. Import ListNotations.
Fixpoint text (n : nat) (s : string) := match n with 0 => s | S k => text k (String "a" s) end.
Fixpoint walk (key : string) (size n : nat) : nat := match n with 0 => 0 | S k =>
  let s := text (size + n) "" in
  if String.length s =? 1 then 0 else
  let same := String.eqb s key in let r := walk key size k in if same then S r else r end.
Definition run size n := walk (text 3 "") size n.
