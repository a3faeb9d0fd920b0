; Z's operations, on Erlang integers. The other number types reuse those that agree with theirs.

(define %Z.succ (lambda (a) (%+ a 1)))
(define %Z.pred (lambda (a) (%- a 1)))
(define %Z.opp (lambda (a) (%- 0 a)))
(define %Z.abs (lambda (a) (#if (%< a 0) (%- 0 a) a)))
(define %Z.sgn (lambda (a) (#if (%< a 0) -1 (#if (%= a 0) 0 1))))
(define %Z.double (lambda (a) (%+ a a)))
(define %Z.succ_double (lambda (a) (%+ (%+ a a) 1)))
(define %Z.pred_double (lambda (a) (%- (%+ a a) 1)))
(define %Z.add (lambdas (a b) (%+ a b)))
(define %Z.sub (lambdas (a b) (%- a b)))
(define %Z.pos_sub %Z.sub)
(define %Z.mul (lambdas (a b) (%* a b)))
(define %Z.square (lambda (a) (%* a a)))
(define %Z.pow (lambdas (a n) (#if (%< n 0) 0 (%integer.pow a n))))
(define %Z.pow_pos %integer.pow)
(define %Z.log2 (lambda (a) (%integer.size (#if (%< a 0) 0 (%bsr a 1)))))
(define %Z.sqrt (lambda (a) (#if (%< a 0) 0 (%integer.sqrt a))))
(define %Z.sqrtrem (lambda (a) (#if (%< a 0) `(%pair ,0 ,0) (%N.sqrtrem a))))
(define %Z.gcd (lambdas (a b) (%integer.gcd (%Z.abs a) (%Z.abs b))))
(define %Z.ggcd (lambdas (a b)
  (let ((gcd (%Z.gcd a b))) `(%pair ,gcd ,`(%pair ,(%Z.quot a gcd) ,(%Z.quot b gcd))))))

; Division. Coq has a / 0 = 0 and a mod 0 = a.

(define %Z.quot (lambdas (a b) (#if (%= b 0) 0 (%div a b))))
(define %Z.rem (lambdas (a b) (#if (%= b 0) a (%rem a b))))
(define %Z.quotrem (lambdas (a b) `(%pair ,(%Z.quot a b) ,(%Z.rem a b))))
(define %Z.quot2 (lambda (a) (%div a 2)))
(define %Z.div (lambdas (a b) (#if (%= b 0) 0 (%floor_div a b))))
(define %Z.modulo (lambdas (a b) (#if (%= b 0) a (%mod a b))))
(define %Z.div_eucl (lambdas (a b) (let ((q (%Z.div a b))) `(%pair ,q ,(%- a (%* q b))))))

; Comparison.

(define %Z.eqb (lambdas (a b) (%boolean (%= a b))))
(define %Z.leb (lambdas (a b) (%boolean (%<= a b))))
(define %Z.ltb (lambdas (a b) (%boolean (%< a b))))
(define %Z.geb (lambdas (a b) (%boolean (%<= b a))))
(define %Z.gtb (lambdas (a b) (%boolean (%< b a))))
(define %Z.compare %integer.compare)
(define %Z.min (lambdas (a b) (#if (%< b a) b a)))
(define %Z.max (lambdas (a b) (#if (%< a b) b a)))

; Bits. Both languages use two's complement, and shift the other way for a negative count.

(define %Z.even (lambda (a) (%boolean (%= (%band a 1) 0))))
(define %Z.odd (lambda (a) (%boolean (%= (%band a 1) 1))))
(define %Z.div2 (lambda (a) (%bsr a 1)))
(define %Z.testbit (lambdas (a n) (#if (%< n 0) `(%false) (%N.testbit a n))))
(define %Z.shiftl (lambdas (a n) (%bsl a n)))
(define %Z.shiftr (lambdas (a n) (%bsr a n)))
(define %Z.land (lambdas (a b) (%band a b)))
(define %Z.lor (lambdas (a b) (%bor a b)))
(define %Z.lxor (lambdas (a b) (%bxor a b)))
(define %Z.ldiff (lambdas (a b) (%band a (%bnot b))))

; Conversions and iteration.

(define %Z.of_nat (lambda (a) a))
(define %Z.of_N (lambda (a) a))
(define %Z.to_nat (lambda (a) (%Z.max a 0)))
(define %Z.to_N %Z.to_nat)
(define %Z.to_pos (lambda (a) (%Z.max a 1)))
(define %Z.abs_nat %Z.abs)
(define %Z.abs_N %Z.abs)
(define %Z.iter %integer.iter)

(define %Zpower.Zpower_nat %integer.pow)
(define %Zpower.shift_nat (lambdas (n a) (%bsl a n)))
(define %Zpower.shift_pos %Zpower.shift_nat)
