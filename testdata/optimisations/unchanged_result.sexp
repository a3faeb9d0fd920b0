; A state that is only read is not handed back.
; arguments: [3, lists:seq(1, 1000)]
; answer: 3 * 500500 + 3
; fact: Words < 100
(define weigh (lambdas (l s)
  (match l
    ((%nil) `(%pair ,0 ,s))
    ((%cons x r) (match (weigh r s) ((%pair a t) `(%pair ,(%Nat.add a (%Nat.mul x t)) ,t)))))))
(declare run (-> %nat (%list %nat) %nat))
(define run (lambdas (s l) (match (weigh l s) ((%pair a t) (%Nat.add a t)))))
