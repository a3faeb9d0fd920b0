; Coq's 63-bit integers, stored unsigned. The VM's small integers end at 2^59-1, and even a comparison
; with a larger constant leaves its fast path, so tests for the sign try that bound first. The
; translator does the same for a wide mask.

(type %PrimInt63.int () %int63)

(define %int63.largest_small 576460752303423487)
(define %int63.sign_bit 4611686018427387904)
(define %int63.largest 9223372036854775807)
(define %int63.modulus 9223372036854775808)

(define %int63.wrap (lambda (a) (%band a %int63.largest)))

(define %Sint63.to_Z (lambda (a)
  (#if (%<= a %int63.largest_small) a (#if (%< a %int63.sign_bit) a (%- a %int63.modulus)))))
(define %Uint63.to_Z (lambda (a) a))
(define %Uint63.of_Z %int63.wrap)
(define %Uint63.of_pos %int63.wrap)

; Arithmetic.

(define %PrimInt63.add (lambdas (a b) (%int63.wrap (%+ a b))))
(define %PrimInt63.sub (lambdas (a b) (%int63.wrap (%- a b))))
(define %PrimInt63.mul (lambdas (a b) (%int63.wrap (%* a b))))
(define %PrimInt63.mulc (lambdas (a b) (let ((product (%* a b))) `(%pair ,(%bsr product 63) ,(%int63.wrap product)))))
(define %PrimInt63.div %Z.quot)
(define %PrimInt63.mod %Z.rem)
(define %PrimInt63.diveucl %Z.quotrem)
(define %PrimInt63.divs (lambdas (a b) (%int63.wrap (%Z.quot (%Sint63.to_Z a) (%Sint63.to_Z b)))))
(define %PrimInt63.mods (lambdas (a b) (%int63.wrap (%Z.rem (%Sint63.to_Z a) (%Sint63.to_Z b)))))

; Coq answers (0, 0) when the quotient would not fit.
(define %PrimInt63.diveucl_21 (lambdas (high low b)
  (#if (%< high b) (%Z.quotrem (%bor (%bsl high 63) low) b) `(%pair ,0 ,0))))

(define %int63.carry (lambda (sum)
  (let ((low (%int63.wrap sum))) (#if (%= low sum) `(%C0 ,low) `(%C1 ,low)))))
(define %int63.borrow (lambda (difference)
  (#if (%< difference 0) `(%C1 ,(%+ difference %int63.modulus)) `(%C0 ,difference))))

(define %PrimInt63.addc (lambdas (a b) (%int63.carry (%+ a b))))
(define %PrimInt63.addcarryc (lambdas (a b) (%int63.carry (%+ (%+ a b) 1))))
(define %PrimInt63.subc (lambdas (a b) (%int63.borrow (%- a b))))
(define %PrimInt63.subcarryc (lambdas (a b) (%int63.borrow (%- (%- a b) 1))))

; Comparison.

(define %PrimInt63.eqb %Z.eqb)
(define %PrimInt63.ltb %Z.ltb)
(define %PrimInt63.leb %Z.leb)
(define %PrimInt63.compare %integer.compare)
(define %PrimInt63.ltsb (lambdas (a b) (%int63.signed %Z.ltb a b)))
(define %PrimInt63.lesb (lambdas (a b) (%int63.signed %Z.leb a b)))
(define %PrimInt63.compares (lambdas (a b) (%int63.signed %integer.compare a b)))

; The signed order is the unsigned one, reversed where the signs differ.
(define %int63.signed (lambdas (order a b)
  (let ((differing (%bxor a b)))
    (#if (%<= differing %int63.largest_small)
      (order a b)
      (#if (%< differing %int63.sign_bit) (order a b) (order b a))))))

; Bits. A shift by 63 or more gives 0, even an arithmetic one.

(define %PrimInt63.land %Z.land)
(define %PrimInt63.lor %Z.lor)
(define %PrimInt63.lxor %Z.lxor)
(define %PrimInt63.lsl (lambdas (a n) (#if (%< n 63) (%int63.wrap (%bsl a n)) 0)))
(define %PrimInt63.lsr %Z.shiftr)
(define %PrimInt63.asr (lambdas (a n) (#if (%< n 63) (%int63.wrap (%bsr (%Sint63.to_Z a) n)) 0)))
(define %PrimInt63.addmuldiv (lambdas (n high low)
  (#if (%<= n 63) (%bor (%PrimInt63.lsl high n) (%bsr low (%- 63 n))) 0)))
(define %PrimInt63.head0 (lambda (a) (%- 63 (%integer.size a))))
(define %PrimInt63.tail0 (lambda (a) (#if (%= a 0) 63 (%N.log2 (%bxor a (%- a 1))))))
