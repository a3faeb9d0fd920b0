(* A client in a free monad reads and writes pages through an LRU cache handler that logs disk traffic. *)
(* inputs: 0 1 5 *)
(* size: 1700 *)
(* group: untuned *)
Require Import ZArith List.
Import ListNotations.
Open Scope Z_scope.

Inductive prog (A : Type) :=
| Done (a : A)
| Read (page : Z) (k : Z -> prog A)
| Write (page v : Z) (k : prog A).
Arguments Done {A}. Arguments Read {A}. Arguments Write {A}.

Fixpoint bind {A B} (p : prog A) (f : A -> prog B) : prog B :=
  match p with
  | Done a => f a
  | Read page k => Read page (fun v => bind (k v) f)
  | Write page v k => Write page v (bind k f)
  end.
Notation "x <- p ;; k" := (bind p (fun x => k)) (at level 61, p at next level, right associativity).
Definition read page := Read page Done.
Definition write page v := Write page v (Done tt).

Definition next (seed : Z) : Z := seed * 48271 mod 2147483647.
Definition mix (h x : Z) : Z := (h * 31 + x) mod 1000003.

Fixpoint chase (hops : nat) (page : Z) : prog Z :=
  match hops with
  | O => Done page
  | S h => v <- read page ;; chase h (v mod 12)
  end.

Fixpoint client (count : nat) (seed total : Z) : prog Z :=
  match count with
  | O => Done total
  | S c =>
      page <- chase 3 (seed mod 12) ;;
      v <- read page ;;
      _ <- write page ((v + seed) mod 1000) ;;
      client c (next seed) (total + v)
  end.

Inductive event := Fetch (page : Z) | Flush (page v : Z).
Record store := { cache : list (Z * Z); disk : list (Z * Z); log : list event }.

Fixpoint take (page : Z) (l : list (Z * Z)) : option (Z * list (Z * Z)) :=
  match l with
  | [] => None
  | (p, v) :: l' =>
      if p =? page then Some (v, l')
      else match take page l' with Some (x, r) => Some (x, (p, v) :: r) | None => None end
  end.

(* Takes a page out of the store, and leaves room for it in the cache. *)
Definition load (page : Z) (s : store) : Z * store :=
  match take page (cache s) with
  | Some (v, c) => (v, {| cache := c; disk := disk s; log := log s |})
  | None =>
      let (v, d) := match take page (disk s) with Some r => r | None => (page * 5 + 1, disk s) end in
      match skipn 4 (cache s) with
      | (p, x) :: _ =>
          (v, {| cache := firstn 4 (cache s); disk := (p, x) :: d;
                 log := Flush p x :: Fetch page :: log s |})
      | [] => (v, {| cache := cache s; disk := d; log := Fetch page :: log s |})
      end
  end.

Definition keep (page v : Z) (s : store) : store :=
  {| cache := (page, v) :: cache s; disk := disk s; log := log s |}.

Fixpoint handle {A} (p : prog A) (s : store) : A * store :=
  match p with
  | Done a => (a, s)
  | Read page k => let (v, s') := load page s in handle (k v) (keep page v s')
  | Write page v k => handle k (keep page v (snd (load page s)))
  end.

Definition note (h : Z) (e : event) : Z :=
  match e with Fetch p => mix h p | Flush p v => mix (mix h p) v end.

Definition run (n : Z) : list Z :=
  [Z.iter n (fun h =>
     let (total, s) := handle (client 100 (next (h + 1)) 0) {| cache := []; disk := []; log := [] |} in
     fold_left note (log s) (mix h total)) n].
