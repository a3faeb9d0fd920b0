(* Evaluates arithmetic formulas with applicative parser combinators over lists of characters. *)
(* inputs: 0 3 50 *)
(* size: 200000 *)
(* group: later *)
Require Import ZArith Bool Ascii String List.
Import ListNotations.
Open Scope Z_scope.

Record parser (A : Type) := Parser { parse : list ascii -> option (A * list ascii) }.
Arguments Parser {A}. Arguments parse {A}.

Definition pure {A} (a : A) : parser A := Parser (fun s => Some (a, s)).
Definition empty {A} : parser A := Parser (fun _ => None).
Definition ap {A B} (p : parser (A -> B)) (q : parser A) : parser B :=
  Parser (fun s => match parse p s with
                   | Some (f, s) => match parse q s with Some (a, s) => Some (f a, s) | None => None end
                   | None => None
                   end).
Definition alt {A} (p q : parser A) : parser A :=
  Parser (fun s => match parse p s with None => parse q s | found => found end).
Definition delay {A} (p : unit -> parser A) : parser A := Parser (fun s => parse (p tt) s).

Infix "<*>" := ap (at level 50, left associativity).
Notation "f <$> p" := (pure f <*> p) (at level 49).
Notation "p <* q" := ((fun a _ => a) <$> p <*> q) (at level 50, left associativity).
Notation "p *> q" := ((fun _ b => b) <$> p <*> q) (at level 50, left associativity).
Infix "<|>" := alt (at level 55, right associativity).

Definition satisfy (test : ascii -> bool) : parser ascii :=
  Parser (fun s => match s with c :: s => if test c then Some (c, s) else None | [] => None end).

Fixpoint repeated {A} (p : parser A) (fuel s : list ascii) : list A * list ascii :=
  match fuel, parse p s with
  | _ :: fuel, Some (a, s) => let (l, s) := repeated p fuel s in (a :: l, s)
  | _, _ => ([], s)
  end.
Definition many {A} (p : parser A) : parser (list A) := Parser (fun s => Some (repeated p s s)).
Definition some {A} (p : parser A) : parser (list A) := cons <$> p <*> many p.

Definition chain {A} (p : parser A) (op : parser (A -> A -> A)) : parser A :=
  (fun a rest => fold_left (fun a '(f, b) => f a b) rest a) <$> p <*> many (pair <$> op <*> p).

Definition token {A} (p : parser A) : parser A := p <* many (satisfy (Ascii.eqb " ")).
Definition symbol (c : ascii) : parser ascii := token (satisfy (Ascii.eqb c)).
Definition code (c : ascii) : Z := Z.of_N (N_of_ascii c).
Definition between (lo hi c : ascii) : bool := (code lo <=? code c) && (code c <=? code hi).

Definition number : parser Z :=
  token ((fun ds => fold_left (fun n d => 10 * n + code d - 48) ds 0) <$> some (satisfy (between "0" "9"))).

Fixpoint formula (depth : nat) (x y : Z) : parser Z :=
  match depth with
  | O => empty
  | S depth =>
      let inner := delay (fun _ => formula depth x y) in
      let atom := number <|> symbol "x" *> pure x <|> symbol "y" *> pure y
                  <|> symbol "(" *> inner <* symbol ")"
                  <|> Z.abs <$> (symbol "|" *> inner <* symbol "|") in
      let factor := Z.opp <$> (symbol "-" *> atom) <|> atom in
      let term := chain factor (symbol "*" *> pure Z.mul <|> symbol "/" *> pure Z.quot) in
      chain term (symbol "+" *> pure Z.add <|> symbol "-" *> pure Z.sub)
  end.

Definition evaluate (text : list ascii) (x y : Z) : option Z :=
  match parse (formula 20 x y) text with Some (z, []) => Some z | _ => None end.

Definition sheet : list (list ascii) :=
  map list_ascii_of_string
    ["12 * x + 345 * y - 6789"; "(x + 1) * (y - 2) / (|x - y| + 3)";
     "((x * x - y * y) / 17 + -x) * (4 - (y / (1 + x)))"; "1000000 / (x + y + 1) - -42 * |3 - x|";
     "x * (y + (x * (y + (x * (y + 1))))) / 1024"; "3 * (x + y"; "1 + 2 + 3 + 4 + 5 * 6 * 7 - x / 8 / 9"]%string.

Fixpoint recalculate (n : nat) (i sum errors : Z) : list Z :=
  match n with
  | O => [sum; errors]
  | S n =>
      match evaluate (nth (Z.to_nat (i mod 7)) sheet []) (i mod 101) (i mod 37) with
      | Some z => recalculate n (i + 1) (sum + z) errors
      | None => recalculate n (i + 1) sum (errors + 1)
      end
  end.

Definition run (n : Z) : list Z := recalculate (Z.to_nat n) 0 0 0.
