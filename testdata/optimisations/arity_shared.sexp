; A function that returns a lambda at once makes no chain of closures, even for several calls.
; arguments: [1000, [1, 2]]
; answer: 2 * 500500 + 3
; fact: Words < 100
(define count (lambda (n)
  (match n ((%O) (lambda (s) s)) ((%S m) (let ((rest (count m))) (lambda (s) (rest (%Nat.add s n))))))))
(declare run (-> %nat (%list %nat) %nat))
(define run (lambdas (n l) (sum (map (count n) l))))
