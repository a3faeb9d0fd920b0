; A result in an error monad over a state monad is one list cell.
; arguments: [1000]
; answer: 500500 + 1000
; fact: Words < 2100
(inductive result () (Error %nat) (Ok %nat))
(define walk (lambdas (n s)
  (match n
    ((%O) (match (%Nat.eqb s 7) ((%true) `(%pair ,`(Error ,s) ,s)) ((%false) `(%pair ,`(Ok ,0) ,s))))
    ((%S m) (match (walk m (%Nat.add s 1))
      ((%pair r t) (match r ((Error e) `(%pair ,`(Error ,e) ,t)) ((Ok x) `(%pair ,`(Ok ,(%Nat.add x n)) ,(%Nat.max t n))))))))))
(declare run (-> %nat %nat))
(define run (lambda (n) (match (walk n 0) ((%pair r s) (match r ((Error e) e) ((Ok x) (%Nat.add x s)))))))
