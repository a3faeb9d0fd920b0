; A parameter that is always the same constant is not passed.
; arguments: [1000]
; answer: lists:sum([X rem 8 || X <- lists:seq(1, 1000)])
; fact: Arity == 2
(define loop (lambdas (base n a) (match n ((%O) a) ((%S m) (loop base m (%Nat.add a (%Nat.modulo n base)))))))
(declare run (-> %nat %nat))
(define run (lambda (n) (loop 8 n 0)))
