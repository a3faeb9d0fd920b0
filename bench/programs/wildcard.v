(* Matches file paths against ignore patterns, in continuation-passing style with captures. *)
(* inputs: 0 3 60 *)
(* size: 28000 *)
(* group: untuned *)
Require Import ZArith List String Ascii Bool.
Import ListNotations.
Open Scope Z_scope.

Inductive glob :=
| Text (s : list ascii)
| OneOf (cs : list ascii)
| Star
| AnyDepth
| Either (a b : glob)
| Then (a b : glob).

(* A continuation takes the rest of the path and the lengths that the wildcards have matched. *)
Definition cont := list ascii -> list Z -> option (list Z).

Fixpoint literal (w s : list ascii) (caps : list Z) (k : cont) : option (list Z) :=
  match w, s with
  | [], _ => k s caps
  | a :: w', b :: s' => if Ascii.eqb a b then literal w' s' caps k else None
  | _, [] => None
  end.

Fixpoint skip (ok : ascii -> bool) (taken : Z) (s : list ascii) (caps : list Z) (k : cont) :=
  match k s (taken :: caps) with
  | Some r => Some r
  | None =>
      match s with
      | c :: s' => if ok c then skip ok (taken + 1) s' caps k else None
      | [] => None
      end
  end.

Fixpoint matcher (g : glob) (k : cont) : cont := fun s caps =>
  match g with
  | Text w => literal w s caps k
  | OneOf cs => match s with c :: s' => if existsb (Ascii.eqb c) cs then k s' caps else None | [] => None end
  | Star => skip (fun c => negb (Ascii.eqb c "/")) 0 s caps k
  | AnyDepth => skip (fun _ => true) 0 s caps k
  | Either a b => match matcher a k s caps with None => matcher b k s caps | r => r end
  | Then a b => matcher a (matcher b k) s caps
  end.

Definition matches (g : glob) (path : list ascii) : option (list Z) :=
  matcher g (fun s caps => match s with [] => Some caps | _ => None end) path [].

Definition text (s : string) := Text (list_ascii_of_string s).
Infix "&" := Then (at level 60, right associativity).

Definition ignored : list glob :=
  [ AnyDepth & text "/" & Star & text "." & Either (text "o") (text "beam");
    text "src/" & Star & text "/" & Star & text ".c";
    AnyDepth & text "test" & AnyDepth & OneOf (list_ascii_of_string "0123456789") & Star;
    Either (text "doc") (text "lib") & AnyDepth & text ".md" ].

Definition next (seed : Z) : Z := seed * 48271 mod 2147483647.
Definition mix (h x : Z) : Z := (h * 31 + x) mod 1000003.

Definition folders := map list_ascii_of_string ["src/"; "lib/"; "test/"; "doc/"; "vendor2/"]%string.
Definition files := map list_ascii_of_string ["main.c"; "util.o"; "notes.md"; "case17.erl"; "app.beam"]%string.

Fixpoint path (depth : nat) (seed : Z) : list ascii :=
  match depth with
  | O => nth (Z.to_nat (seed mod 5)) files []
  | S d => nth (Z.to_nat (seed mod 5)) folders [] ++ path d (seed / 5)
  end.

Definition run (n : Z) : list Z :=
  [snd (Z.iter n (fun '(seed, h) =>
     let p := path (Z.to_nat (1 + seed mod 4)) seed in
     (next seed,
      fold_left (fun h g => match matches g p with Some caps => fold_left mix caps h | None => mix h 99 end)
        ignored h)) (31337, 0))].
