(* Breaks paragraphs into lines and justifies them, on the library's strings and nat. *)
(* inputs: 0 1 4 *)
(* size: 2000 *)
(* group: untuned *)
Require Import ZArith Arith Bool List String Ascii.
Import ListNotations.
Open Scope string_scope. Open Scope nat_scope.

Fixpoint split (s : string) : string * list string :=
  match s with
  | "" => ("", [])
  | String c rest =>
      let (w, ws) := split rest in
      if ascii_dec c " " then ("", w :: ws) else (String c w, ws)
  end.

Definition words (s : string) : list string :=
  let (w, ws) := split s in filter (fun w => negb (String.eqb w "")) (w :: ws).

Definition upper (c : ascii) : ascii :=
  let k := nat_of_ascii c in
  if (97 <=? k) && (k <=? 122) then ascii_of_nat (k - 32) else c.

Definition capitalise (w : string) : string :=
  match w with "" => "" | String c rest => String (upper c) rest end.

Fixpoint fill (width used : nat) (line ws : list string) : list (list string) :=
  match ws with
  | [] => [rev line]
  | w :: rest =>
      if used + length w <=? width then fill width (used + length w + 1) (w :: line) rest
      else rev line :: fill width (length w + 1) [w] rest
  end.

Fixpoint spaces (k : nat) : string := match k with 0 => "" | S k' => String " " (spaces k') end.

Fixpoint spread (room : nat) (ws : list string) : string :=
  match ws with
  | [] => ""
  | [w] => w
  | w :: rest => let gap := room / List.length rest in w ++ spaces gap ++ spread (room - gap) rest
  end.

Fixpoint layout (width : nat) (lines : list (list string)) : list string :=
  match lines with
  | [] => []
  | [last] => [concat " " last]
  | line :: rest => spread (width - list_sum (map length line)) line :: layout width rest
  end.

Definition vocabulary :=
  ["the "; "harbour "; "was  "; "quiet "; "and "; "a "; "fisherman "; "mended "; "nets, "; "slowly "; "outside "].

Open Scope Z_scope.

Definition next (seed : Z) : Z := seed * 48271 mod 2147483647.
Definition mix (h x : Z) : Z := (h * 31 + x) mod 1000003.

Fixpoint prose (count : nat) (seed : Z) : string :=
  match count with
  | O => ""
  | S c => nth (Z.to_nat (seed mod 11)) vocabulary "" ++ prose c (next seed)
  end.

Fixpoint digest (h : Z) (s : string) : Z :=
  match s with "" => h | String c rest => digest (mix h (Z.of_nat (nat_of_ascii c))) rest end.

Definition run (n : Z) : list Z :=
  [Z.iter n (fun h =>
     let width := Z.to_nat (30 + h mod 40) in
     let ws := map capitalise (words (prose 150 (next (h + 1)))) in
     fold_left digest (layout width (fill width 0 [] ws)) h) n].
