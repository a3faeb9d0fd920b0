; A short inner loop ends without a call.
; arguments: [[[X] || X <- lists:seq(1, 1000)]]
; answer: 500500
; fact: Calls < 1100
(define outer (lambdas (ls a) (match ls ((%nil) a) ((%cons l r) (outer r (%Nat.add a (sum l)))))))
(declare run (-> (%list (%list %nat)) %nat))
(define run (lambda (ls) (outer ls 0)))
