(* Streams that wait in a queue are each forced once, so none is remembered. *)
(* build: coq2beam -m m QueuedStreams.v run *)
(* check: 43 = m:run(20), nomatch = binary:match(element(2, file:read_file("m.core")), <<"$cell">>) *)
Require Import List. Import ListNotations.
CoInductive task := Stop | Step (n : nat) (rest : task).
CoFixpoint andthen (t u : task) : task :=
  match t with Stop => Step 0 u | Step n r => Step (Nat.log2 n + 2) (andthen r u) end.
Fixpoint schedule fuel (ready later : list task) sum :=
  match fuel, ready with
  | O, _ => sum
  | S k, [] => schedule k (rev later) [] sum
  | S k, Stop :: r => schedule k r later sum
  | S k, Step n t :: r => schedule k r (t :: later) (sum + n)
  end.
Definition run n := schedule n [andthen (Step n (Step 9 Stop)) (Step 7 Stop); andthen (Step 5 Stop) (Step n Stop)] [] 1.
