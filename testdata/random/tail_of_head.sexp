; calls: [{run,[1,2]}].
; The tail of a head, read by patterns alone, which OTP 25's compiler gets wrong without a fence.
(inductive %Z () (%Z0) (%Zpos %positive) (%Zneg %positive))
(inductive %positive () (%xI %positive) (%xO %positive) (%xH))
(inductive list ('a) (Nil) (Cons 'a (list 'a)))
(declare inner_tail (-> (list (list %Z)) (list %Z)))
(define inner_tail (lambda (rows)
  (match rows ((Nil) `(Nil)) ((Cons row _) (match row ((Nil) `(Nil)) ((Cons _ rest) rest))))))
(declare run (-> %Z %Z (list %Z)))
(define run (lambdas (a b) (inner_tail `(Cons ,`(Cons ,a ,`(Cons ,b ,`(Nil))) ,`(Nil)))))
