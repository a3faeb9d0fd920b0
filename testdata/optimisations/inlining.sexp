; Small functions cost no call.
; arguments: [1000]
; answer: lists:sum([X * X + (X + 1) * (X + 1) || X <- lists:seq(1, 1000)])
; fact: Calls < 1100
(define square (lambda (x) (%Nat.mul x x)))
(define next (lambda (x) `(%S ,x)))
(define loop (lambdas (n a)
  (match n ((%O) a) ((%S m) (loop m (%Nat.add a (%Nat.add (square n) (square (next n)))))))))
(declare run (-> %nat %nat))
(define run (lambda (n) (loop n 0)))
