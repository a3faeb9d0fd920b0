; A program in a free monad runs its handler's code, and builds no tree.
; arguments: [1000]
; answer: 500500
; fact: Words < 100
(inductive event () (Get) (Put %nat))
(inductive free ('a) (Done 'a) (Do event (-> %nat (free 'a))))
(define bind (lambdas (m f) (match m ((Done a) (f a)) ((Do e k) `(Do ,e ,(lambda (x) (bind (k x) f)))))))
(define trigger (lambda (e) `(Do ,e ,(lambda (x) `(Done ,x)))))
(define count (lambda (n)
  (match n
    ((%O) `(Done ,0))
    ((%S m) (bind (count m) (lambda (_) (bind (trigger `(Get)) (lambda (s) (trigger `(Put ,(%Nat.add s n)))))))))))
(define handle (lambdas (m s)
  (match m ((Done _) s) ((Do e k) (match e ((Get) (handle (k s) s)) ((Put t) (handle (k 0) t)))))))
(declare run (-> %nat %nat))
(define run (lambda (n) (handle (count n) 0)))
