(* A function that gives a stream has the arity of its type inside a nested data type. *)
(* build: coq2beam -m m NestedStreamFunction.v make first *)
(* check: {'Give', F, _} = m:make({'Here', fun(_) -> 0 end}, 3), 4 = m:first(F(1)) *)
CoInductive stream := Done | More (head : nat) (tail : stream).
Definition first (s : stream) := match s with More h _ => h | Done => 0 end.
CoFixpoint from (n : nat) : stream := More n (from (S n)).
Inductive nest (P : Type) := Here (f : nat -> stream) | Deeper (n : nest (P * P)) | Give (f : nat -> stream) (s : stream).
Definition make (_ : nest (nat -> stream -> nat)) (n : nat) : nest nat :=
  Give nat (match n with 0 => fun k => from k | _ => fun k => from (n + k) end) (from 0).
