; ascii and byte, which are the integers 0 to 255, and string, which is a list of them.

(define %Ascii.zero 0)
(define %Ascii.one 1)
(define %Ascii.shift (lambdas (bit a) (%band (%Byte.push_bit a bit) 255)))
(define %Ascii.eqb %Z.eqb)
(define %Ascii.leb %Z.leb)
(define %Ascii.ltb %Z.ltb)
(define %Ascii.compare %integer.compare)
(define %Ascii.ascii_of_N (lambda (n) (%band n 255)))
(define %Ascii.ascii_of_pos %Ascii.ascii_of_N)
(define %Ascii.ascii_of_nat %Ascii.ascii_of_N)
(define %Ascii.ascii_of_byte (lambda (a) a))
(define %Ascii.byte_of_ascii (lambda (a) a))
(define %Ascii.N_of_ascii (lambda (a) a))
(define %Ascii.nat_of_ascii (lambda (a) a))

(define %Byte.eqb %Z.eqb)
(define %Byte.to_N (lambda (a) a))
(define %Byte.to_nat (lambda (a) a))
(define %Byte.of_N (lambda (n) (#if (%< n 256) `(%Some ,n) `(%None))))
(define %Byte.of_nat %Byte.of_N)

; A byte's bits are nested pairs, the lowest bit first.
(define %Byte.to_bits (lambda (a)
  `(%pair ,(%N.testbit a 0) ,`(%pair ,(%N.testbit a 1) ,`(%pair ,(%N.testbit a 2) ,`(%pair ,(%N.testbit a 3)
  ,`(%pair ,(%N.testbit a 4) ,`(%pair ,(%N.testbit a 5) ,`(%pair ,(%N.testbit a 6) ,(%N.testbit a 7))))))))))

(define %Byte.of_bits (lambda (bits)
  (let ((of_two (%Byte.of_pair (lambda (bit) (%Byte.push_bit 0 bit)))))
    (%Byte.of_pair (%Byte.of_pair (%Byte.of_pair (%Byte.of_pair (%Byte.of_pair (%Byte.of_pair of_two))))) bits))))

(define %Byte.of_pair (lambdas (of_rest bits) (match bits ((%pair bit rest) (%Byte.push_bit (of_rest rest) bit)))))
(define %Byte.push_bit (lambdas (a bit) (match bit ((%true) (%Z.succ_double a)) ((%false) (%Z.double a)))))

; Erlang orders lists of integers, and binaries, as Coq orders strings.
(define %String.eqb (lambdas (a b) (%boolean (%= a b))))
(define %String.leb (lambdas (a b) (%boolean (|erlang:=</2| a b))))
(define %String.ltb (lambdas (a b) (%boolean (|erlang:</2| a b))))
(define %String.compare (lambdas (a b) (#if (|erlang:</2| a b) `(%Lt) (#if (%= a b) `(%Eq) `(%Gt)))))

(define %String.append %List.app)
(define %String.length %List.length)
(define %String.prefix (lambdas (front whole) (%boolean (|lists:prefix/2| front whole))))
(define %String.concat (lambdas (separator strings) (|lists:append/1| (|lists:join/2| separator strings))))
(define %String.string_of_list_ascii (lambda (a) a))
(define %String.list_ascii_of_string (lambda (a) a))
(define %String.string_of_list_byte (lambda (a) a))
(define %String.list_byte_of_string (lambda (a) a))

; Decimal printing.
(define %Z.to_string (lambda (a) (|erlang:integer_to_list/1| a)))
(define %N.to_string %Z.to_string)
(define %Pos.to_string %Z.to_string)
(define %Nat.to_string %Z.to_string)

; Decimal parsing. No digits at all are 0 to `of_digits`, as to NilEmpty, and no number to `of_text`.
(define %N.of_digits (lambda (text) (%string.add_digits 0 text text)))
(define %N.of_text (lambda (text) (match text ((%nil) `(%None)) ((%cons first rest) (%N.of_digits text)))))
(define %Z.of_digits (lambda (text) (%string.with_sign %N.of_digits text)))
(define %Z.of_text (lambda (text) (%string.with_sign %N.of_text text)))

(define %string.with_sign (lambdas (parse text)
  (match text
    ((%cons first rest)
      (#if (%= first 45) (match (parse rest) ((%Some n) `(%Some ,(%- 0 n))) ((%None) `(%None))) (parse text)))
    ((%nil) (parse text)))))

; Past a small integer it only tests the digits, and leaves the whole text to the VM.
(define %string.add_digits (lambdas (n rest whole)
  (match rest
    ((%nil) `(%Some ,(#if (%< n 10000000000000000) n (|erlang:list_to_integer/1| whole))))
    ((%cons character later)
      (#if (#if (%is_integer character) (#if (%<= 48 character) (%<= character 57) (#atom "false")) (#atom "false"))
        (%string.add_digits (#if (%< n 10000000000000000) (%+ (%* n 10) (%- character 48)) n) later whole)
        (#if (%= (%band character 255) character) `(%None) (|erlang:error/1| (#atom "bad_value"))))))))
