(* An environment is a function in a record, and each command puts another layer around it. *)
(* build: coq2beam -m m GrowingEnvironment.v run; test $(wc -c < m.core) -lt 40000 *)
(* check: 12 = m:run([1, 0]) *)
Require Import Arith List. Import ListNotations.
Record scope := { find : nat -> nat; depth : nat }.
Definition enter (command : nat) (s : scope) : scope := match command with
  | 0 => Build_scope (fun x => if x =? 0 then 10 else find s (x + 0)) (S (depth s))
  | 1 => Build_scope (fun x => if x =? 1 then 11 else find s (x + 1)) (S (depth s))
  | 2 => Build_scope (fun x => if x =? 2 then 12 else find s (x + 2)) (S (depth s))
  | 3 => Build_scope (fun x => if x =? 3 then 13 else find s (x + 3)) (S (depth s))
  | 4 => Build_scope (fun x => if x =? 4 then 14 else find s (x + 4)) (S (depth s))
  | 5 => Build_scope (fun x => if x =? 5 then 15 else find s (x + 5)) (S (depth s))
  | 6 => Build_scope (fun x => if x =? 6 then 16 else find s (x + 6)) (S (depth s))
  | 7 => Build_scope (fun x => if x =? 7 then 17 else find s (x + 7)) (S (depth s))
  | 8 => Build_scope (fun x => if x =? 8 then 18 else find s (x + 8)) (S (depth s))
  | 9 => Build_scope (fun x => if x =? 9 then 19 else find s (x + 9)) (S (depth s))
  | _ => s end.
Definition run (l : list nat) :=
  let s := fold_left (fun s c => enter c s) l (Build_scope (fun x => x) 0) in find s 0 + depth s.
