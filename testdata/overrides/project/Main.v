(* An extraction file for OCaml, with a little of all that such files do. *)
Require Import List ZArith Library.
Require Import ExtrOcamlBasic ExtrOcamlNatInt.

Module Type WRITER.
  Parameter t : Type.
  Parameter of_list : list nat -> t.
  Parameter size : t -> nat.
End WRITER.
Module Writer : WRITER.
  Definition t := list nat.
  Definition of_list (l : list nat) : t := l ++ l.
  Definition size (w : t) := weigh w.
End Writer.
Extract Constant Writer.t => "Runtime.writer".
Extract Constant Writer.of_list => "Runtime.of_list".
Extract Inlined Constant Writer.size => "Runtime.size".

Extract Inlined Constant weigh => "(fun l -> 2 * List.length l)".
Extract Inlined Constant length => "List.length".
Extract Inlined Constant negb => "not".
Extract Inlined Constant fin => int.
Extract Inlined Constant all_fin => "(fun (n:int) -> Obj.magic (List.init n succ))".
Extract Constant tripled => "(fun n -> 3 * n)".
Extract Inlined Constant either => "(||)".
Extract Inductive operation => "Shim.operation" ["Shim.Append" "Shim.Delete"].

Extraction Implicit drain [fuel].
Extraction Implicit pour [fuel].
Extract Constant drain => "(fun n -> n)".
Unset Extraction SafeImplicits.

(* The text of this directive is the name of a definition here. *)
Extract Inlined Constant slow => "fast".
Definition fast (n : nat) := n + 100.

Definition none := 0.
Extract Inlined Constant none => "0".

Fixpoint search (goal : nat -> bool) depth :=
  match depth with 0 => false | S d => either (goal d) (either (search goal d) (search goal d)) end.

Definition run n :=
  (Writer.size (Writer.of_list (seq 0 n)), length (all_fin n), slow n, fast n, through n, none,
   negb true, Append n, tripled n, drain n 1).
