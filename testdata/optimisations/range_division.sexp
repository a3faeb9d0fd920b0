; A remainder is below its divisor, so dividing it again does nothing.
; arguments: [-3]
; answer: 7
; fact: Count('rem') == 1 andalso Count('div') == 0
(declare run (-> %Z %Z))
(define run (lambda (z) (let ((r (%Z.modulo z 10))) (%Z.add (%Z.modulo r 100) (%Z.div r 11)))))
