; Conversions between plain numbers and integers, for elaborate/recognise/plain.c, which puts the
; program's own constructors in place of these. Bits move in words of 58, which the VM keeps small.

; These give the atom unfit for a number of more than 40 words, and for anything else.

(define %plain.read_positive (lambda (p) (%plain.read_words p 40)))

(define %plain.read_words (lambdas (p words) (#if (%= words 0) (#atom "unfit") (%plain.read_bits p 0 1 words))))

(define %plain.read_bits (lambdas (p value weight words)
  (#if (%< weight 288230376151711744)
    (match p
      ((%xI q) (%plain.read_bits q (%+ value weight) (%+ weight weight) words))
      ((%xO q) (%plain.read_bits q value (%+ weight weight) words))
      ((%xH) (%+ value weight))
      (_ (#atom "unfit")))
    (let ((high (%plain.read_words p (%- words 1))))
      (#if (%is_integer high) (%+ (%bsl high 58) value) high)))))

(define %plain.read_N (lambda (n) (match n ((%N0) 0) ((%Npos p) (%plain.read_positive p)) (_ (#atom "unfit")))))

(define %plain.read_Z (lambda (z)
  (match z
    ((%Z0) 0)
    ((%Zpos p) (%plain.read_positive p))
    ((%Zneg p) (let ((size (%plain.read_positive p))) (#if (%is_integer size) (%- 0 size) size)))
    (_ (#atom "unfit")))))

(define %plain.write_positive (lambda (n)
  (#if (%< n 288230376151711744)
    (%plain.write_onto n `(%xH))
    (%plain.write_onto (%bor (%band n 288230376151711743) 288230376151711744) (%plain.write_positive (%bsr n 58))))))

; Puts the bits of n, but for its leading one, below those of `high`.
(define %plain.write_onto (lambdas (n high)
  (#if (%= n 1)
    high
    (#if (%= (%band n 1) 0) `(%xO ,(%plain.write_onto (%bsr n 1) high)) `(%xI ,(%plain.write_onto (%bsr n 1) high))))))

(define %plain.write_N (lambda (n) (#if (%= n 0) `(%N0) `(%Npos ,(%plain.write_positive n)))))

(define %plain.write_Z (lambda (z)
  (#if (%< 0 z) `(%Zpos ,(%plain.write_positive z)) (#if (%= z 0) `(%Z0) `(%Zneg ,(%plain.write_positive (%- 0 z)))))))
