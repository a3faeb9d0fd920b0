; A tree that is built only to be walked is not built.
; arguments: [1000]
; answer: 500500
; fact: Words < 100
(inductive tree () (Leaf) (Node tree %nat tree))
(define range (lambdas (from count)
  (match count
    ((%O) `(Leaf))
    ((%S rest) (let ((half (%Nat.div2 rest)))
      `(Node ,(range from half) ,(%Nat.add from half) ,(range `(%S ,(%Nat.add from half)) (%Nat.sub rest half))))))))
(define total (lambda (t) (match t ((Leaf) 0) ((Node l x r) (%Nat.add (total l) (%Nat.add x (total r)))))))
(declare run (-> %nat %nat))
(define run (lambda (n) (total (range 1 n))))
