; A recursive test of structural equality is the VM's.
; arguments: [1000]
; answer: true
; fact: Calls < 2500
(define same (lambdas (a b)
  (match a
    ((%nil) (match b ((%nil) `(%true)) (_ `(%false))))
    ((%cons x r) (match b
      ((%cons y s) (match (%Nat.eqb x y) ((%true) (same r s)) ((%false) `(%false))))
      (_ `(%false)))))))
(define all_same (lambdas (k a b)
  (match k ((%O) `(%true)) ((%S j) (match (same (%List.rev a) b) ((%true) (all_same j a b)) ((%false) `(%false)))))))
(declare run (-> %nat %bool))
(define run (lambda (n) (let ((a (countdown n))) (all_same 100 a (%List.rev a)))))
