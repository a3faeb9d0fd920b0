(* Evaluates well-typed relational queries over rows that are heterogeneous lists. *)
(* inputs: 0 1 10 *)
(* size: 1000 *)
(* group: later *)
Require Import ZArith Bool List.
Import ListNotations.
Open Scope Z_scope.

Inductive ty := Num | Flag.
Definition value (t : ty) : Type := match t with Num => Z | Flag => bool end.
Definition schema := list ty.

Inductive hlist (F : ty -> Type) : schema -> Type :=
| HNil : hlist F []
| HCons {t s} : F t -> hlist F s -> hlist F (t :: s).
Arguments HNil {F}. Arguments HCons {F t s}.
Infix ":::" := HCons (at level 60, right associativity).
Definition row := hlist value.

Inductive column (t : ty) : schema -> Type :=
| Here {s} : column t (t :: s)
| Next {u s} : column t s -> column t (u :: s).
Arguments Here {t s}. Arguments Next {t u s}.

Definition head {F t s} (r : hlist F (t :: s)) : F t := match r with x ::: _ => x end.
Definition tail {F t s} (r : hlist F (t :: s)) : hlist F s := match r with _ ::: r => r end.

Fixpoint field {t s} (c : column t s) : row s -> value t :=
  match c with Here => fun r => head r | Next c => fun r => field c (tail r) end.

Fixpoint append {F s u} (a : hlist F s) (b : hlist F u) : hlist F (s ++ u) :=
  match a with HNil => b | x ::: a => x ::: append a b end.

Fixpoint hmap {F G : ty -> Type} {s} (f : forall t, F t -> G t) (l : hlist F s) : hlist G s :=
  match l with HNil => HNil | x ::: l => f _ x ::: hmap f l end.

Inductive expr (s : schema) : ty -> Type :=
| Col {t} : column t s -> expr s t
| Const : Z -> expr s Num
| Plus : expr s Num -> expr s Num -> expr s Num
| Times : expr s Num -> expr s Num -> expr s Num
| Less : expr s Num -> expr s Num -> expr s Flag
| Same {t} : expr s t -> expr s t -> expr s Flag
| Both : expr s Flag -> expr s Flag -> expr s Flag
| Case {t} : expr s Flag -> expr s t -> expr s t -> expr s t.
Arguments Col {s t}. Arguments Const {s}. Arguments Plus {s}. Arguments Times {s}.
Arguments Less {s}. Arguments Same {s t}. Arguments Both {s}. Arguments Case {s t}.

Definition same (t : ty) : value t -> value t -> bool :=
  match t with Num => Z.eqb | Flag => Bool.eqb end.

Fixpoint eval {s t} (e : expr s t) (r : row s) : value t :=
  match e in expr _ t return value t with
  | Col c => field c r
  | Const z => z
  | Plus a b => eval a r + eval b r
  | Times a b => eval a r * eval b r
  | Less a b => eval a r <? eval b r
  | Same a b => same _ (eval a r) (eval b r)
  | Both a b => eval a r && eval b r
  | Case c a b => if eval c r : bool then eval a r else eval b r
  end.

Inductive query : schema -> Type :=
| Table {s} : list (row s) -> query s
| Where {s} : expr s Flag -> query s -> query s
| Select {s u} : hlist (expr s) u -> query s -> query u
| Cross {s u} : query s -> query u -> query (s ++ u).

Fixpoint rows {s} (q : query s) : list (row s) :=
  match q with
  | Table t => t
  | Where p q => filter (eval p) (rows q)
  | Select es q => map (fun r => hmap (fun _ e => eval e r) es) (rows q)
  | Cross a b => let right := rows b in flat_map (fun r => map (append r) right) (rows a)
  end.

(* An order has a customer, a quantity and a price. A customer has a number, a rate and a flag. *)
Definition order (i : Z) : row [Num; Num; Num] :=
  @HCons value Num _ (i * 7 mod 20) (@HCons value Num _ (i mod 9 + 1)
    (@HCons value Num _ (i * i mod 97) HNil)).
Definition customer (i : Z) : row [Num; Num; Flag] :=
  @HCons value Num _ i (@HCons value Num _ (90 + i mod 10) (@HCons value Flag _ (Z.even i) HNil)).

Definition joined := [Num; Num; Num; Num; Num; Flag].

Definition invoices (orders : query [Num; Num; Num]) (customers : query [Num; Num; Flag])
                    (limit : Z) : query [Num; Flag] :=
  let buyer : expr joined Num := Col Here in
  let quantity : expr joined Num := Col (Next Here) in
  let price : expr joined Num := Col (Next (Next Here)) in
  let number : expr joined Num := Col (Next (Next (Next Here))) in
  let rate : expr joined Num := Col (Next (Next (Next (Next Here)))) in
  let member : expr joined Flag := Col (Next (Next (Next (Next (Next Here))))) in
  Select (Plus (Const 5) (Times (Times quantity price) (Case member rate (Const 100)))
            ::: Same member (Less quantity (Const 5)) ::: HNil)
    (Where (Both (Same buyer number) (Less (Const 1) quantity))
       (Cross (Where (Less (Col (Next (Next Here))) (Const limit)) orders) customers)).

Definition table {s} (f : Z -> row s) (n : nat) := Table (map (fun i => f (Z.of_nat i)) (seq 0 n)).

Definition run (n : Z) : list Z :=
  let orders := table order 100 in
  let customers := table customer 20 in
  let add '(flagged, others) (r : row [Num; Flag]) :=
    if head (tail r) : bool then (flagged + head r, others) else (flagged, others + head r) in
  let report sums i := fold_left add (rows (invoices orders customers (30 + Z.of_nat i mod 70))) sums in
  let (flagged, others) := fold_left report (seq 0 (Z.to_nat n)) (0, 0) in
  [flagged; others].
