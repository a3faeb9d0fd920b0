; Constants that are added in turn are added once.
; arguments: [10]
; answer: 13
; fact: Count('+') + Count('-') == 1
(declare run (-> %Z %Z))
(define run (lambda (z) (%Z.sub (%Z.add (%Z.add 3 z) 4) 4)))
