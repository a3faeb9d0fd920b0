; What Coq never writes: values and types that are defined by themselves.
(type loop () loop)
(type wide ('a) (-> 'a (wide 'a)))
(inductive box () (Box loop))
(declare a loop)
(define a b)
(define b a)
(define omega ((lambda (x) (x x)) (lambda (x) (x x))))
(define spin (letrec ((x `(Box ,x))) x))
