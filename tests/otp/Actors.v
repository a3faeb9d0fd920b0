(* Processes for actors_tests.erl. *)
Require Import List ZArith String.
From Erlang Require Import Process Binary.
Import ListNotations.

(* Order. `note` tells the calling process itself. *)
Definition note (n : nat) : Process unit := me <- self ;; send me n.
Definition twice (p : Process unit) := p ;; p.
Definition unused (p : Process unit) := note 0.
Fixpoint each {A} (f : A -> Process unit) (l : list A) : Process unit :=
  match l with [] => ret tt | x :: rest => f x ;; each f rest end.
Definition in_order : Process nat :=
  let again := note 2 in
  _ <- note 1 ;; again ;; again ;; twice (note 3) ;; unused (note 99) ;;
  each note [4; 5] ;; fold_right (fun p rest => p ;; rest) (ret tt) (map note [6; 7]) ;; ret 8.
Definition difference : Process Z := a <- receive ;; b <- receive ;; ret (b - a)%Z.
Definition skip_one : Process nat := _ <- receive (A := nat) ;; receive.

Parameter unique : Process Z.
Extract Constant unique => "erlang:unique_integer([monotonic])".
Definition two_uniques := a <- unique ;; b <- unique ;; ret (a, b).

(* A constant of a module that has effects is still computed once. *)
Parameter pure_unique : nat -> Z.
Extract Constant pure_unique => "erlang:unique_integer([])".
Fixpoint apply_all (fs : list (nat -> Z)) := match fs with [] => [] | f :: r => f 0 :: apply_all r end.
Definition cached := apply_all (repeat pure_unique (Z.to_nat (Z.abs (pure_unique 0) mod 1 + 2))).

(* Selection. *)
Inductive shape := Dot | Circle (radius : positive) | Tagged (owner : pid nat) (tag : option (bool * binary)).
Inductive tree := Leaf | Node (left : tree) (label : string) (right : tree).
Inductive ack : Set := Ack.
Inductive two := Two (n : nat) (why : term).
Definition take_shape (delay : nat) : Process (option shape) := receive_timeout delay.
Definition take_tree (delay : nat) : Process (option tree) := receive_timeout delay.
Definition take_numbers : Process (list nat) := receive.
Definition take_ack : Process nat := _ <- receive (A := ack) ;; _ <- receive (A := two) ;; ret 1.
Definition take_two {A} `{Message A} : Process (A * A) := a <- receive ;; b <- receive ;; ret (a, b).
Definition take_two_bools : Process (bool * bool) := take_two.

(* Verlang's form. *)
Inductive command := Add (a b : nat) | Stop.
Definition needs_only_an_inhabitant := match receive_fin 0 0 with Two n _ => n end.
Definition verlang (delay : nat) : Z :=
  match receive_fin delay (-1)%Z with Add a b => Z.of_nat (a + b) | Stop => 0%Z end.
Definition verlang_message (delay : nat) : bool :=
  match receive_fin delay Stop with Add _ _ => true | Stop => false end.
Definition verlang_value : nat := match receive_fin 0 7 with Add a _ => a | Stop => 0 end.
Definition verlang_alike (delay : nat) : bool := match receive_fin delay false with Ack => true end.
Definition verlang_process : Process unit :=
  twice (match receive_fin 0 (note 0) with Add a _ => note a | Stop => ret tt end).

(* Lives. *)
Inductive request := Count | Report (to : pid nat) | Quit.
Definition counter : Process nat :=
  loop (fun again n =>
    m <- receive ;;
    match m with Count => again (S n) | Report to => send to n ;; again n | Quit => ret n end) 0.
Definition spin : Process unit := forever (fun n => ret (S n)) 0.
Definition start_counter : Process (pid request) := p <- spawn_link (counter ;; ret tt) ;; register "counter" p ;; ret p.
Definition poke (name : string) : Process bool :=
  found <- whereis name ;; match found with Some p => send p Count ;; ret true | None => ret false end.
Definition forget := unregister.
Definition last_words : Process term :=
  child <- spawn (A := ack) (_ <- receive (A := ack) ;; exit (to_term (Some 3))) ;;
  monitor child ;; send child Ack ;; '(Down _ _ _ reason) <- receive ;; ret reason.
Definition unwatched (p : pid ack) : Process (option down) :=
  watch <- monitor p ;; sleep 1 ;; demonitor watch ;; receive_timeout 0.

(* Processes as values. *)
Definition later (n : nat) : option (Process unit) := Some (note n).
Definition notes : list (nat -> Process unit) := [note].
Definition each_of (f : nat -> Process unit) := each f [1; 2].
