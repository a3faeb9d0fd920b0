(* Insertion sort on integers, proved to return a sorted permutation of its input.
   `make demo` turns this file into an Erlang module and calls sort:sort([3, -1, 2]). *)
Require Import ZArith List Sorted Permutation Lia.
Import ListNotations.
Open Scope Z_scope.

Fixpoint insert (x : Z) (l : list Z) : list Z :=
  match l with
  | [] => [x]
  | y :: rest => if x <=? y then x :: l else y :: insert x rest
  end.

Definition sort (l : list Z) : list Z := fold_right insert [] l.

Lemma insert_permutes x l : Permutation (x :: l) (insert x l).
Proof.
  induction l as [| y rest IH]; simpl; [| destruct (x <=? y)]; auto.
  now rewrite perm_swap, IH.
Qed.

Lemma insert_sorted x l : Sorted Z.le l -> Sorted Z.le (insert x l).
Proof.
  induction 1 as [| y rest sorted IH first]; simpl; [auto |].
  destruct (Z.leb_spec x y); constructor; auto.
  destruct first as [| z]; simpl; [| destruct (x <=? z)]; constructor; lia.
Qed.

Theorem sort_correct l : Sorted Z.le (sort l) /\ Permutation l (sort l).
Proof.
  induction l as [| x l [sorted permuted]]; simpl; split; auto using insert_sorted.
  now rewrite <- insert_permutes, <- permuted.
Qed.
