; A recursion on a small literal is written out.
; arguments: [lists:seq(1, 9)]
; answer: [4, 5, 6, 7, 8, 9]
; fact: Calls < 4
(define skip (lambdas (n l) (match n ((%O) l) ((%S m) (match l ((%nil) l) ((%cons _ r) (skip m r)))))))
(declare run (-> (%list %nat) (%list %nat)))
(define run (lambda (l) (skip 3 l)))
