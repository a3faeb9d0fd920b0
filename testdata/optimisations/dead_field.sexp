; A field that nothing reads is neither computed nor stored.
; arguments: [1000]
; answer: 500500 + 1000
; fact: Count('*') == 0 andalso Words < 3100
(inductive chain () (End) (Link %nat %nat chain))
(define build (lambda (n) (match n ((%O) `(End)) ((%S m) `(Link ,n ,(%Nat.mul n n) ,(build m))))))
(define total (lambda (c) (match c ((End) 0) ((Link x _ r) (%Nat.add x (total r))))))
(define links (lambda (c) (match c ((End) 0) ((Link _ _ r) `(%S ,(links r))))))
(declare run (-> %nat %nat))
(define run (lambda (n) (let ((c (build n))) (%Nat.add (total c) (links c)))))
