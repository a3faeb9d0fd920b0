(* Runs a company's monthly payroll through composed lenses and traversals on nested records. *)
(* inputs: 0 3 50 *)
(* size: 20000 *)
(* group: later *)
Require Import ZArith List.
Import ListNotations.
Open Scope Z_scope.

Record lens (S A : Type) := { view : S -> A; set : A -> S -> S }.
Arguments view {S A}. Arguments set {S A}.
Record traversal (S A : Type) := { parts : S -> list A; over : (A -> A) -> S -> S }.
Arguments parts {S A}. Arguments over {S A}.

Definition compose {S A B} (l : lens S A) (m : lens A B) : lens S B :=
  {| view s := view m (view l s); set b s := set l (set m b (view l s)) s |}.
Definition only {S A} (l : lens S A) : traversal S A :=
  {| parts s := [view l s]; over f s := set l (f (view l s)) s |}.
Definition through {S A B} (t : traversal S A) (u : traversal A B) : traversal S B :=
  {| parts s := flat_map (parts u) (parts t s); over f := over t (over u f) |}.
Definition each {A} : traversal (list A) A := {| parts l := l; over f := map f |}.
Definition such_that {A} (p : A -> bool) : traversal A A :=
  {| parts a := if p a then [a] else []; over f a := if p a then f a else a |}.
Definition sum_of {S} (t : traversal S Z) (s : S) : Z := fold_left Z.add (parts t s) 0.

Infix "@" := compose (at level 40, left associativity).
Infix ">>" := through (at level 45, right associativity).

Record contract := { _salary : Z; _grade : Z }.
Record account := { _paid : Z; _leave : Z }.
Record employee := { _number : Z; _contract : contract; _account : account }.
Record department := { _budget : Z; _staff : list employee }.
Record company := { _reserve : Z; _departments : list department }.

Definition salary := {| view := _salary; set x c := Build_contract x (_grade c) |}.
Definition grade := {| view := _grade; set x c := Build_contract (_salary c) x |}.
Definition paid := {| view := _paid; set x a := Build_account x (_leave a) |}.
Definition leave := {| view := _leave; set x a := Build_account (_paid a) x |}.
Definition terms := {| view := _contract; set x e := Build_employee (_number e) x (_account e) |}.
Definition books := {| view := _account; set x e := Build_employee (_number e) (_contract e) x |}.
Definition budget := {| view := _budget; set x d := Build_department x (_staff d) |}.
Definition staff := {| view := _staff; set x d := Build_department (_budget d) x |}.
Definition reserve := {| view := _reserve; set x c := Build_company x (_departments c) |}.
Definition departments := {| view := _departments; set x c := Build_company (_reserve c) x |}.

Definition everyone : traversal company employee := only departments >> each >> only staff >> each.

Definition pay (e : employee) : employee :=
  over (only (books @ paid)) (Z.add (view (terms @ salary) e)) e.

Definition charge (d : department) : department :=
  set budget (view budget d + 30000 - sum_of (only staff >> each >> only (terms @ salary)) d) d.

Definition promote (e : employee) : employee :=
  let g := (view (terms @ grade) e + 1) mod 7 in
  set (terms @ salary) (2000 + 300 * g + _number e) (set (terms @ grade) g e).

Definition month (m : Z) (c : company) : company :=
  let c := over everyone pay c in
  let c := over (only departments >> each) charge c in
  let c := over (everyone >> only (books @ leave)) (fun days => (days + 2) mod 31) c in
  let c := over (everyone >> such_that (fun e => (_number e + m) mod 12 =? 0)) promote c in
  let owed := sum_of (everyone >> such_that (fun e => 3 <? view (terms @ grade) e)
                               >> only (books @ leave)) c in
  over (only reserve) (Z.add owed) c.

Definition hire (number : Z) : employee :=
  Build_employee number (Build_contract (2000 + number) (number mod 7)) (Build_account 0 0).

Definition founded : company :=
  Build_company 0
    (map (fun d => Build_department 0 (map (fun i => hire (Z.of_nat (10 * d + i))) (seq 0 10)))
         (seq 0 5)).

Fixpoint months (n : nat) (m : Z) (c : company) : company :=
  match n with O => c | S n => months n (m + 1) (month m c) end.

Definition run (n : Z) : list Z :=
  let c := months (Z.to_nat n) 0 founded in
  view reserve c :: sum_of (everyone >> only (books @ paid)) c
    :: parts (only departments >> each >> only budget) c.
