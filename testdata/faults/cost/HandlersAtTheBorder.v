(* Lists, trees and maps of functions that run a Process or take a proof cross in constant time, and their functions still work on both sides. *)
(* build: coq2beam -m m HandlersAtTheBorder.v add keep tell first halves halve queue drain register call none *)
(* check: Linear = fun(Add, Empty) -> Fill = fun(N) -> fun() -> lists:foldl(Add, Empty, lists:seq(1, N)) end end, true = Work(Fill(2000)) < 6 * Work(Fill(500)), (Fill(3))() end, [H3, _, _] = Hs = Linear(fun m:add/2, []), 13 = H3(10), Own = m:keep(fun(X) -> 2 * X end, Hs), [20, 13, 12, 11] = m:tell(Own, 10), {_, Back} = m:first(Own), 8 = Back(4), {_, _, F3, _} = Tree = Linear(fun m:halves/2, 'Leaf'), 7 = F3(8), 7 = m:halve(Tree, 7), [J3, _, _] = Jobs = Linear(fun m:queue/2, []), 3 = J3(), 106 = m:drain([fun() -> 100 end | Jobs]), #{2 := R2} = Table = Linear(fun m:register/2, m:none()), 10 = R2(5, 0), 16 = m:call(Table, 3, 5), 0 = m:call(Table, 4, 5) *)
From Erlang Require Import Process Map.
Require Import List Arith NArith. Import ListNotations.

Definition handler := nat -> Process nat.
Definition plus (k n : nat) : Process nat := _ <- sleep 0 ;; ret (k + n).
Definition add (k : nat) (hs : list handler) := plus k :: hs.
Definition keep (h : handler) (hs : list handler) := [h] ++ hs.
Definition first (hs : list handler) := hd_error hs.
Fixpoint each {A B} (f : A -> Process B) (l : list A) : Process (list B) :=
  match l with [] => ret [] | x :: r => y <- f x ;; ys <- each f r ;; ret (y :: ys) end.
Definition tell (hs : list handler) (n : nat) := each (fun h => h n) hs.

Inductive tree := Leaf | Node (l : tree) (f : forall n, n > 0 -> nat) (r : tree).
Definition halves (k : nat) (t : tree) := Node t (fun n _ => n / 2 + k) Leaf.
Definition halve (t : tree) (n : nat) := match t with Leaf => 0 | Node _ f _ => f (S n) (Nat.lt_0_succ n) end.

Definition queue (k : nat) (jobs : list (Process N)) := ret (N.of_nat k) :: jobs.
Definition drain (jobs : list (Process N)) := ns <- each (fun job => job) jobs ;; ret (fold_left N.add ns 0%N).

Definition table := Map.t nat (nat -> nat -> Process nat).
Definition none : table := Map.empty.
Definition register (k : nat) (t : table) : table := Map.add k (fun a b => plus (k * a) b) t.
Definition call (t : table) (k a : nat) := match Map.find k t with Some f => f a 1 | None => ret 0 end.
