; The head and the tail of a cell are read by an instruction each.
; arguments: [lists:seq(1, 1000)]
; answer: 500500
; fact: Count(get_list) == 0
(define total (lambdas (l a) (match l ((%nil) a) ((%cons x r) (total r (%Nat.add a x))))))
(declare run (-> (%list %nat) %nat))
(define run (lambda (l) (total l 0)))
