; Textbook recursions that the VM does in one step. Libraries and users define them anew under their
; own names, where no directive can reach. passes/idioms.c replaces any definition that is the same
; term as an %idiom.NAME, up to names, by %faster.NAME. Its declared type says which operands from
; Erlang are checked.

(define %idiom.add (lambdas (a b) (match a ((%O) b) ((%S p) `(%S ,(%idiom.add p b))))))
(declare %faster.add (-> %nat %nat %nat))
(define %faster.add (lambdas (a b) (%Nat.add a b)))

(define %idiom.mul (lambdas (a b) (match a ((%O) `(%O)) ((%S p) (%Nat.add b (%idiom.mul p b))))))
(declare %faster.mul (-> %nat %nat %nat))
(define %faster.mul (lambdas (a b) (%Nat.mul a b)))

(define %idiom.sub (lambdas (a b) (match a ((%O) a) ((%S p) (match b ((%O) a) ((%S q) (%idiom.sub p q)))))))
(declare %faster.sub (-> %nat %nat %nat))
(define %faster.sub (lambdas (a b) (%Nat.sub a b)))

(define %idiom.equal (lambdas (a b)
  (match a
    ((%O) (match b ((%O) `(%true)) ((%S _) `(%false))))
    ((%S p) (match b ((%O) `(%false)) ((%S q) (%idiom.equal p q)))))))
(declare %faster.equal (-> %nat %nat #unknown))
(define %faster.equal (lambdas (a b) (%Nat.eqb a b)))

(define %idiom.at_most (lambdas (a b)
  (match a ((%O) `(%true)) ((%S p) (match b ((%O) `(%false)) ((%S q) (%idiom.at_most p q)))))))
(declare %faster.at_most (-> %nat %nat #unknown))
(define %faster.at_most (lambdas (a b) (%Nat.leb a b)))

(define %idiom.compare (lambdas (a b)
  (match a
    ((%O) (match b ((%O) `(%Eq)) ((%S _) `(%Lt))))
    ((%S p) (match b ((%O) `(%Gt)) ((%S q) (%idiom.compare p q)))))))
(declare %faster.compare (-> %nat %nat #unknown))
(define %faster.compare (lambdas (a b) (%Nat.compare a b)))

(define %idiom.not (lambda (b) (match b ((%true) `(%false)) ((%false) `(%true)))))
(define %idiom.odd (lambda (n) (match n ((%O) `(%false)) ((%S p) (%idiom.not (%idiom.odd p))))))
(declare %faster.odd (-> %nat #unknown))
(define %faster.odd (lambda (n) (%Nat.odd n)))

(define %idiom.even (lambda (n)
  (match n ((%O) `(%true)) ((%S p) (match p ((%O) `(%false)) ((%S q) (%idiom.even q)))))))
(declare %faster.even (-> %nat #unknown))
(define %faster.even (lambda (n) (%Nat.even n)))

(define %idiom.double (lambda (n) (match n ((%O) `(%O)) ((%S p) `(%S ,`(%S ,(%idiom.double p)))))))
(declare %faster.double (-> %nat %nat))
(define %faster.double (lambda (n) (%Nat.double n)))

(define %idiom.half (lambda (n) (match n ((%O) n) ((%S p) (%idiom.half_up p)))))
(define %idiom.half_up (lambda (n) (match n ((%O) n) ((%S p) `(%S ,(%idiom.half p))))))
(declare %faster.half (-> %nat %nat))
(define %faster.half (lambda (n) (%bsr n 1)))
(declare %faster.half_up (-> %nat %nat))
(define %faster.half_up (lambda (n) (%bsr (%+ n 1) 1)))

; Division by d + 1 through repeated subtraction.
(define %idiom.modulo (lambdas (d n) (match (%Nat.sub n d) ((%O) n) ((%S rest) (%idiom.modulo d rest)))))
(declare %faster.modulo (-> %nat %nat %nat))
(define %faster.modulo (lambdas (d n) (%rem n (%+ d 1))))

(define %idiom.divide (lambdas (d n q)
  (match (%Nat.sub n d) ((%O) `(%pair ,q ,n)) ((%S rest) (%idiom.divide d rest `(%S ,q))))))
(declare %faster.divide (-> %nat %nat %nat #unknown))
(define %faster.divide (lambdas (d n q) `(%pair ,(%+ q (%div n (%+ d 1))) ,(%rem n (%+ d 1)))))

(define %idiom.length (lambda (list) (match list ((%nil) `(%O)) ((%cons _ rest) `(%S ,(%idiom.length rest))))))
(define %faster.length %List.length)

(define %idiom.append (lambdas (front back)
  (match front ((%nil) back) ((%cons x rest) `(%cons ,x ,(%idiom.append rest back))))))
(define %faster.append %List.app)

(define %idiom.reverse_onto (lambdas (front back)
  (match front ((%nil) back) ((%cons x rest) (%idiom.reverse_onto rest `(%cons ,x ,back))))))
(define %faster.reverse_onto %List.rev_append)

(define %idiom.reverse (lambda (list)
  (match list ((%nil) `(%nil)) ((%cons x rest) (%List.app (%idiom.reverse rest) `(%cons ,x ,`(%nil)))))))
(define %faster.reverse %List.rev)
