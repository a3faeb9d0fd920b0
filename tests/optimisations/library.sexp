; What the programs in testdata/optimisations may use.

(inductive %bool () (%true) (%false))
(inductive %prod ('a 'b) (%pair 'a 'b))
(inductive %nat () (%O) (%S %nat))
(inductive %positive () (%xI %positive) (%xO %positive) (%xH))
(inductive %Z () (%Z0) (%Zpos %positive) (%Zneg %positive))
(inductive %list ('a) (%nil) (%cons 'a (%list 'a)))
(inductive option ('a) (Some 'a) (None))

(define fst (lambda (p) (match p ((%pair x _) x))))
(define snd (lambda (p) (match p ((%pair _ y) y))))
(define countdown (lambda (n) (match n ((%O) `(%nil)) ((%S m) `(%cons ,n ,(countdown m))))))
(define sum (lambda (l) (match l ((%nil) 0) ((%cons x r) (%Nat.add x (sum r))))))
(define map (lambdas (f l) (match l ((%nil) `(%nil)) ((%cons x r) `(%cons ,(f x) ,(map f r))))))
(define fold (lambdas (f l a) (match l ((%nil) a) ((%cons x r) (fold f r (f a x))))))
(define slow (lambda (n) (match n ((%O) 1) ((%S m) (%Nat.add (slow m) (slow (%Nat.div2 m)))))))
