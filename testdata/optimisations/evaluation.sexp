; A closed call is evaluated at compile time.
; arguments: [1]
; answer: 1 + 40 * 41 div 2
; fact: Calls < 5
(declare run (-> %nat %nat))
(define run (lambda (n) (%Nat.add n (sum (countdown 40)))))
