; A call that one branch needs is made only there.
; arguments: [10]
; answer: 0
; fact: Calls < 10
(declare run (-> %nat %nat))
(define run (lambda (n) (let ((x (slow n))) (match n ((%O) x) ((%S _) 0)))))
