(* Uploads chunks with retries and backoff as an interaction tree, under a network handler that logs. *)
(* inputs: 0 1 5 *)
(* size: 7200 *)
(* group: untuned *)
(* lazy: itree *)
Require Import ZArith List.
Import ListNotations.
Open Scope Z_scope.

CoInductive itree (E : Type -> Type) (R : Type) :=
| Ret (r : R)
| Tau (t : itree E R)
| Vis {X} (e : E X) (k : X -> itree E R).
Arguments Ret {E R}. Arguments Tau {E R}. Arguments Vis {E R X}.

Definition bind {E A B} (t : itree E A) (f : A -> itree E B) : itree E B :=
  (cofix go t := match t with
                 | Ret a => f a
                 | Tau t' => Tau (go t')
                 | Vis e k => Vis e (fun x => go (k x))
                 end) t.
Notation "x <- a ;; b" := (bind a (fun x => b)) (at level 61, a at next level, right associativity).

Definition iter {E I R} (body : I -> itree E (I + R)) : I -> itree E R :=
  cofix loop i := bind (body i) (fun r => match r with inl i' => Tau (loop i') | inr x => Ret x end).

Definition trigger {E X} (e : E X) : itree E X := Vis e Ret.

Inductive reply := Accepted (count : Z) | Busy | Lost.
Inductive net : Type -> Type :=
| Send (offset size : Z) : net reply
| Sleep (ms : Z) : net unit
| Now : net Z.

Definition send_chunk (offset size : Z) : itree net Z :=
  iter (fun wait =>
    r <- trigger (Send offset size) ;;
    match r with
    | Accepted count => Ret (inr count)
    | Busy => _ <- trigger (Sleep wait) ;; Ret (inl (Z.min 800 (2 * wait)))
    | Lost => Ret (inl wait)
    end) 50.

Definition upload (total : Z) : itree net Z :=
  start <- trigger Now ;;
  _ <- iter (fun offset =>
         if total <=? offset then Ret (inr tt)
         else count <- send_chunk offset (Z.min 512 (total - offset)) ;; Ret (inl (offset + count))) 0 ;;
  stop <- trigger Now ;;
  Ret (stop - start).

Definition next (seed : Z) : Z := seed * 48271 mod 2147483647.
Definition mix (h x : Z) : Z := (h * 31 + x) mod 1000003.

Record world := { seed : Z; clock : Z; journal : list (Z * Z) }.

Definition network {X} (e : net X) (w : world) : X * world :=
  match e with
  | Send offset size =>
      let s := seed w in
      (match s mod 8 with 0 => Lost | 1 | 2 => Busy | 3 => Accepted ((size + 1) / 2) | _ => Accepted size end,
       {| seed := next s; clock := clock w + 5 + s mod 20; journal := (clock w, offset) :: journal w |})
  | Sleep ms => (tt, {| seed := seed w; clock := clock w + ms; journal := journal w |})
  | Now => (clock w, w)
  end.

Fixpoint execute {E S R} (handler : forall X, E X -> S -> X * S) (fuel : nat) (t : itree E R) (s : S)
    : option (R * S) :=
  match fuel with
  | O => None
  | Datatypes.S f =>
      match t with
      | Ret r => Some (r, s)
      | Tau t' => execute handler f t' s
      | Vis e k => let (x, s') := handler _ e s in execute handler f (k x) s'
      end
  end.

Definition run (n : Z) : list Z :=
  let fuel := Z.to_nat 5000 in
  [Z.iter n (fun h =>
     match execute (@network) fuel (upload (60000 + h mod 1000))
             {| seed := next (h + 1); clock := 0; journal := [] |} with
     | Some (elapsed, w) => fold_left (fun h '(time, offset) => mix h (time + offset)) (journal w) (mix h elapsed)
     | None => -1
     end) n].
