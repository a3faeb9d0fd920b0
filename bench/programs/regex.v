(* Classifies the words of generated lines with Brzozowski derivatives, on the library's strings. *)
(* inputs: 0 3 50 *)
(* size: 60000 *)
Require Import ZArith Bool List Ascii String.
Import ListNotations.
Open Scope string_scope.

Inductive regex :=
| Void | Empty | Range (low high : ascii)
| Alt (a b : regex) | Cat (a b : regex) | Star (a : regex).

Definition regex_eq_dec (a b : regex) : {a = b} + {a <> b}.
Proof. decide equality; apply ascii_dec. Defined.

Definition alt (a b : regex) : regex :=
  match a, b with
  | Void, r | r, Void => r
  | _, _ => if regex_eq_dec a b then a else Alt a b
  end.

Definition cat (a b : regex) : regex :=
  match a with Void => Void | Empty => b | _ => Cat a b end.

Fixpoint nullable (r : regex) : bool :=
  match r with
  | Void | Range _ _ => false
  | Empty | Star _ => true
  | Alt a b => nullable a || nullable b
  | Cat a b => nullable a && nullable b
  end.

Fixpoint derive (c : ascii) (r : regex) : regex :=
  match r with
  | Void | Empty => Void
  | Range low high => if Ascii.leb low c && Ascii.leb c high then Empty else Void
  | Alt a b => alt (derive c a) (derive c b)
  | Cat a b => let d := cat (derive c a) b in if nullable a then alt d (derive c b) else d
  | Star a => cat (derive c a) r
  end.

Fixpoint matches (r : regex) (s : string) : bool :=
  match s with "" => nullable r | String c rest => matches (derive c r) rest end.

Fixpoint literal (s : string) : regex :=
  match s with "" => Empty | String c rest => Cat (Range c c) (literal rest) end.

Definition plus (r : regex) := Cat r (Star r).
Definition letter := Range "a" "z".
Definition digit := Range "0" "9".
Definition name := Cat letter (Star (Alt letter digit)).

Definition classes : list regex :=
  [name; Cat (plus digit) (Alt Empty (Cat (literal ".") (plus digit)));
   Cat name (Cat (literal "@") (Cat (plus (Cat name (literal "."))) (literal "org")))].

Fixpoint words (s : string) : list string :=
  match s with
  | "" => [""]
  | String " " rest => "" :: words rest
  | String c rest => match words rest with w :: ws => String c w :: ws | [] => [] end
  end.

Definition pieces := ["coq"; "42"; " "; "x7"; "."; " "; "@beam."; "org "; "2024"; " "; "erl"].

Open Scope Z_scope.

Fixpoint line (count : nat) (seed : Z) : string :=
  match count with
  | O => ""
  | S count => nth (Z.to_nat (seed mod 11)) pieces "" ++ line count (seed * 48271 mod 2147483647)
  end.

Definition tally (counts : list Z) (seed : Z) : list Z :=
  let found := words (line 12 seed) in
  map (fun '(r, count) => count + Z.of_nat (List.length (filter (matches r) found)))
      (combine classes counts).

Fixpoint seeds (count : nat) (seed : Z) : list Z :=
  match count with O => [] | S count => seed :: seeds count (seed + 7919) end.

Definition run (n : Z) : list Z := fold_left tally (seeds (Z.to_nat n) 1) [0; 0; 0].
