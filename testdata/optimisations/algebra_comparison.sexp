; A three-way comparison of which two outcomes go alike is one test.
; arguments: [3, 3]
; answer: 1
; fact: Count('Lt') + Count('Eq') + Count('Gt') + Count(is_eq_exact) + Count(is_ne_exact) == 0
(inductive %comparison () (%Eq) (%Lt) (%Gt))
(declare run (-> %Z %Z %Z))
(define run (lambdas (a b) (match (%Z.compare a b) ((%Lt) 1) ((%Eq) 1) ((%Gt) 2))))
