(* Pretty-prints programs to string with append and decimal printing, then splits them into tokens. *)
(* inputs: 0 3 10 *)
(* size: 2000 *)
(* group: more *)
Require Import ZArith Arith List Bool Ascii String DecimalString.
Import ListNotations.
Open Scope string_scope.

Class Show A := { show : A -> string }.
#[local] Instance show_nat : Show nat := { show n := NilZero.string_of_uint (Nat.to_uint n) }.
#[local] Instance show_Z : Show Z := { show z := NilZero.string_of_int (Z.to_int z) }.

Inductive expr := Num (z : Z) | Var (x : nat) | Plus (a b : expr) | Times (a b : expr) | Call (f : string) (a b : expr).
Inductive stmt := Assign (x : nat) (e : expr) | Seq (a b : stmt) | If (c : expr) (a b : stmt) | While (c : expr) (b : stmt).

Definition parens (b : bool) (s : string) := if b then "(" ++ s ++ ")" else s.

Fixpoint show_expr (level : nat) (e : expr) : string :=
  match e with
  | Num z => show z
  | Var x => "x" ++ show x
  | Plus a b => parens (1 <? level)%nat (show_expr 1 a ++ " + " ++ show_expr 2 b)
  | Times a b => parens (2 <? level)%nat (show_expr 2 a ++ " * " ++ show_expr 3 b)
  | Call f a b => f ++ "(" ++ concat ", " [show_expr 0 a; show_expr 0 b] ++ ")"
  end.

Definition newline := String (ascii_of_nat 10) "".
Fixpoint indent (n : nat) : string := match n with O => "" | S k => "  " ++ indent k end.
Definition line (n : nat) (s : string) := indent n ++ s ++ newline.

Fixpoint show_stmt (n : nat) (s : stmt) : string :=
  match s with
  | Assign x e => line n (show_expr 0 (Var x) ++ " = " ++ show_expr 0 e ++ ";")
  | Seq a b => show_stmt n a ++ show_stmt n b
  | If c a b => line n ("if " ++ show_expr 0 c ++ " then") ++ show_stmt (S n) a ++
                line n "else" ++ show_stmt (S n) b ++ line n "end"
  | While c b => line n ("while " ++ show_expr 0 c ++ " do") ++ show_stmt (S n) b ++ line n "end"
  end.

Inductive token := Keyword (s : string) | Ident (s : string) | Number (n : nat) | Symbol (c : ascii).

Definition between (lo hi c : ascii) : bool :=
  (nat_of_ascii lo <=? nat_of_ascii c)%nat && (nat_of_ascii c <=? nat_of_ascii hi)%nat.
Definition is_digit := between "0" "9".
Definition is_letter c := between "a" "z" c || between "A" "Z" c.
Definition is_space (c : ascii) := match c with " " | "009" | "010" | "013" => true | _ => false end%char.

Fixpoint span (p : ascii -> bool) (s : string) : string * string :=
  match s with
  | String c r => if p c then let (a, b) := span p r in (String c a, b) else ("", s)
  | "" => ("", "")
  end.

Fixpoint number (s : string) (acc : nat) : nat :=
  match s with "" => acc | String c r => number r (10 * acc + (nat_of_ascii c - nat_of_ascii "0")) end.

Definition keywords := ["if"; "then"; "else"; "while"; "do"; "end"].

Fixpoint lex (fuel : nat) (s : string) : list token :=
  match fuel, s with
  | O, _ | _, "" => []
  | S k, String c r =>
      if is_space c then lex k r
      else if is_digit c then let (d, r') := span is_digit s in Number (number d 0) :: lex k r'
      else if is_letter c then
        let (w, r') := span (fun c => is_letter c || is_digit c) s in
        (if existsb (String.eqb w) keywords then Keyword w else Ident w) :: lex k r'
      else Symbol c :: lex k r
  end.

Open Scope Z_scope.
Definition next (seed : Z) : Z := (seed * 48271) mod 2147483647.

Fixpoint random_expr (depth : nat) (seed : Z) : expr :=
  match depth with
  | O => if Z.even seed then Num (seed mod 3000 - 500) else Var (Z.to_nat (seed mod 120))
  | S d =>
      let a := random_expr d (next seed) in
      let b := random_expr d (next (seed + 1)) in
      match seed mod 5 with 0 | 1 => Plus a b | 2 | 3 => Times a b | _ => Call "max" a b end
  end.

Fixpoint random_stmt (depth : nat) (seed : Z) : stmt :=
  match depth with
  | O => Assign (Z.to_nat (seed mod 120)) (random_expr 3 seed)
  | S d =>
      match seed mod 4 with
      | 0 => If (random_expr 1 seed) (random_stmt d (next seed)) (random_stmt d (next (seed + 1)))
      | 1 => While (random_expr 1 seed) (random_stmt d (next seed))
      | _ => Seq (random_stmt d (next seed)) (random_stmt d (next (seed + 1)))
      end
  end.

Definition weight (t : token) : Z :=
  Z.of_nat match t with
           | Keyword s => 100 * length s | Ident s => length s | Number n => n | Symbol c => nat_of_ascii c
           end%nat.

Fixpoint trials (count : nat) (seed size hash : Z) : list Z :=
  match count with
  | O => [size; hash]
  | S k =>
      let text := show_stmt 0 (random_stmt 5 seed) in
      let n := length text in
      trials k (next (seed + 2)) (size + Z.of_nat n)
             (fold_left (fun h t => (h * 31 + weight t) mod 1000003) (lex n text) hash)
  end.

Definition run (n : Z) : list Z := trials (Z.to_nat n) (next (n + 12345)) 0 0.
