; A second match on the same value has only the branch that the first took.
; arguments: [{'Some', 4}]
; answer: 4
; fact: Count(unreachable) == 0
(define get (lambda (o) (match o ((Some x) x) ((None) (#cast (#atom "unreachable"))))))
(define with (lambdas (x f) (f x)))
(declare run (-> (option %nat) %nat))
(define run (lambda (o) (match o ((Some _) (with o get)) ((None) 0))))
