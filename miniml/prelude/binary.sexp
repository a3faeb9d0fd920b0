; Erlang binaries: the type of Erlang.Binary, and Coq's primitive strings.

(define %Binary.of_list (lambda (bytes) (|erlang:list_to_binary/1| bytes)))
(define %Binary.to_list (lambda (binary) (|erlang:binary_to_list/1| binary)))
(define %Binary.of_string %Binary.of_list)
(define %Binary.to_string %Binary.to_list)
(define %Binary.size (lambda (binary) (|erlang:byte_size/1| binary)))
(define %Binary.eqb %String.eqb)
(define %Binary.compare %String.compare)
(define %Binary.append (lambdas (front back) (%binary_append front back)))

(define %Binary.get (lambdas (binary index)
  (#if (%< index (%Binary.size binary)) `(%Some ,(|binary:at/2| binary index)) `(%None))))

(define %Binary.slice (lambdas (binary offset length)
  (let* ((size (%Binary.size binary))
         (start (%Z.min offset size)))
    (|erlang:binary_part/3| binary start (%Z.min length (%- size start))))))

; Coq cuts a primitive string that would be longer than max_length.

(type %PrimString.string () %pstring)
(define %PrimString.max_length 16777211)

(define %PrimString.length %Binary.size)
(define %PrimString.compare %String.compare)
(define %PrimString.sub %Binary.slice)
(define %PrimString.get (lambdas (string index) (match (%Binary.get string index) ((%Some byte) byte) ((%None) 0))))

(define %PrimString.make (lambdas (length byte)
  (|binary:copy/2| (%Binary.of_list `(%cons ,(%band byte 255) ,`(%nil))) (%Z.min length %PrimString.max_length))))

(define %PrimString.cat (lambdas (front back)
  (let ((whole (%Binary.append front back)))
    (#if (%<= (%Binary.size whole) %PrimString.max_length) whole (%Binary.slice whole 0 %PrimString.max_length)))))
