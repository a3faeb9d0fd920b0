; The head of a list is computed before its tail, so a frame holds the head and not all that it is computed from.
; arguments: [3, 1, 2, 3, 4, 5, 6, 7]
; answer: [31, 30, 29]
; fact: Count(y) < 12
(declare run (-> %nat %nat %nat %nat %nat %nat %nat %nat (%list %nat)))
(define run (lambdas (n a b c d e f g)
  (match n
    ((%O) `(%nil))
    ((%S k) `(%cons ,(%Nat.add (%Nat.div n a) (%Nat.add a (%Nat.add b (%Nat.add c (%Nat.add d (%Nat.add e (%Nat.add f g))))))) ,(run k a b c d e f g))))))
