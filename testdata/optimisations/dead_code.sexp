; A call whose result nothing uses is not made.
; arguments: [10]
; answer: 10
; fact: Calls < 10
(declare run (-> %nat %nat))
(define run (lambda (n) (fst `(%pair ,n ,(slow n)))))
