; Continuations that Erlang never sees are tuples, though a recursion keeps wrapping them.
; arguments: [1000]
; answer: 500500
; fact: Closures == 0
(define total (lambdas (l k)
  (match l ((%nil) (k 0)) ((%cons x r) (total r (lambda (s) (k (%Nat.add x s))))))))
(declare run (-> %nat %nat))
(define run (lambda (n) (total (countdown n) (lambda (s) s))))
