; Two equal calls are one.
; arguments: [16]
; answer: 1 bsl 16
; fact: Calls < 100
(define power (lambda (n) (match n ((%O) 1) ((%S m) (%Nat.add (power m) (power m))))))
(declare run (-> %nat %nat))
(define run (lambda (n) (power n)))
