; Algorithms on Erlang integers that nat, positive, N, Z and the primitive types share.

(define %integer.compare (lambdas (a b) (#if (%< a b) `(%Lt) (#if (%= a b) `(%Eq) `(%Gt)))))

; For a >= 0: the number of binary digits, which is 0 for 0.
(define %integer.size (lambda (a)
  (#if (%<= a 576460752303423487)
    (%integer.add_small_size 0 a)
    (let ((low (%* 8 (%- (|erlang:byte_size/1| (|binary:encode_unsigned/1| a)) 1))))
      (%integer.add_small_size low (%bsr a low))))))

(define %integer.add_small_size (lambdas (size a)
  (#if (%< a 16)
    (%+ size (%element (%+ a 1) (#tuple 0 1 2 2 3 3 3 3 4 4 4 4 4 4 4 4)))
    (#if (%< a 65536)
      (%integer.add_small_size (%+ size 4) (%bsr a 4))
      (%integer.add_small_size (%+ size 16) (%bsr a 16))))))

; For n >= 0.
(define %integer.pow (lambdas (a n) (#if (%= a 2) (%bsl 1 n) (%integer.pow_by_squaring a n))))

(define %integer.pow_by_squaring (lambdas (a n)
  (#if (%<= n 1)
    (#if (%= n 0) 1 a)
    (let* ((root (%integer.pow_by_squaring a (%bsr n 1)))
           (square (%* root root)))
      (#if (%= (%band n 1) 0) square (%* square a))))))

; For a >= 0. Below 2^52 the floating-point root is exact enough. Above, the root of the upper half
; of the digits gives an estimate from above that Newton's method corrects in a step or two.
(define %integer.sqrt (lambda (a)
  (#if (%< a 4503599627370496)
    (|erlang:trunc/1| (|math:sqrt/1| a))
    (let ((quarter (%bsr (%integer.size a) 2)))
      (%integer.refine_sqrt a (%bsl (%+ (%integer.sqrt (%bsr a (%* 2 quarter))) 1) quarter))))))

(define %integer.refine_sqrt (lambdas (a root)
  (#if (%<= (%* root root) a) root (%integer.refine_sqrt a (%bsr (%+ root (%div a root)) 1)))))

; For a, b >= 0.
(define %integer.gcd (lambdas (a b) (#if (%= b 0) a (%integer.gcd b (%rem a b)))))

; Applies f to x n times; not at all if n < 0.
(define %integer.iter (lambdas (n f x) (#if (%<= n 0) x (%integer.iter (%- n 1) f (f x)))))

; Decimal.uint and Hexadecimal.uint: digits, the most significant first.
(inductive %decimal ()
  (%Nil) (%D0 %decimal) (%D1 %decimal) (%D2 %decimal) (%D3 %decimal) (%D4 %decimal)
  (%D5 %decimal) (%D6 %decimal) (%D7 %decimal) (%D8 %decimal) (%D9 %decimal))

(inductive %hex ()
  (%HNil) (%H0 %hex) (%H1 %hex) (%H2 %hex) (%H3 %hex) (%H4 %hex) (%H5 %hex) (%H6 %hex) (%H7 %hex)
  (%H8 %hex) (%H9 %hex) (%Ha %hex) (%Hb %hex) (%Hc %hex) (%Hd %hex) (%He %hex) (%Hf %hex))

(define %integer.to_decimal (lambda (a) (%integer.decimal_of_text (|erlang:integer_to_list/1| a))))

(define %integer.decimal_of_text (lambda (text)
  (match text
    ((%nil) `(%Nil))
    ((%cons character rest)
      (let ((d (%integer.decimal_of_text rest)))
        (match character
          (48 `(%D0 ,d)) (49 `(%D1 ,d)) (50 `(%D2 ,d)) (51 `(%D3 ,d)) (52 `(%D4 ,d))
          (53 `(%D5 ,d)) (54 `(%D6 ,d)) (55 `(%D7 ,d)) (56 `(%D8 ,d)) (_ `(%D9 ,d))))))))

(define %integer.to_hex (lambda (a) (%integer.hex_of_text (|erlang:integer_to_list/2| a 16))))

(define %integer.hex_of_text (lambda (text)
  (match text
    ((%nil) `(%HNil))
    ((%cons character rest)
      (let ((h (%integer.hex_of_text rest)))
        (match character
          (48 `(%H0 ,h)) (49 `(%H1 ,h)) (50 `(%H2 ,h)) (51 `(%H3 ,h))
          (52 `(%H4 ,h)) (53 `(%H5 ,h)) (54 `(%H6 ,h)) (55 `(%H7 ,h))
          (56 `(%H8 ,h)) (57 `(%H9 ,h)) (65 `(%Ha ,h)) (66 `(%Hb ,h))
          (67 `(%Hc ,h)) (68 `(%Hd ,h)) (69 `(%He ,h)) (_ `(%Hf ,h))))))))
