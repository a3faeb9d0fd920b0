; A user's own addition takes one step.
; arguments: [10000, 5]
; answer: 10005
; fact: Calls < 10
(define plus (lambdas (x y) (match x ((%O) y) ((%S z) `(%S ,(plus z y))))))
(declare run (-> %nat %nat %nat))
(define run (lambdas (a b) (plus a b)))
