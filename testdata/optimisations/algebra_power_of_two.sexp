; Division by a power of two is a shift or a mask.
; arguments: [-1003]
; answer: -126 + 5
; fact: Count('div') + Count('rem') == 0
(declare run (-> %Z %Z))
(define run (lambda (z) (%Z.add (%Z.div z 8) (%Z.modulo z 16))))
