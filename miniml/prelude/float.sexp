; IEEE 754 doubles. The VM has only the finite ones, and raises where it would need another; here
; the atoms infinity, neg_infinity and nan stand for those.
;
; OTP 25's compiler takes -0.0 for 0.0. So it must never see a -0.0, even as the result of folding,
; and a float that may be zero is never tested for equality while its sign is still needed.
;
; The optimiser never inlines a function whose code is marked %cold; the rare cases are there.

(type %PrimFloat.float () %float)

(declare %float.negative_zero %float)
(define %float.negative_zero (%float.of_bits (%bsl 1 63)))

; Through the external term format, in which a float is the bytes 131 and 70 and then its bits.
(define %float.of_bits (lambda (bits)
  (|erlang:binary_to_term/1| (|binary:encode_unsigned/1| (%bor (%bsl 33606 64) bits)))))
(define %float.bits (lambda (x)
  (%- (|binary:decode_unsigned/1| (|erlang:term_to_binary/1| x)) (%bsl 33606 64))))

; Signs. A sign is 1 or -1.

(define %float.sign (lambda (x)
  (#if (%is_float x)
    (#if (%< (#float "0.0") x) 1 (#if (%< x (#float "0.0")) -1 (%float.sign_of_zero x)))
    (#if (%= x (#atom "neg_infinity")) -1 1))))

(define %float.sign_of_zero (lambda (x) (#if (%< (|math:atan2/2| x (#float "-1.0")) (#float "0.0")) -1 1)))

(define %float.zero (lambda (sign) (#if (%< sign 0) %float.negative_zero (#float "0.0"))))
(define %float.infinity (lambda (sign) (#if (%< sign 0) (#atom "neg_infinity") (#atom "infinity"))))

; One of the atoms nan, infinite, zero and nonzero.
(define %float.kind (lambda (x)
  (#if (%is_float x)
    (#if (|erlang:==/2| x (#float "0.0")) (#atom "zero") (#atom "nonzero"))
    (#if (%= x (#atom "nan")) (#atom "nan") (#atom "infinite")))))

; Arithmetic. The VM's operation comes first; its failures and its zeros take a slower path.

(define %PrimFloat.opp (lambda (x) (%PrimFloat.mul x (#float "-1.0"))))

(define %PrimFloat.abs (lambda (x)
  (#if (%is_float x)
    (#if (%< (#float "0.0") x) x (%f- (#float "0.0") x))
    (#if (%= x (#atom "nan")) x (#atom "infinity")))))

(define %PrimFloat.add (lambdas (x y) (match (%f+ x y) ((#atom "error") (%float.special_sum x y)) (sum sum))))

(define %PrimFloat.sub (lambdas (x y)
  (match (%f- x y) ((#atom "error") (%float.special_difference x y)) (difference difference))))

(define %float.special_difference (lambdas (x y) (%cold (%float.special_sum x (%PrimFloat.opp y)))))

(define %float.special_sum (lambdas (x y) (%cold
  (#if (%is_float x)
    (#if (%is_float y) (%float.infinity (%float.sign x)) y)
    (#if (%is_float y) x (#if (%= x y) x (#atom "nan")))))))

(define %PrimFloat.mul (lambdas (x y) (%float.check_product %float.special_product x y (%f* x y))))
(define %PrimFloat.div (lambdas (x y) (%float.check_product %float.special_quotient x y (%f/ x y))))

(define %float.check_product (lambdas (special x y result)
  (match result
    ((#atom "error") (special x y result))
    (_ (#if (|erlang:==/2| result (#float "0.0")) (special x y result) result)))))

(define %float.product_sign (lambdas (x y) (%* (%float.sign x) (%float.sign y))))

(define %float.special_product (lambdas (x y result) (%cold
  (let ((sign (%float.product_sign x y)))
    (#if (%is_float result)
      (%float.zero sign)
      (%float.nan_if_zero_or_nan x (%float.nan_if_zero_or_nan y (%float.infinity sign))))))))

(define %float.special_quotient (lambdas (x y result) (%cold
  (let ((sign (%float.product_sign x y)))
    (match (%float.kind y)
      ((#atom "nan") (#atom "nan"))
      ((#atom "infinite") (#if (%is_float x) (%float.zero sign) (#atom "nan")))
      (_ (#if (%is_float result) (%float.zero sign) (%float.nan_if_zero_or_nan x (%float.infinity sign)))))))))

(define %float.nan_if_zero_or_nan (lambdas (x otherwise)
  (match (%float.kind x) ((#atom "zero") (#atom "nan")) ((#atom "nan") (#atom "nan")) (_ otherwise))))

(define %PrimFloat.sqrt (lambda (x)
  (#if (%is_float x)
    (#if (%< x (#float "0.0")) (#atom "nan") (|math:sqrt/1| x))
    (#if (%= x (#atom "infinity")) x (#atom "nan")))))

; Comparison.

(define %PrimFloat.compare (lambdas (x y)
  (#if (%is_float x)
    (#if (%is_float y)
      (#if (%< x y) `(%FLt) (#if (%< y x) `(%FGt) `(%FEq)))
      (%float.special_order x y))
    (%float.special_order x y))))

; For x and y that are not both finite.
(define %float.special_order (lambdas (x y) (%cold
  (match x
    ((#atom "nan") `(%FNotComparable))
    (_ (match y
      ((#atom "nan") `(%FNotComparable))
      ((#atom "infinity") (#if (%= x y) `(%FEq) `(%FLt)))
      ((#atom "neg_infinity") (#if (%= x y) `(%FEq) `(%FGt)))
      (_ (#if (%= x (#atom "infinity")) `(%FGt) `(%FLt)))))))))

(define %PrimFloat.eqb (lambdas (x y) (match (%PrimFloat.compare x y) ((%FEq) `(%true)) (_ `(%false)))))
(define %PrimFloat.ltb (lambdas (x y) (match (%PrimFloat.compare x y) ((%FLt) `(%true)) (_ `(%false)))))
(define %PrimFloat.leb (lambdas (x y)
  (match (%PrimFloat.compare x y) ((%FEq) `(%true)) ((%FLt) `(%true)) (_ `(%false)))))
(define %PrimFloat.Leibniz.eqb (lambdas (x y)
  (%boolean (%= (|erlang:term_to_binary/1| x) (|erlang:term_to_binary/1| y)))))

; Representation.

(define %float.is_subnormal (lambda (x) (%< (|erlang:abs/1| x) (#float "2.2250738585072014e-308"))))

(define %PrimFloat.classify (lambda (x)
  (let ((sign (%float.sign x)))
    (match (%float.kind x)
      ((#atom "nan") `(%NaN))
      ((#atom "infinite") (#if (%< sign 0) `(%NInf) `(%PInf)))
      ((#atom "zero") (#if (%< sign 0) `(%NZero) `(%PZero)))
      (_ (#if (%float.is_subnormal x)
        (#if (%< sign 0) `(%NSubn) `(%PSubn))
        (#if (%< sign 0) `(%NNormal) `(%PNormal))))))))

; The two halves convert exactly, so that a large integer is rounded once, by their sum.
(define %PrimFloat.of_uint63 (lambda (a)
  (#if (%< a 9007199254740992)
    (|erlang:float/1| a)
    (%f+ (%f* (|erlang:float/1| (%bsr a 32)) (#float "4294967296.0")) (|erlang:float/1| (%band a 4294967295))))))

(define %PrimFloat.normfr_mantissa (lambda (x)
  (match (%PrimFloat.frshiftexp x)
    ((%pair _ exponent)
      (#if (%= exponent %float.exponent_shift) (|erlang:trunc/1| (%float.scale (|erlang:abs/1| x) 53)) 0)))))

; Coq adds this to exponents, to keep them positive.
(define %float.exponent_shift 2101)

; For a finite x other than zero: the n for which 1/2 <= |x| / 2^n < 1.
(define %float.exponent (lambda (x)
  (let ((bits (%float.bits (|erlang:abs/1| x))))
    (#if (%float.is_subnormal x) (%- (%integer.size bits) 1074) (%- (%bsr bits 52) 1022)))))

; x * 2^n, in two steps because 2^n may not be a float. Callers see to it that the first is exact.
(define %float.scale (lambdas (x n)
  (let ((half (%bsr n 1)))
    (%PrimFloat.mul (%f* x (|math:pow/2| 2 half)) (|math:pow/2| 2 (%- n half))))))

(define %PrimFloat.frshiftexp (lambda (x)
  (#if (%= (%float.kind x) (#atom "nonzero"))
    (let ((n (%float.exponent x))) `(%pair ,(%float.scale x (%- 0 n)) ,(%+ n %float.exponent_shift)))
    `(%pair ,x ,0))))

; Beyond 2^1100 and 2^-1100 the result is infinite or zero, whatever the fraction.
(define %PrimFloat.ldshiftexp (lambdas (x shifted)
  (match (%PrimFloat.frshiftexp x)
    ((%pair fraction own_shifted)
      (#if (%= own_shifted 0)
        x
        (let ((n (%- (%+ shifted own_shifted) (%* 2 %float.exponent_shift))))
          (%float.scale fraction (%Z.max -1100 (%Z.min 1100 n)))))))))

(define %PrimFloat.next_up (lambda (x)
  (match (%float.kind x)
    ((#atom "zero") (#float "4.9406564584124654e-324"))
    ((#atom "nonzero")
      (#if (%< x (#float "1.7976931348623157e308"))
        (%float.of_bits (%+ (%float.bits x) (%float.sign x)))
        (#atom "infinity")))
    (_ (#if (%= x (#atom "neg_infinity")) (#float "-1.7976931348623157e308") x)))))

(define %PrimFloat.next_down (lambda (x) (%PrimFloat.opp (%PrimFloat.next_up (%PrimFloat.opp x)))))
