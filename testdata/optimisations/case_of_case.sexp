; A match moves to where its subject is made, so no option is built.
; arguments: [1000]
; answer: lists:sum([X * X + X || X <- lists:seq(1, 499) ++ lists:seq(701, 1000)])
; fact: Words < 100 andalso Count('Some') + Count('None') == 0
(define keep (lambda (n)
  (match (%Nat.ltb n 500) ((%true) `(Some ,n)) ((%false) (match (%Nat.ltb 700 n) ((%true) `(Some ,n)) ((%false) `(None)))))))
(define loop (lambdas (n a)
  (match n
    ((%O) a)
    ((%S m) (match (keep n) ((Some x) (loop m (%Nat.add a (%Nat.add x (%Nat.mul x x))))) ((None) (loop m a)))))))
(declare run (-> %nat %nat))
(define run (lambda (n) (loop n 0)))
