; A test that an earlier one implies is not made.
; arguments: [3]
; answer: 3
; fact: Count(unreachable) == 0
(define small (lambda (z) (match (%Z.ltb z 100) ((%true) z) ((%false) (#cast (#atom "unreachable"))))))
(declare run (-> %Z %Z))
(define run (lambda (z) (match (%Z.ltb z 10) ((%true) (small z)) ((%false) 0))))
