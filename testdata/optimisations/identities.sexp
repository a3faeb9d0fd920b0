; A walk that copies a tree gives the tree itself, though it would prune a node that is never built.
; arguments: [1000]
; answer: 1000
; fact: Calls < 5000
(inductive tree () (Leaf) (Node (option %nat) tree))
(define node (lambdas (o t)
  (match o ((Some _) `(Node ,o ,t)) ((None) (match t ((Leaf) `(Leaf)) ((Node _ _) `(Node ,o ,t)))))))
(define keep (lambdas (f t)
  (match t ((Leaf) `(Leaf)) ((Node o r) (node (match o ((Some x) (f x)) ((None) `(None))) (keep f r))))))
(define size (lambda (t) (match t ((Leaf) 0) ((Node _ r) (%Nat.add 1 (size r))))))
(define grow (lambdas (n t)
  (match n ((%O) t) ((%S m) (grow m `(Node ,`(Some ,n) ,(keep (lambda (x) `(Some ,x)) t)))))))
(declare run (-> %nat %nat))
(define run (lambda (n) (size (grow n `(Leaf)))))
