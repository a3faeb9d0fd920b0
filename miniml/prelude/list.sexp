; The list functions that the VM has built in.

(define %List.app (lambdas (front back) (%++ front back)))
(define %List.length (lambda (list) (%length list)))
(define %List.rev (lambda (list) (%reverse list)))
(define %List.rev_append (lambdas (front back) (%reverse_onto front back)))
