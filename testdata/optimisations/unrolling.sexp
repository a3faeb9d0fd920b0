; A small loop takes several steps for each call.
; arguments: [lists:seq(1, 1000)]
; answer: 500500
; fact: Calls < 600
(declare run (-> (%list %nat) %nat))
(define run (lambda (l) (sum l)))
