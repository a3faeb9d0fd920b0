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

(define %Binary.split (lambdas (binary count)
  (#if (%<= count (%Binary.size binary))
    `(%Some ,`(%pair ,(|erlang:binary_part/3| binary 0 count)
                     ,(|erlang:binary_part/3| binary count (%- (%Binary.size binary) count))))
    `(%None))))

(define %Binary.fold (lambdas (f binary start) (%binary.fold_from f binary 0 (%Binary.size binary) start)))
(define %binary.fold_from (lambdas (f binary index size total)
  (#if (%< index size) (%binary.fold_from f binary (%+ index 1) size (f total (|binary:at/2| binary index))) total)))

; The VM would take bytes and lists among the parts too.
(define %Binary.concat (lambda (parts)
  (#if (%binary.are_binaries parts) (|erlang:list_to_binary/1| parts) (|erlang:error/1| (#atom "bad_value")))))

(define %binary.are_binaries (lambda (parts)
  (match parts
    ((%nil) (#atom "true"))
    ((%cons part rest) (#if (%is_binary part) (%binary.are_binaries rest) (#atom "false"))))))

; Integers and frames. The names with a dollar sign are in coreerlang/runtime/runtime_binary.erl.

(define %Binary.of_be (lambdas (width n) (|$of_be/2| width n)))
(define %Binary.of_le (lambdas (width n) (|$of_le/2| width n)))
(define %Binary.to_be (lambda (binary) (|binary:decode_unsigned/1| binary)))
(define %Binary.to_le (lambda (binary) (|binary:decode_unsigned/2| binary (#atom "little"))))

(define %Binary.get_be (lambdas (binary offset width)
  (#if (%<= (%+ offset width) (%Binary.size binary)) `(%Some ,(|$get_be/3| binary offset width)) `(%None))))
(define %Binary.get_le (lambdas (binary offset width)
  (#if (%<= (%+ offset width) (%Binary.size binary)) `(%Some ,(|$get_le/3| binary offset width)) `(%None))))

(define %Binary.frames (lambdas (width binary)
  (#if (%= width 0)
    `(%pair ,`(%nil) ,binary)
    (match (|$frames/3| binary width `(%nil)) ((#tuple done rest) `(%pair ,(%List.rev done) ,rest))))))

(define %Binary.of_frames (lambdas (width payloads) (|$of_frames/2| width payloads)))

; UTF-8. On bad input these two functions of OTP give a tuple.

(define %Utf8.decode (lambda (binary)
  (let ((points (|unicode:characters_to_list/2| binary (#atom "utf8"))))
    (#if (%is_list points) `(%Some ,points) `(%None)))))

(define %Utf8.encode (lambda (points)
  (#if (%binary.are_scalars points) `(%Some ,(|unicode:characters_to_binary/1| points)) `(%None))))

; `bnot` raises an error if Erlang has passed anything but an integer.
(define %binary.are_scalars (lambda (points)
  (match points
    ((%nil) (#atom "true"))
    ((%cons point rest)
      (#if (%<= 0 (%bnot point))
        (|erlang:error/1| (#atom "bad_value"))
        (#if (#if (%< point 55296) (#atom "true") (#if (%< 57343 point) (%< point 1114112) (#atom "false")))
          (%binary.are_scalars rest)
          (#atom "false")))))))

; Coq's firstn and skipn, by names that elaborate/byte_lists.c knows, and what it puts in their place.

(define %Binary.firstn (lambdas (count list)
  (#if (%= count 0)
    `(%nil)
    (match list ((%nil) list) ((%cons first rest) `(%cons ,first ,(%Binary.firstn (%- count 1) rest)))))))

(define %Binary.skipn (lambdas (count list)
  (#if (%= count 0) list (match list ((%nil) list) ((%cons first rest) (%Binary.skipn (%- count 1) rest))))))

; Like firstn, this copies, and so does not keep the rest alive.
(define %border.take (lambdas (count binary) (|binary:copy/1| (%Binary.slice binary 0 count))))
(define %border.drop (lambdas (count binary) (%Binary.slice binary count (%Binary.size binary))))
(define %border.list_of_binary (lambda (binary) (%Binary.to_list binary)))

(define %border.uncons (lambda (binary)
  (#if (%= (%Binary.size binary) 0)
    (#tuple)
    (#tuple (|binary:first/1| binary) (|erlang:binary_part/3| binary 1 (%- (%Binary.size binary) 1))))))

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
