; A user's own quadratic reversal is the VM's.
; arguments: [lists:seq(1, 300)]
; answer: lists:seq(300, 1, -1)
; fact: Words < 1000
(define backwards (lambda (l) (match l ((%nil) `(%nil)) ((%cons x r) (%List.app (backwards r) `(%cons ,x ,`(%nil)))))))
(declare run (-> (%list %nat) (%list %nat)))
(define run (lambda (l) (backwards l)))
