(* For styles_tests.erl and styles_test.exs. *)
From Coq Require Import ZArith List.
From Erlang Require Import Process GenServer Machine Map Key Result.
Import ListNotations.

Inductive colour := DarkBlue | HTTPServer | Utf8Error | pale_Red | NIL.
Inductive box := Box (w h : nat).
Record point := { x : Z; y : Z }.
Record labelled (A : Type) := MkLabelled { label : option nat; content : A }.
Inductive chain := Link { weight : nat; next : option chain }.
Module Geo. Record t := { lat : Z; lon : Z }. End Geo.
Inductive mode := Quick | SlowMotion.
Extract Inductive mode => "mode" ["'QUICK'" "slowMotion"].

Definition colours := [DarkBlue; HTTPServer; Utf8Error; pale_Red; NIL].
Definition modes := [Quick; SlowMotion].
Definition turn (b : box) := let (w, h) := b in Box h w.
Definition flip (p : point) := {| x := y p; y := x p |}.
Definition origin := {| x := 0; y := 0 |}.
Definition sum_x (points : list point) := fold_left Z.add (map x points) 0%Z.
Definition unlabelled {A} (a : A) := MkLabelled A None a.
Definition north (p : Geo.t) := Geo.lat p.
Definition extend (c : chain) := Link (S (weight c)) (Some c).
Definition order := Nat.compare.

Definition wrap {A} (a : A) := Some a.
Definition or_else {A} (o : option A) (default : A) := match o with Some a => a | None => default end.
Definition depths : list (option (option (option nat))) :=
  [None; Some None; Some (Some None); Some (Some (Some 7))].
Definition depth (o : option (option (option nat))) :=
  match o with None => 0 | Some None => 1 | Some (Some None) => 2 | Some (Some (Some n)) => 3 + n end.
Definition lookup (l : list (option colour)) (n : nat) := nth_error l n.
Definition total (l : list (option nat)) := fold_left (fun sum o => sum + or_else o 0) l 0.
Definition adder (n : nat) := if Nat.even n then Some (fun a b => n + a + b) else None.

Definition halve (n : nat) : result nat colour := if Nat.even n then Ok (Nat.div2 n) else Error DarkBlue.
Definition quarter (n : nat) := let? half := halve n in halve half.
Definition recover (r : result nat colour) := match r with Ok n => n | Error _ => 0 end.

(* The optimiser makes this =:=. *)
Inductive tree := Leaf | Node (l : tree) (mark : option (option bool)) (r : tree).
Definition same (a b : tree) : {a = b} + {a <> b}.
Proof. repeat decide equality. Defined.
Fixpoint grow (n : nat) :=
  match n with 0 => Leaf | 1 => Node Leaf None Leaf | 2 => Node Leaf (Some None) Leaf
  | S k => Node (grow k) (Some (Some true)) Leaf end.
Definition same_trees (a b : nat) := if same (grow a) (grow b) then true else false.

#[export] Instance key_point : Key point.
Proof. key_by (fun p => (x p, y p)). Defined.
Definition visit (p : point) (seen : Map.t point nat) := Map.add p (S (or_else (Map.find p seen) 0)) seen.
Definition marks : Map.t (option (option nat)) (option nat) :=
  Map.add None None (Map.add (Some None) (Some 1) (Map.add (Some (Some 0)) (Some 2) Map.empty)).
Definition mark k := Map.find k marks.

Record letter := { sender : pid nat; urgency : option nat }.
Definition read : Process (option nat) :=
  l <- receive_timeout 0 ;;
  ret (match l with Some l => Some (or_else (urgency l) 0) | None => None end).
Inductive notice := Wake | DOWN (r : reference) (k : atom) (p why : term).
Definition outlive : Process bool :=
  p <- @spawn unit (ret tt) ;; monitor p ;; n <- receive ;;
  ret (match n with Wake => false | DOWN _ _ _ _ => true end).

Inductive request := MoveTo (p : option point) | WhereNow.
Definition tracker : server unit (option point) request (option (option point)) point := {|
  GenServer.init _ := None;
  handle_call r state := match r with MoveTo p => (None, p) | WhereNow => (Some state, state) end;
  handle_cast p _ := Some p;
|}.

(* Its messages have the size of OTP's timeouts. *)
Inductive step := StepBy (dx dy : Z).
Definition walker : machine Binary.binary (option point) unit (option point) unit step unit unit :=
  Machine (fun _ => None) Some (fun _ event state =>
    match event with
    | Called from _ => (state, [Answer from state])
    | Received (StepBy dx dy) =>
        let p := or_else state origin in (Some {| x := x p + dx; y := y p + dy |}, [])
    | _ => (state, [])
    end).
