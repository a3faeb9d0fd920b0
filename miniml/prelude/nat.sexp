; nat's operations, on Erlang integers from 0 up.

(inductive %sumor ('a) (%Inleft 'a) (%Inright))
(inductive %diveucl () (%Divex %nat %nat))

(define %Nat.tail_addmul (lambdas (sum a b) (%+ sum (%* a b))))

; Counts x steps down from u, adding 1 to q and starting again from y at each step below 0.
(define %Nat.divmod (lambdas (x y q u)
  (#if (%<= x u)
    `(%pair ,q ,(%- u x))
    (let* ((steps (%- (%- x u) 1))
           (period (%+ y 1)))
      `(%pair ,(%+ (%+ q 1) (%div steps period)) ,(%- y (%rem steps period)))))))

(define %Nat.lt_eq_lt_dec (lambdas (a b) (#if (%< b a) `(%Inright) `(%Inleft ,(%Z.ltb a b)))))

; The divisor comes first, and is positive.
(define %Euclid.eucl_dev (lambdas (b a) `(%Divex ,(%div a b) ,(%rem a b))))
(define %Euclid.quotient (lambdas (b a) (%div a b)))
(define %Euclid.modulo (lambdas (b a) (%rem a b)))

; The same code under a name of its own, because a dump gives each name one type.
(define %Nat.succ %N.succ)
(define %Nat.pred %N.pred)
(define %Nat.add %N.add)
(define %Nat.double %N.double)
(define %Nat.sub %N.sub)
(define %Nat.mul %N.mul)
(define %Nat.square %N.square)
(define %Nat.pow %N.pow)
(define %Nat.div %N.div)
(define %Nat.modulo %N.modulo)
(define %Nat.gcd %N.gcd)
(define %Nat.sqrt %N.sqrt)
(define %Nat.log2 %N.log2)
(define %Nat.eqb %N.eqb)
(define %Nat.leb %N.leb)
(define %Nat.ltb %N.ltb)
(define %Nat.geb %Z.geb)
(define %Nat.gtb %Z.gtb)
(define %Nat.compare %N.compare)
(define %Nat.min %N.min)
(define %Nat.max %N.max)
(define %Nat.even %N.even)
(define %Nat.odd %N.odd)
(define %Nat.div2 %N.div2)
(define %Nat.testbit %N.testbit)
(define %Nat.shiftl %N.shiftl)
(define %Nat.shiftr %N.shiftr)
(define %Nat.land %N.land)
(define %Nat.lor %N.lor)
(define %Nat.lxor %N.lxor)
(define %Nat.ldiff %N.ldiff)
(define %Nat.iter %N.iter)
(define %Nat.to_uint %integer.to_decimal)
(define %Nat.to_hex_uint %integer.to_hex)

; MathComp's: half rounded up, and division by d + 1 that counts on from q.
(define %Nat.div2_up %Pos.div2_up)
(define %Nat.modulo_succ (lambdas (d n) (%rem n (%+ d 1))))
(define %Nat.divide_succ (lambdas (d n q) `(%pair ,(%+ q (%div n (%+ d 1))) ,(%rem n (%+ d 1)))))
