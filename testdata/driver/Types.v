(* Types of which a dump tells too little. A colist and a list look the same there. *)
Require Import Extraction.

CoInductive colist := conil | cocons (head : nat) (tail : colist).
CoFixpoint from (n : nat) : colist := cocons n (from (S n)).
Fixpoint take (n : nat) (s : colist) : list nat :=
  match n, s with S n, cocons x s => cons x (take n s) | _, _ => nil end.
Definition naturals n := take n (from 0).

CoInductive tagged := stop | more (n : nat) (rest : tagged).
Extract Inductive tagged => "renamed" ["stop" "more"].
CoFixpoint repeat (n : nat) : tagged := more n (repeat n).
Definition second n := match repeat n with more _ (more m _) => m | _ => 0 end.

Module Type Counter. Parameter third : nat -> nat. End Counter.
Module Sealed : Counter.
  CoInductive hidden := finished | next (n : nat) (rest : hidden).
  CoFixpoint count (n : nat) : hidden := next n (count (S n)).
  Definition third n := match count n with next _ (next _ (next m _)) => m | _ => 0 end.
End Sealed.

Record range (A : Type) := { low : nat; ordered : low <= low; high : nat; width := high - low; label : A }.
Definition point (n : nat) : range bool := {| low := n; ordered := le_n n; high := n; label := true |}.

Inductive rose := { fst : nat; children : list rose }.
Definition leaf n := {| fst := n; children := nil |}.
