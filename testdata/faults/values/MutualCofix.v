(* In a stock JSON dump, mutual functions are structural only if each has one decreasing argument. *)
(* build: coqc MutualCofix.v && ! miniml2core m.json 2>said && grep -e '--lazy colist' said && miniml2core --lazy colist -m m m.json > m.core && core2beam m.core *)
(* check: process_flag(max_heap_size, 10000000), {'S', {'S', {'S', 'O'}}} = m:run({'S', 'O'}) *)
Require Extraction.
CoInductive colist := CNil | CCons (h : nat) (t : colist).
CoFixpoint ping (n m : nat) := match n with 0 => CNil | S k => CCons n (pong (S (S m)) k) end
with pong (n m : nat) := match n with 0 => CNil | S k => CCons n (ping (S (S m)) k) end.
Definition run (n : nat) := match ping n n with CCons _ (CCons x _) => x | _ => 0 end.
Extraction Language JSON.
Extraction "m.json" run.
