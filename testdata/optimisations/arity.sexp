; A function that returns a lambda at once takes its parameter.
; arguments: [1000]
; answer: 500500 + 7
; fact: Words < 100 andalso Closures == 0
(define count (lambda (n)
  (match n ((%O) (lambda (s) s)) ((%S m) (let ((rest (count m))) (lambda (s) (rest (%Nat.add s n))))))))
(declare run (-> %nat %nat))
(define run (lambda (n) (count n 7)))
