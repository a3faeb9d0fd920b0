; Numbers that are either integers or plain, for elaborate/integers/, which puts the program's own
; constructors in place of these. Bits move in words of 58, which the VM keeps small.

(inductive %BigZ ('n) (%Pos 'n) (%Neg 'n))

; From plain to integer. These give the atom unfit for anything that is not a number, and for one
; whose constructors fill more than so many words.

(define %hybrid.read_positive (lambdas (p words) (#if (%= words 0) (#atom "unfit") (%hybrid.read_bits p 0 1 words))))

(define %hybrid.read_bits (lambdas (p value weight words)
  (#if (%< weight 288230376151711744)
    (match p
      ((%xI q) (%hybrid.read_bits q (%+ value weight) (%+ weight weight) words))
      ((%xO q) (%hybrid.read_bits q value (%+ weight weight) words))
      ((%xH) (%+ value weight))
      (_ (#atom "unfit")))
    (let ((high (%hybrid.read_positive p (%- words 1))))
      (#if (%is_integer high) (%+ (%bsl high 58) value) high)))))

(define %hybrid.read_N (lambdas (n words)
  (match n ((%N0) 0) ((%Npos p) (%hybrid.read_positive p words)) (_ (#atom "unfit")))))

(define %hybrid.read_Z (lambdas (z words)
  (match z
    ((%Z0) 0)
    ((%Zpos p) (%hybrid.read_positive p words))
    ((%Zneg p) (let ((size (%hybrid.read_positive p words))) (#if (%is_integer size) (%- 0 size) size)))
    (_ (#atom "unfit")))))

(define %hybrid.read_nat (lambdas (n words) (%hybrid.count n 0 (%* words 58))))

(define %hybrid.count (lambdas (n count most)
  (match n
    ((%O) count)
    ((%S p) (#if (%< count most) (%hybrid.count p (%+ count 1) most) (#atom "unfit")))
    (_ (#atom "unfit")))))

(define %hybrid.read_ascii (lambdas (c words)
  (match c
    ((%Ascii b0 b1 b2 b3 b4 b5 b6 b7)
      (let ((code (%+ (%+ (%+ (%hybrid.bit b0 1) (%hybrid.bit b1 2)) (%+ (%hybrid.bit b2 4) (%hybrid.bit b3 8)))
                      (%+ (%+ (%hybrid.bit b4 16) (%hybrid.bit b5 32)) (%+ (%hybrid.bit b6 64) (%hybrid.bit b7 128))))))
        (#if (%< code 256) code (#atom "unfit"))))
    (_ (#atom "unfit")))))

(define %hybrid.bit (lambdas (bit weight) (match bit ((%true) weight) ((%false) 0) (_ 256))))

; From integer to plain.

(define %hybrid.write_positive (lambda (n)
  (#if (%< n 288230376151711744)
    (%hybrid.write_onto n `(%xH))
    (%hybrid.write_onto (%bor (%band n 288230376151711743) 288230376151711744) (%hybrid.write_positive (%bsr n 58))))))

; Puts the bits of n, but for its leading one, below those of `high`.
(define %hybrid.write_onto (lambdas (n high)
  (#if (%= n 1)
    high
    (#if (%= (%band n 1) 0) `(%xO ,(%hybrid.write_onto (%bsr n 1) high)) `(%xI ,(%hybrid.write_onto (%bsr n 1) high))))))

(define %hybrid.write_N (lambda (n) (#if (%= n 0) `(%N0) `(%Npos ,(%hybrid.write_positive n)))))

(define %hybrid.write_Z (lambda (z)
  (#if (%< 0 z) `(%Zpos ,(%hybrid.write_positive z)) (#if (%= z 0) `(%Z0) `(%Zneg ,(%hybrid.write_positive (%- 0 z)))))))

(define %hybrid.write_nat (lambda (n) (#if (%= n 0) `(%O) `(%S ,(%hybrid.write_nat (%- n 1))))))

(define %hybrid.write_ascii (lambda (c)
  `(%Ascii ,(%N.testbit c 0) ,(%N.testbit c 1) ,(%N.testbit c 2) ,(%N.testbit c 3)
           ,(%N.testbit c 4) ,(%N.testbit c 5) ,(%N.testbit c 6) ,(%N.testbit c 7))))

; A binary number of more than 2,320 bits becomes plain, since a step on its lowest bit would copy
; all the others.

(define %hybrid.is_short (lambda (n) (%= (%bsr n 2320) 0)))

(define %hybrid.bound_positive (lambda (n) (#if (%<= n 576460752303423487) n (%hybrid.bound_long_positive n))))
(define %hybrid.bound_N (lambda (n) (#if (%<= n 576460752303423487) n (%hybrid.bound_long_N n))))
(define %hybrid.bound_Z (lambda (z)
  (#if (#if (%<= z 576460752303423487) (%<= -576460752303423488 z) (#atom "false")) z (%hybrid.bound_long_Z z))))

(define %hybrid.bound_long_positive (lambda (n) (%cold (#if (%hybrid.is_short n) n (%hybrid.write_positive n)))))
(define %hybrid.bound_long_N (lambda (n) (%cold (#if (%hybrid.is_short n) n (%hybrid.write_N n)))))
(define %hybrid.bound_long_Z (lambda (z) (%cold (#if (%hybrid.is_short (%Z.abs z)) z (%hybrid.write_Z z)))))

; Whether an operation on these operands gives a result of bounded size.

(define %hybrid.allows_shift (lambdas (a n) (#if (%<= n 2320) (%<= -2320 n) (#atom "false"))))
(define %hybrid.allows_power (lambdas (a n) (%<= (%* (%N.log2 (%Z.abs a)) n) 2320)))

; Constructors.

(define %hybrid.S (lambda (n) (%+ n 1)))
(define %hybrid.xO (lambda (p) (#if (%is_integer p) (%hybrid.bound_positive (%+ p p)) `(%xO ,p))))
(define %hybrid.xI (lambda (p) (#if (%is_integer p) (%hybrid.bound_positive (%+ (%+ p p) 1)) `(%xI ,p))))
(define %hybrid.Npos (lambda (p) (#if (%is_integer p) p `(%Npos ,p))))
(define %hybrid.Zpos (lambda (p) (#if (%is_integer p) p `(%Zpos ,p))))
(define %hybrid.Zneg (lambda (p) (#if (%is_integer p) (%- 0 p) `(%Zneg ,p))))

(define %hybrid.Ascii (lambdas (b0 b1 b2 b3 b4 b5 b6 b7)
  (let* ((c `(%Ascii ,b0 ,b1 ,b2 ,b3 ,b4 ,b5 ,b6 ,b7))
         (code (%hybrid.read_ascii c 1)))
    (#if (%is_integer code) code c))))

; The field of a BigZ is always an integer. Zero can be negative, and is then an atom.
(define %hybrid.Pos (lambda (n) n))
(define %hybrid.Neg (lambda (n) (#if (%= n 0) (#atom "minus_zero") (%- 0 n))))

; The outermost constructor, for a match.

(define %hybrid.expose_nat (lambda (n) (#if (%= n 0) `(%O) `(%S ,(%- n 1)))))

(define %hybrid.expose_positive (lambda (p)
  (#if (%is_integer p)
    (#if (%= p 1) `(%xH) (#if (%= (%band p 1) 0) `(%xO ,(%bsr p 1)) `(%xI ,(%bsr p 1))))
    (%hybrid.vet_positive p))))

(define %hybrid.expose_N (lambda (n) (#if (%is_integer n) (#if (%= n 0) `(%N0) `(%Npos ,n)) (%hybrid.vet_N n))))

(define %hybrid.expose_Z (lambda (z)
  (#if (%is_integer z) (#if (%= z 0) `(%Z0) (#if (%< 0 z) `(%Zpos ,z) `(%Zneg ,(%- 0 z)))) (%hybrid.vet_Z z))))

(define %hybrid.expose_ascii (lambda (c) (#if (%is_integer c) (%hybrid.write_ascii c) c)))

(define %hybrid.expose_BigZ (lambda (z)
  (#if (%is_integer z) (#if (%< z 0) `(%Neg ,(%- 0 z)) `(%Pos ,z)) `(%Neg ,0))))

; The program's own arithmetic may hand on a part of a value from Erlang. An integer there is outside
; its type, and must not pass for one of ours. erlc can crash on the type that it would infer here.

(define %hybrid.vet (lambdas (part whole) (#if (%is_integer part) (|erlang:error/1| (#atom "bad_value")) whole)))

(define %hybrid.vet_positive (lambda (p)
  (%cold (%opaque (match p ((%xI q) (%hybrid.vet q p)) ((%xO q) (%hybrid.vet q p)) (_ p))))))
(define %hybrid.vet_N (lambda (n) (%cold (%opaque (match n ((%Npos p) (%hybrid.vet p n)) (_ n))))))
(define %hybrid.vet_Z (lambda (z)
  (%cold (%opaque (match z ((%Zpos p) (%hybrid.vet p z)) ((%Zneg p) (%hybrid.vet p z)) (_ z))))))
