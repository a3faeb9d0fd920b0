(* Simulates a lift and its passengers in a stack of ExtLib's reader, state and writer transformers. *)
(* inputs: 0 1 5 *)
(* size: 2400 *)
(* group: later *)
(* needs: libcoq-ext-lib *)
Require Import ZArith Bool List.
From ExtLib Require Import Structures.Monads Structures.Monoid Data.PPair Data.Monads.IdentityMonad
  Data.Monads.ReaderMonad Data.Monads.StateMonad Data.Monads.WriterMonad.
Import ListNotations MonadNotation.
Open Scope Z_scope.
Open Scope monad_scope.

Record building := { floors : Z; capacity : nat; traffic : Z }.
Record person := { origin : Z; target : Z; since : Z }.
Record car := { floor : Z; heading : Z; riders : list person; waiting : list person; seed : Z }.
Inductive event := Delivered (delay : Z) | GaveUp | Turned.

Definition journal : Monoid (list event) := {| monoid_plus := @app event; monoid_unit := [] |}.
Definition Sim := readerT building (stateT car (writerT journal ident)).
#[local] Existing Instance Monad_stateT.

Definition record (events : list event) : Sim unit :=
  lift (lift (tell (MonadWriter := Writer_writerT journal (m := ident)) events)).

Definition random (bound : Z) : Sim Z :=
  l <- get ;;
  put (Build_car (floor l) (heading l) (riders l) (waiting l) (seed l * 48271 mod 2147483647)) ;;
  ret (seed l mod bound).

Definition set_people (inside outside : list person) : Sim unit :=
  l <- get ;; put (Build_car (floor l) (heading l) inside outside (seed l)).

Definition arrive (now : Z) : Sim unit :=
  b <- ask ;;
  chance <- random 100 ;;
  if chance <? traffic b then
    from <- random (floors b) ;;
    offset <- random (floors b - 1) ;;
    l <- get ;;
    if (length (waiting l) <? 8)%nat
    then set_people (riders l) (waiting l ++ [Build_person from ((from + 1 + offset) mod floors b) now])
    else record [GaveUp]
  else ret tt.

Definition alight (now : Z) : Sim unit :=
  l <- get ;;
  let (leaving, staying) := partition (fun p => target p =? floor l) (riders l) in
  record (map (fun p => Delivered (now - since p)) leaving) ;;
  set_people staying (waiting l).

Definition board : Sim unit :=
  room <- asks capacity ;;
  l <- get ;;
  let (here, elsewhere) := partition (fun p => origin p =? floor l) (waiting l) in
  let free := (room - length (riders l))%nat in
  set_people (firstn free here ++ riders l) (skipn free here ++ elsewhere).

Definition move : Sim unit :=
  l <- get ;;
  let ahead f := 0 <? (f - floor l) * heading l in
  if existsb (fun p => ahead (target p)) (riders l) || existsb (fun p => ahead (origin p)) (waiting l)
  then put (Build_car (floor l + heading l) (heading l) (riders l) (waiting l) (seed l))
  else put (Build_car (floor l) (- heading l) (riders l) (waiting l) (seed l)) ;; record [Turned].

Fixpoint simulate (ticks : nat) (now : Z) : Sim unit :=
  match ticks with
  | O => ret tt
  | S ticks => arrive now ;; alight now ;; board ;; move ;; simulate ticks (now + 1)
  end.

Definition day (d : Z) : list event :=
  let b := Build_building (6 + d mod 9) 4 (30 + d mod 40) in
  let start := Build_car 0 1 [] [] (d + 12345) in
  psnd (unIdent (runWriterT (runStateT (runReaderT (simulate 100 0) b) start))).

Definition count '(delivered, delays, lost, turns) (e : event) :=
  match e with
  | Delivered delay => (delivered + 1, delays + delay, lost, turns)
  | GaveUp => (delivered, delays, lost + 1, turns)
  | Turned => (delivered, delays, lost, turns + 1)
  end.

Definition run (n : Z) : list Z :=
  let '(delivered, delays, lost, turns) :=
    fold_left (fun sums d => fold_left count (day (Z.of_nat d)) sums) (seq 0 (Z.to_nat n)) (0, 0, 0, 0) in
  [delivered; delays; lost; turns].
