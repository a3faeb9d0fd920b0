; Branches that each make a pair for the same sequel pass on its parts.
; arguments: [1000]
; answer: lists:sum([X + 20 * (X - 1) || X <- lists:seq(1, 499)] ++ [X - 1 + 20 * X || X <- lists:seq(701, 1000)])
; fact: Words < 100
(define choose (lambdas (n m)
  (match (%Nat.ltb n 500)
    ((%true) `(Some ,`(%pair ,n ,m)))
    ((%false) (match (%Nat.ltb 700 n) ((%true) `(Some ,`(%pair ,m ,n))) ((%false) `(None)))))))
(define weigh (lambda (p)
  (let* ((x (fst p)) (y (snd p))
    (x (%Nat.add x y)) (x (%Nat.add x y)) (x (%Nat.add x y)) (x (%Nat.add x y)) (x (%Nat.add x y))
    (x (%Nat.add x y)) (x (%Nat.add x y)) (x (%Nat.add x y)) (x (%Nat.add x y)) (x (%Nat.add x y))
    (x (%Nat.add x y)) (x (%Nat.add x y)) (x (%Nat.add x y)) (x (%Nat.add x y)) (x (%Nat.add x y))
    (x (%Nat.add x y)) (x (%Nat.add x y)) (x (%Nat.add x y)) (x (%Nat.add x y)) (x (%Nat.add x y)))
    x)))
(define loop (lambdas (n a)
  (match n ((%O) a) ((%S m) (match (choose n m) ((None) (loop m a)) ((Some p) (loop m (%Nat.add a (weigh p)))))))))
(declare run (-> %nat %nat))
(define run (lambda (n) (loop n 0)))
