; A state monad is a loop with one more parameter.
; arguments: [1000]
; answer: 500500
; fact: Words < 100 andalso Closures == 0
(define ret (lambda (x) (lambda (s) `(%pair ,x ,s))))
(define bind (lambdas (m k) (lambda (s) (match (m s) ((%pair x t) (k x t))))))
(define add (lambda (n) (lambda (s) `(%pair ,s ,(%Nat.add s n)))))
(define count (lambda (n) (match n ((%O) (ret 0)) ((%S m) (bind (add n) (lambda (_) (count m)))))))
(declare run (-> %nat %nat))
(define run (lambda (n) (snd (count n 0))))
