; A recursive function returns Some x as x.
; arguments: [lists:seq(1, 1000)]
; answer: {'Some', 500500}
; fact: Words < 100
(define checked_sum (lambda (l)
  (match l
    ((%nil) `(Some ,0))
    ((%cons x r) (match (checked_sum r)
      ((None) `(None))
      ((Some s) (match x ((%O) `(None)) ((%S _) `(Some ,(%Nat.add x s))))))))))
(declare run (-> (%list %nat) (option %nat)))
(define run (lambda (l) (match (checked_sum l) ((None) `(None)) ((Some s) `(Some ,(%Nat.max s 1))))))
