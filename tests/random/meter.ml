(* The start of each program that ocaml.erl writes. Every function begins with `tick ()`. *)

type 'a stream = 'a cell Lazy.t
and 'a cell = Next of 'a * 'a stream

let budget = 400_000
let calls = ref 0
let next_sample = ref max_int
let peak = ref 0

let () = Gc.set { (Gc.get ()) with max_overhead = 1_000_000 }

let live_words () =
  Gc.full_major ();
  let stat = Gc.stat () in
  stat.live_words + stat.stack_size

(* A call allocates a few words at most, so the samples are never far from the true peak. *)
let tick () =
  incr calls;
  if !calls > budget then raise Exit;
  if !calls >= !next_sample then begin
    peak := max !peak (live_words ());
    next_sample := !calls + 500 + (!peak / 8)
  end

let fits run size =
  calls := 0;
  next_sample := max_int;
  match run size with _ -> true | exception Exit -> false

let measure run size =
  let idle = live_words () in
  calls := 0;
  next_sample := 0;
  peak := idle;
  let answer = run size in
  Printf.printf "(%d %d %d %d)" size answer !calls (!peak - idle)

(* Prints (size answer calls words) for a quarter of the largest size that fits the budget, and for that. *)
let report run =
  let rec largest size = if size < 4096 && fits run (2 * size) then largest (2 * size) else size in
  let size = largest 4 in
  print_string "(";
  if size > 4 then List.iter (measure run) [ size / 4; size ];
  print_endline ")"

