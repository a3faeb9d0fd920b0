(* Colours random graphs by backtracking, in a monad of success and failure continuations. *)
(* inputs: 0 1 5 *)
(* size: 200 *)
(* group: later *)
Require Import ZArith Bool List.
Import ListNotations.
Open Scope Z_scope.

(* A search calls its first continuation with each answer and a way to resume, and its second
   when it has no more answers. *)
Definition search (A : Type) := forall R, (A -> (unit -> R) -> R) -> (unit -> R) -> R.

Definition ret {A} (a : A) : search A := fun _ yes no => yes a no.
Definition bind {A B} (m : search A) (f : A -> search B) : search B :=
  fun R yes no => m R (fun a resume => f a R yes resume) no.
Definition fail {A} : search A := fun _ _ no => no tt.
Definition plus {A} (m n : search A) : search A :=
  fun R yes no => m R yes (fun _ => n R yes no).

Notation "x <- m ;; f" := (bind m (fun x => f)) (at level 61, m at next level, right associativity).
Infix "<|>" := plus (at level 60, right associativity).

Definition guard (b : bool) : search unit := if b then ret tt else fail.
Fixpoint choose {A} (l : list A) : search A :=
  match l with [] => fail | a :: rest => ret a <|> choose rest end.

Definition first {A} (m : search A) : option A := m _ (fun a _ => Some a) (fun _ => None).
Definition count {A} (m : search A) : Z := m _ (fun _ resume => 1 + resume tt) (fun _ => 0).

(* Each vertex comes with its neighbours among the vertices before it. *)
Definition graph := list (Z * list Z).
Definition colouring := list (Z * Z).

Fixpoint has_colour (c : Z) (done : colouring) (v : Z) : bool :=
  match done with
  | [] => false
  | (w, d) :: done => if v =? w then c =? d else has_colour c done v
  end.

Fixpoint colour (palette : list Z) (g : graph) (done : colouring) : search colouring :=
  match g with
  | [] => ret done
  | (v, neighbours) :: g =>
      c <- choose palette ;;
      _ <- guard (negb (existsb (has_colour c done) neighbours)) ;;
      colour palette g ((v, c) :: done)
  end.

(* Colourings that use the first colour on at least a third of the vertices. *)
Definition thrifty (palette : list Z) (g : graph) : search colouring :=
  done <- colour palette g [] ;;
  _ <- guard (length g <=? 3 * length (filter (fun '(_, c) => Z.eqb c 1) done))%nat ;;
  ret done.

Definition next (s : Z) : Z := s * 48271 mod 2147483647.

Fixpoint generate (n : nat) (v s : Z) : graph :=
  match n with
  | O => []
  | S n => (v, [s mod v; s / 100 mod v]) :: generate n (v + 1) (next s)
  end.

Definition digest (h : Z) (done : colouring) : Z :=
  fold_left (fun h '(v, c) => (h * 31 + v * c) mod 1000003) done h.

Fixpoint survey (n : nat) (s total solved h : Z) : list Z :=
  match n with
  | O => [total; solved; h]
  | S n =>
      let g := (0, []) :: generate 15 1 s in
      let total := total + count (colour [1; 2; 3] g []) in
      match first (thrifty [3; 2] g <|> thrifty [3; 2; 1] g) with
      | Some done => survey n (next (s + 1)) total (solved + 1) (digest h done)
      | None => survey n (next (s + 1)) total solved h
      end
  end.

Definition run (n : Z) : list Z := survey (Z.to_nat n) (n + 12345) 0 0 0.
