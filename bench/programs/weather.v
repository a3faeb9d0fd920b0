(* Summarises weather readings in one pass with composable folds, records that hide their state. *)
(* inputs: 0 1 5 *)
(* size: 800 *)
(* group: later *)
Require Import ZArith List.
Import ListNotations.
Open Scope Z_scope.

Record fold (A B : Type) :=
  Fold { state : Type; start : state; step : state -> A -> state; finish : state -> B }.
Arguments Fold {A B state}. Arguments start {A B}. Arguments step {A B}. Arguments finish {A B}.

Definition apply {A B} (f : fold A B) (l : list A) : B := finish f (fold_left (step f) l (start f)).

Definition both {A B C D} (join : B -> C -> D) (f : fold A B) (g : fold A C) : fold A D :=
  Fold (start f, start g)
       (fun '(s, t) a => (step f s a, step g t a))
       (fun '(s, t) => join (finish f s) (finish g t)).

Definition on {A B C} (view : A -> B) (f : fold B C) : fold A C :=
  Fold (start f) (fun s a => step f s (view a)) (finish f).

Definition when {A B} (test : A -> bool) (f : fold A B) : fold A B :=
  Fold (start f) (fun s a => if test a then step f s a else s) (finish f).

Fixpoint all {A B} (fs : list (fold A B)) : fold A (list B) :=
  match fs with
  | [] => Fold tt (fun s _ => s) (fun _ => [])
  | f :: fs => both cons f (all fs)
  end.

(* Summarises each full group of n inputs with inner, and those summaries with outer. *)
Definition groups {A B C} (n : Z) (inner : fold A B) (outer : fold B C) : fold A C :=
  Fold (1, start inner, start outer)
       (fun '(k, s, t) a =>
          let s := step inner s a in
          if k =? n then (1, start inner, step outer t (finish inner s)) else (k + 1, s, t))
       (fun '(_, _, t) => finish outer t).

Definition sum : fold Z Z := Fold 0 Z.add id.
Definition count {A} : fold A Z := Fold 0 (fun n _ => n + 1) id.
Definition mean : fold Z Z := both (fun total n => total / Z.max 1 n) sum count.

Definition best (pick : Z -> Z -> Z) : fold Z Z :=
  Fold None (fun s z => match s with None => Some z | Some y => Some (pick y z) end)
       (fun s => match s with None => 0 | Some z => z end).

Definition spread : fold Z Z := both Z.sub (best Z.max) (best Z.min).

Definition longest {A} (test : A -> bool) : fold A Z :=
  Fold (0, 0) (fun '(now, most) a => if test a then (now + 1, Z.max most (now + 1)) else (0, most)) snd.

Record reading := { temperature : Z; rain : Z; wind : Z }.

Definition report : fold reading (list Z) :=
  all [on temperature mean;
       on temperature (groups 24 spread mean);
       on rain (groups 24 sum (best Z.max));
       when (fun r => 60 <? wind r) count;
       when (fun r => 0 <? rain r) (on wind mean);
       longest (fun r => rain r =? 0)].

Fixpoint readings (n : nat) (s : Z) : list reading :=
  match n with
  | O => []
  | S n => {| temperature := s mod 300; rain := Z.max 0 (s / 300 mod 40 - 30); wind := s / 12000 mod 80 |}
             :: readings n (s * 48271 mod 2147483647)
  end.

Fixpoint stations (n : nat) (totals : list Z) : list Z :=
  match n with
  | O => totals
  | S n => let summary := apply report (readings 720 (Z.of_nat n + 12345)) in
           stations n (map (fun '(a, b) => a + b) (combine totals summary))
  end.

Definition run (n : Z) : list Z := stations (Z.to_nat n) (repeat 0 6).
