; A pair that is built only to be taken apart is not built.
; arguments: [1000]
; answer: lists:sum([X * (X - 1) || X <- lists:seq(1, 1000)])
; fact: Words < 100
(define loop (lambdas (n a)
  (match n ((%O) a) ((%S m) (let ((p `(%pair ,n ,m))) (loop m (%Nat.add a (%Nat.mul (fst p) (snd p)))))))))
(declare run (-> %nat %nat))
(define run (lambda (n) (loop n 0)))
