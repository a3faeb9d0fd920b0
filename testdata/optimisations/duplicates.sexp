; Two functions with the same code become one.
; arguments: [10]
; answer: 14
; fact: Count(func_info) == 8
(define one (lambda (n) (match n ((%O) 0) ((%S m) (%N.lxor (slow m) (one m))))))
(define other (lambda (n) (match n ((%O) 0) ((%S m) (%N.lxor (slow m) (other m))))))
(declare run (-> %nat %nat))
(define run (lambda (n) (%Nat.add 14 (%Nat.sub (one n) (other n)))))
