; A short list in front of another is consed on.
; arguments: [7, [8]]
; answer: [7, 7, 8]
; fact: Count('++') == 0
(define twice (lambda (x) `(%cons ,x ,`(%cons ,x ,`(%nil)))))
(declare run (-> %nat (%list %nat) (%list %nat)))
(define run (lambdas (x l) (%List.app (twice x) l)))
