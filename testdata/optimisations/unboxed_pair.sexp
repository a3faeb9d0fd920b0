; A recursive function returns Some (a, b) in two words.
; arguments: [lists:seq(1, 1000)]
; answer: 500500 + 1000
; fact: Words < 2100
(define measure (lambda (l)
  (match l
    ((%nil) `(Some ,`(%pair ,0 ,0)))
    ((%cons x r) (match (measure r)
      ((None) `(None))
      ((Some p) (match p ((%pair s n)
        (match x ((%O) `(None)) ((%S _) `(Some ,`(%pair ,(%Nat.add x s) ,`(%S ,n)))))))))))))
(declare run (-> (%list %nat) %nat))
(define run (lambda (l) (match (measure l) ((None) 0) ((Some p) (%Nat.add (fst p) (snd p))))))
