(* Free monads under several handlers: looping, aborting, catching, resuming twice and logging. *)
(* inputs: 0 1 5 12 40 *)
Require Import ZArith List.
Import ListNotations.
Open Scope Z_scope.

Inductive prog (A : Type) :=
| Done (a : A)
| Get (k : Z -> prog A)
| Put (z : Z) (rest : prog A)
| Flip (k : bool -> prog A)
| Try (body : prog A) (k : Z -> prog A)
| Fail (code : Z).
Arguments Done {A}. Arguments Get {A}. Arguments Put {A}. Arguments Flip {A}.
Arguments Try {A}. Arguments Fail {A}.

Fixpoint bind {A B} (m : prog A) (f : A -> prog B) : prog B :=
  match m with
  | Done a => f a
  | Get k => Get (fun z => bind (k z) f)
  | Put z rest => Put z (bind rest f)
  | Flip k => Flip (fun b => bind (k b) f)
  | Try body k => Try (bind body f) (fun z => bind (k z) f)
  | Fail code => Fail code
  end.

(* These two look like bind, but change what they pass, or replace another leaf. *)
Fixpoint doubling {A B} (m : prog A) (f : A -> prog B) : prog B :=
  match m with
  | Done a => f a
  | Get k => Get (fun z => doubling (k (2 * z)) f)
  | Put z rest => Put z (doubling rest f)
  | Flip k => Flip (fun b => doubling (k b) f)
  | Try body k => Try (doubling body f) (fun z => doubling (k z) f)
  | Fail code => Fail code
  end.
Fixpoint recover {A} (m : prog A) (h : Z -> prog A) : prog A :=
  match m with
  | Done a => Done a
  | Get k => Get (fun z => recover (k z) h)
  | Put z rest => Put z (recover rest h)
  | Flip k => Flip (fun b => recover (k b) h)
  | Try body k => Try (recover body h) (fun z => recover (k z) h)
  | Fail code => h code
  end.

Notation "x <- m ;; f" := (bind m (fun x => f)) (at level 61, m at next level, right associativity).
Definition get : prog Z := Get Done.
Definition put z : prog unit := Put z (Done tt).

Fixpoint steps (n : nat) : prog Z :=
  match n with
  | O => get
  | S n => a <- steps n ;; b <- Flip Done ;; s <- get ;;
           if s mod 37 =? 36 then Fail a else _ <- put (if b : bool then s + a + 1 else 3 * s + 2) ;; Done (a + s)
  end.

Fixpoint each (l : list Z) (f : Z -> prog unit) : prog unit :=
  match l with [] => Done tt | x :: l => _ <- f x ;; each l f end.

Definition mixed (n : Z) : prog Z :=
  let shared := steps (Z.to_nat (n mod 3)) in
  a <- shared ;; b <- doubling shared (fun x => Done (x + a)) ;;
  _ <- each [a; b; n] (fun x => s <- get ;; put ((s + x) mod 1000)) ;;
  c <- recover (steps (Z.to_nat (n mod 5))) (fun code => Put code get) ;;
  Try (if c mod 2 =? 0 then Fail c else Done c) (fun z => Done (z + 1)).

Fixpoint looping {A} (m : prog A) (s : Z) : Z + A * Z :=
  match m with
  | Done a => inr (a, s)
  | Get k => looping (k s) s
  | Put z rest => looping rest z
  | Flip k => if Z.even s then looping (k true) (s + 1) else looping (k false) s
  | Try body _ => looping body s
  | Fail code => inl (code + s)
  end.

Fixpoint catching {A} (m : prog A) (s : Z) : Z + A * Z :=
  match m with
  | Done a => inr (a, s)
  | Get k => catching (k s) s
  | Put z rest => catching rest z
  | Flip k => catching (k false) s
  | Try body k => match catching body s with inl code => catching (k code) s | done => done end
  | Fail code => inl code
  end.

Fixpoint outcomes (m : prog Z) (s : Z) : list Z :=
  match m with
  | Done a => [a]
  | Get k => outcomes (k s) s
  | Put z rest => z :: outcomes rest z
  | Flip k => outcomes (k true) s ++ outcomes (k false) s
  | Try _ k => outcomes (k s) s
  | Fail _ => []
  end.

(* Dictionaries that differ only in a number. *)
Record ring := { plus : Z -> Z -> Z; one : Z }.
Definition modular (m : Z) := {| plus := fun a b => (a + b) mod m; one := 1 |}.
Fixpoint count (r : ring) (n : nat) := match n with O => one r | S n => plus r (one r) (count r n) end.

Definition show (r : Z + Z * Z) := match r with inl code => [-1; code] | inr (a, s) => [a; s] end.

Definition run (n : Z) : list Z :=
  show (looping (steps (Z.to_nat n)) n) ++ show (looping (mixed n) n) ++
  show (looping (doubling (steps (Z.to_nat n)) (fun x => Put x get)) 1) ++
  [count (modular 3) (Z.to_nat n); count (modular 7) (Z.to_nat n)] ++
  show (catching (mixed n) (n + 1)) ++ outcomes (steps (Z.to_nat (n mod 4))) n.
