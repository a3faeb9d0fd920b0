; An accumulator that nothing reads is not computed.
; arguments: [1000]
; answer: 500500
; fact: Words < 100
(define loop (lambdas (n log a) (match n ((%O) a) ((%S m) (loop m `(%cons ,n ,log) (%Nat.add a n))))))
(declare run (-> %nat %nat))
(define run (lambda (n) (loop n `(%nil) 0)))
