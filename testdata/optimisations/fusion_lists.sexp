; A pipeline over lists builds none.
; arguments: [1000]
; answer: lists:sum([X * X || X <- lists:seq(1, 1000)])
; fact: Words < 100
(declare run (-> %nat %nat))
(define run (lambda (n) (sum (map (lambda (x) (%Nat.mul x x)) (countdown n)))))
