(* Roots that need the inputs of Texts.v. A false directive shows only on valid text. *)
From Coq Require Import Ascii Extraction String.
From Coq Require Vector.

Definition add (a b : nat) := a + b.
Extract Constant add => "erlang:min(%0, 1)".
Definition add_up (a b : nat) := match a with 1 => S (add b 0) | _ => a + b end.

Fixpoint term (fuel : nat) (text : string) : option (nat * string) :=
  match fuel, text with
  | _, String "1" rest => Some (1, rest)
  | S less, String "(" rest =>
      match term less rest with
      | Some (a, String "+" rest) =>
          match term less rest with Some (b, String ")" rest) => Some (add_up a b, rest) | _ => None end
      | _ => None
      end
  | _, _ => None
  end.
Definition sum (text : string) := option_map fst (term (length text) text).

Definition largest {n} (v : Vector.t nat n) := Vector.fold_left max 0 v.
Definition twice {A} (f : A -> A -> A) (x : A) (_ : exists y, y = x) := f x x.
