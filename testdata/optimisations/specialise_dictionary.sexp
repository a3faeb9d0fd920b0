; A loop that is given a known dictionary calls its methods directly.
; arguments: [lists:seq(1, 1000)]
; answer: 500500 + 1000
; fact: Closures == 0
(inductive monoid ('a) (Monoid 'a (-> 'a 'a 'a)))
(define additive `(Monoid ,0 ,%Nat.add))
(define greatest (let ((larger (lambdas (a b) (%Nat.max a b)))) `(Monoid ,0 ,larger)))
(define concat (lambdas (d l)
  (match l ((%nil) (match d ((Monoid zero _) zero))) ((%cons x r) ((match d ((Monoid _ plus) plus)) x (concat d r))))))
(declare run (-> (%list %nat) %nat))
(define run (lambda (l) (%Nat.add (concat additive l) (concat greatest l))))
