; A loop that is given a known function calls it directly.
; arguments: [3, lists:seq(1, 1000)]
; answer: 3 * 500500 + 1000
; fact: Closures == 0
(declare run (-> %nat (%list %nat) %nat))
(define run (lambdas (k l) (fold (lambdas (a x) (%Nat.add a (%Nat.mul k x))) l (fold (lambdas (a _) `(%S ,a)) l 0))))
