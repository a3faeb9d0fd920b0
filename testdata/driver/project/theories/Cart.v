Require List.
From Shop Require Import Price.
Definition cart (l : list nat) := List.fold_right (fun n sum => price n + sum) 0 l.
