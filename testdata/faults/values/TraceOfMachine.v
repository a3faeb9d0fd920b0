(* In a stock JSON dump, recursion on a type that may be coinductive leaves the result in doubt. *)
(* build: coqc TraceOfMachine.v && ! miniml2core m.json 2>said && grep -e '--lazy trace' said && miniml2core --lazy trace -m m m.json > m.core && core2beam m.core *)
(* check: process_flag(max_heap_size, 10000000), {'S', {'S', 'O'}} = m:run({'S', 'O'}) *)
Require Extraction.
CoInductive machine := M (out : option nat) (next : unit -> machine).
CoInductive trace := Stop | Emit (h : nat) (t : trace).
CoFixpoint count n := M (Some n) (fun _ => count (S n)).
CoFixpoint trace_of (m : machine) :=
  match m with M (Some o) next => Emit o (trace_of (next tt)) | M None _ => Stop end.
Definition run (n : nat) := match trace_of (count n) with Emit _ (Emit x _) => x | _ => 0 end.
Extraction Language JSON.
Extraction "m.json" run.
