(* Schedules cooperative threads, written as interaction trees, that talk over bounded channels. *)
(* inputs: 0 10 2000 *)
(* size: 2000000 *)
(* group: later *)
(* lazy: itree *)
Require Import ZArith Arith List.
Import ListNotations.
Open Scope Z_scope.

CoInductive itree (E : Type -> Type) (R : Type) :=
| Ret (r : R)
| Tau (t : itree E R)
| Vis X (e : E X) (k : X -> itree E R).
Arguments Ret {E R}. Arguments Tau {E R}. Arguments Vis {E R X}.

Definition bind {E A B} (t : itree E A) (f : A -> itree E B) : itree E B :=
  (cofix go t := match t with
                 | Ret a => f a
                 | Tau t => Tau (go t)
                 | Vis e k => Vis e (fun x => go (k x))
                 end) t.
Definition trigger {E X} (e : E X) : itree E X := Vis e Ret.
Notation "x <- m ;; f" := (bind m (fun x => f)) (at level 61, m at next level, right associativity).

Definition forever {E S} (body : S -> itree E S) (s : S) : itree E unit :=
  (cofix go t := match t with
                 | Ret s => Tau (go (body s))
                 | Tau t => Tau (go t)
                 | Vis e k => Vis e (fun x => go (k x))
                 end) (body s).

Inductive event : Type -> Type :=
| Send (channel : nat) (z : Z) : event unit
| Receive (channel : nat) : event Z
| Report (z : Z) : event unit.
Definition thread := itree event unit.

Definition sensor (out : nat) : Z -> thread :=
  forever (fun s => _ <- trigger (Send out (s mod 1000)) ;; Ret (s * 75 mod 65537)).
Definition pairer (from out : nat) : thread :=
  forever (fun _ => a <- trigger (Receive from) ;; b <- trigger (Receive from) ;;
                    trigger (Send out (Z.abs (a - b)))) tt.
Definition router (from low high : nat) : thread :=
  forever (fun _ => a <- trigger (Receive from) ;; trigger (Send (if a <? 300 then low else high) a)) tt.
Definition meter (from : nat) : thread :=
  forever (fun sum => a <- trigger (Receive from) ;;
                      if 2000 <? sum + a then _ <- trigger (Report (sum + a)) ;; Ret 0
                      else Ret (sum + a)) 0.

Fixpoint replace {A} (i : nat) (x : A) (l : list A) : list A :=
  match l, i with
  | [], _ => []
  | _ :: l, O => x :: l
  | y :: l, S i => y :: replace i x l
  end.

Record system := { channels : list (list Z); reports : Z; digest : Z }.

(* The reply to an event, or None if the thread must wait. *)
Definition serve {X} (e : event X) (s : system) : option (X * system) :=
  match e with
  | Send c z =>
      let queue := nth c (channels s) [] in
      if (length queue <? 4)%nat
      then Some (tt, Build_system (replace c (queue ++ [z]) (channels s)) (reports s) (digest s))
      else None
  | Receive c =>
      match nth c (channels s) [] with
      | [] => None
      | z :: queue => Some (z, Build_system (replace c queue (channels s)) (reports s) (digest s))
      end
  | Report z => Some (tt, Build_system (channels s) (reports s + 1) ((digest s * 31 + z) mod 1000003))
  end.

(* A thread runs until it waits or until it ends a round of its loop. *)
Fixpoint schedule (fuel : nat) (ready later : list thread) (s : system) : system :=
  match fuel, ready with
  | O, _ => s
  | S fuel, [] => schedule fuel (rev later) [] s
  | S fuel, t :: ready =>
      match t with
      | Ret _ => schedule fuel ready later s
      | Tau t => schedule fuel ready (t :: later) s
      | Vis e k => match serve e s with
                   | Some (x, s) => schedule fuel (k x :: ready) later s
                   | None => schedule fuel ready (t :: later) s
                   end
      end
  end.

Definition run (n : Z) : list Z :=
  let threads := [sensor 0 (n + 1); sensor 0 7; sensor 0 11; pairer 0 1; router 1 2 3; meter 2; meter 3] in
  let s := schedule (Z.to_nat n) threads [] (Build_system [[]; []; []; []] 0 0) in
  reports s :: digest s :: concat (channels s).
