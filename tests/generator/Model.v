(** Erlang's terms, and a pure model of the part of Erlang.Process that generated programs use. *)
From Coq Require Import ZArith List.
Import ListNotations.

Inductive term := Int (n : Z) | Atom (n : Z) | Tuple (parts : list term) | Items (parts : list term).

Fixpoint weight (t : term) : Z :=
  match t with
  | Int n | Atom n => n
  | Tuple parts | Items parts => fold_right (fun part sum => 1 + weight part + sum)%Z 0%Z parts
  end.

(** More than the depth of any value. *)
Definition fuel := 1000.

Definition show_nat n := Int (Z.of_nat n).
Definition show_Z := Int.
Definition show_term (t : term) := t.
Definition show_list {A} (show : A -> term) l := Items (map show l).

Definition same_atom a b := match a, b with Atom m, Atom n => Z.eqb m n | _, _ => false end.
Definition has_size n t := match t with Tuple parts => length parts =? n | _ => false end.
Definition part n t := match t with Tuple parts => nth n parts t | _ => t end.
Definition and_field {A B} (f : option (A -> B)) (x : option A) :=
  match f, x with Some f, Some x => Some (f x) | _, _ => None end.

(** The content of a [Some] in the Elixir style. *)
Definition needs_box (none t : term) := orb (same_atom none t) (has_size 1 t).
Definition boxed none t := if needs_box none t then Tuple [t] else t.
Definition unboxed none t := match t with Tuple [inner] => if needs_box none inner then inner else t | _ => t end.

Definition read_Z t := match t with Int n => Some n | _ => None end.
Definition read_nat t := match t with Int (Zneg _) => None | _ => option_map Z.to_nat (read_Z t) end.
Definition read_term (t : term) := Some t.
Definition read_list {A} (read : term -> option A) t :=
  match t with
  | Items parts => fold_right (fun x => and_field (option_map cons (read x))) (Some []) parts
  | _ => None
  end.

(** A process changes its own mailbox, and nothing else. *)
Definition Process (A : Type) := list term -> A * list term.
Definition ret {A} (x : A) : Process A := fun box => (x, box).
Definition bind {A B} (p : Process A) (f : A -> Process B) : Process B := fun box => let (x, box) := p box in f x box.

Definition to_term {A} (show : A -> term) := show.
Definition of_term {A} (read : term -> option A) := read.
Definition after_message {A} message (x : A) : Process A := fun box => (x, box ++ [message]).
Definition post {A} (show : A -> term) x := after_message (show x) tt.
Definition post_from_child {A} := @post A.

Fixpoint take {A} (read : term -> option A) box : option A * list term :=
  match box with
  | [] => (None, [])
  | m :: later => if read m then (read m, later) else let (x, rest) := take read later in (x, m :: rest)
  end.
Definition receive_timeout {A} read (_ : nat) : Process (option A) := take read.

Definition few_rounds A n (step : A -> Process A) x := Nat.iter (Nat.min n 3) (fun p => bind p step) (ret x).

Definition show_process {A} box (show : A -> term) (p : Process A) :=
  let (x, box) := p box in Tuple [show x; Items box].
