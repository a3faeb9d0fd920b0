; A record that a loop rebuilds in each round becomes its parameters.
; arguments: [1000]
; answer: 500500 + 1000
; fact: Words < 100
(inductive totals () (Totals %nat %nat))
(define loop (lambdas (n t)
  (match t ((Totals all count)
    (match n ((%O) (%Nat.add all count)) ((%S m) (loop m `(Totals ,(%Nat.add all n) ,`(%S ,count)))))))))
(declare run (-> %nat %nat))
(define run (lambda (n) (loop n `(Totals ,0 ,0))))
