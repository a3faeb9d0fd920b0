; The list functions that the VM has built in.

(define %List.app (lambdas (front back) (%++ front back)))
(define %List.length (lambda (list) (%length list)))
(define %List.rev (lambda (list) (|lists:reverse/1| list)))
(define %List.rev_append (lambdas (front back) (|lists:reverse/2| front back)))
