; The module that tests/suites/load.sh puts under load. `computed` tells the test of each computation,
; and is given the number in `version`, which the suite edits to make a changed module.

(inductive %nat () (%O) (%S %nat))
(inductive tree () (Leaf %nat) (Node tree tree))
(inductive pair ('a 'b) (Pair 'a 'b))
(inductive stream () (Next %nat stream))
(lazy stream)
(declare |scenarios:computed| (-> %nat %nat))
(define |scenarios:computed| (error "AXIOM TO BE REALIZED"))

(define version 1)

(declare constant %nat)
(define constant (|scenarios:computed| version))

(declare reader (pair (-> %nat %nat) %nat))
(define reader `(Pair ,(lambda (x) (%Nat.add x constant)) ,0))

(declare dependent (pair %nat %nat))
(define dependent `(Pair ,constant ,(|scenarios:computed| constant)))

(declare closures (pair (-> %nat %nat) stream))
(define closures (let ((n (|scenarios:computed| version))) `(Pair ,(lambda (x) (%Nat.add x n)) ,(from n))))

(declare use_closures (-> %nat %nat))
(define use_closures (lambda (x) (match closures ((Pair f s) (f (nth x s))))))

(declare perfect (-> %nat tree tree))
(define perfect (lambdas (n t) (match n ((%O) t) ((%S m) (perfect m `(Node ,t ,t))))))

(declare shared tree)
(define shared (perfect 60 `(Leaf ,(|scenarios:computed| version))))

; Much sharing on the heap, with an earlier constant at the bottom.
(declare shared_over_stored tree)
(define shared_over_stored (perfect 59 `(Node ,tower0 ,`(Leaf ,(|scenarios:computed| version)))))

; The same tower of constants, held through a closure.
(declare captured (pair (-> %nat tree) %nat))
(define captured (let ((t tower60)) `(Pair ,(lambda (n) (perfect n t)) ,(|scenarios:computed| version))))

; The suite adds tower1 to tower60, each a Node of the one before, twice.
(declare tower0 tree)
(define tower0 `(Leaf ,(|scenarios:computed| version)))

(declare from (-> %nat stream))
(define from (lambda (n) `(Next ,n ,(from `(%S ,n)))))

(declare zip_with (-> (-> %nat %nat %nat) stream stream stream))
(define zip_with (lambdas (f s t)
  (match s ((Next x r) (match t ((Next y q) `(Next ,(f x y) ,(zip_with f r q))))))))

(declare ones stream)
(define ones `(Next ,1 ,ones))

(declare odds stream)
(define odds (zip_with %Nat.add ones (zip_with %Nat.add (from 0) (from 0))))

(declare nth (-> %nat stream %nat))
(define nth (lambdas (n s) (match s ((Next x r) (match n ((%O) x) ((%S m) (nth m r)))))))

(declare nth_odd (-> %nat %nat))
(define nth_odd (lambda (n) (nth n odds)))
