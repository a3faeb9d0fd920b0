; A type that Erlang never sees has no tags.
; arguments: [1000]
; answer: 500500 + 1000
; fact: Count('Link') == 0 andalso Words < 3100
(inductive chain () (End) (Link %nat chain))
(define build (lambda (n) (match n ((%O) `(End)) ((%S m) `(Link ,n ,(build m))))))
(define total (lambda (c) (match c ((End) 0) ((Link x r) (%Nat.add x (total r))))))
(define links (lambda (c) (match c ((End) 0) ((Link _ r) `(%S ,(links r))))))
(declare run (-> %nat %nat))
(define run (lambda (n) (let ((c (build n))) (%Nat.add (total c) (links c)))))
