(* Edits an outline through a zipper on rose trees, with moves in the option monad and an undo list. *)
(* inputs: 0 1 5 *)
(* size: 3100 *)
(* group: untuned *)
Require Import ZArith List.
Import ListNotations.
Open Scope Z_scope.

Inductive tree (A : Type) := Node (label : A) (children : list (tree A)).
Arguments Node {A}.

Record crumb A := Crumb { parent : A; before : list (tree A); after : list (tree A) }.
Arguments Crumb {A}.
Definition zipper A := (tree A * list (crumb A))%type.

Section Moves.
  Context {A : Type}.
  Definition move := zipper A -> option (zipper A).

  Definition andthen (f g : move) : move := fun z => match f z with Some z' => g z' | None => None end.
  Definition orelse (f g : move) : move := fun z => match f z with None => g z | r => r end.

  Definition down : move := fun z =>
    match z with (Node a (c :: cs), path) => Some (c, Crumb a [] cs :: path) | _ => None end.
  Definition up : move := fun z =>
    match z with
    | (t, Crumb a l r :: path) => Some (Node a (rev_append l (t :: r)), path)
    | _ => None
    end.
  Definition forward : move := fun z =>
    match z with (t, Crumb a l (x :: r) :: path) => Some (x, Crumb a (t :: l) r :: path) | _ => None end.
  Definition backward : move := fun z =>
    match z with (t, Crumb a (x :: l) r :: path) => Some (x, Crumb a l (t :: r) :: path) | _ => None end.
  Definition relabel (f : A -> A) : move := fun '(Node a cs, path) => Some (Node (f a) cs, path).
  Definition add_child (x : A) : move := fun '(Node a cs, path) => Some (Node a (Node x [] :: cs), path).
  Definition delete : move := fun z =>
    match z with
    | (Node _ [], Crumb a l r :: path) => Some (Node a (rev_append l r), path)
    | _ => None
    end.
  Definition indent : move := fun z =>
    match z with
    | (t, Crumb a (Node b cs :: l) r :: path) => Some (t, Crumb b (rev cs) [] :: Crumb a l r :: path)
    | _ => None
    end.

  Definition root (z : zipper A) : tree A :=
    fold_left (fun t '(Crumb a l r) => Node a (rev_append l (t :: r))) (snd z) (fst z).
End Moves.

Definition next (seed : Z) : Z := seed * 48271 mod 2147483647.
Definition mix (h x : Z) : Z := (h * 31 + x) mod 1000003.

Definition command (seed : Z) : @move Z :=
  match seed mod 10 with
  | 0 | 1 => add_child (seed mod 97)
  | 2 => andthen down (orelse forward (relabel Z.succ))
  | 3 => down
  | 4 => orelse forward (andthen up forward)
  | 5 => orelse backward up
  | 6 => up
  | 7 => relabel (fun x => (x * 3 + 1) mod 97)
  | 8 => delete
  | _ => indent
  end.

Fixpoint session (count : nat) (seed : Z) (z : zipper Z) (history : list (zipper Z)) : zipper Z :=
  match count with
  | O => z
  | S c =>
      if seed mod 13 =? 0 then
        match history with
        | old :: older => session c (next seed) old older
        | [] => session c (next seed) z []
        end
      else match command seed z with
           | Some z' => session c (next seed) z' (z :: history)
           | None => session c (next seed) z history
           end
  end.

Fixpoint digest (h : Z) (t : tree Z) : Z :=
  let 'Node a cs := t in mix (fold_left digest cs (mix h a)) 1.

Definition run (n : Z) : list Z :=
  [Z.iter n (fun h => digest h (root (session 500 (next (h + 1)) (Node 0 [], []) []))) n].
