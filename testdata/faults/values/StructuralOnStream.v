(* In a stock JSON dump, recursion on a stream is not structural. *)
(* build: coqc StructuralOnStream.v && miniml2core -m m m.json > m.core && core2beam m.core *)
(* check: process_flag(max_heap_size, 10000000), {'S', {'S', 'O'}} = m:run({'S', 'O'}) *)
Require Extraction.
CoInductive stream := Cons (h : nat) (t : stream).
CoInductive colist := CNil | CCons (h : nat) (t : colist).
CoFixpoint from n := Cons n (from (S n)).
CoFixpoint to_colist (s : stream) := match s with Cons x r => CCons x (to_colist r) end.
Definition run (n : nat) := match to_colist (from n) with CCons _ (CCons x _) => x | _ => 0 end.
Extraction Language JSON.
Extraction "m.json" run.
