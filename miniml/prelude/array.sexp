; Persistent arrays. An array is {Length, Default, Height, Tree}. A tree of height 1 is a tuple of up
; to 16 elements, and a higher one a tuple of up to 16 lower trees; each hexadecimal digit of an index
; picks a branch. Coq's greatest length needs a height of 6.

(type %PArray.array ('a) (%array 'a))
(define %PArray.max_length 4194303)

(define %PArray.length (lambda (array) (match array ((#tuple length _ _ _) length))))
(define %PArray.default (lambda (array) (match array ((#tuple _ default _ _) default))))
(define %PArray.copy (lambda (array) array))

; The branches of a new tree are one shared term, so this takes a step for each level.
(define %PArray.make (lambdas (length x) (%array.fill (%Z.min length %PArray.max_length) x 1 x)))

(define %array.fill (lambdas (length default height branch)
  (let ((tree (|erlang:make_tuple/2| 16 branch)))
    (#if (%<= length (%bsl 1 (%* 4 height)))
      (#tuple length default height tree)
      (%array.fill length default (%+ height 1) tree)))))

(declare %array.of_list (-> (%list 'a) 'a (%array 'a)))
(define %array.of_list (lambdas (elements default) (%array.build (%length elements) default 1 elements)))

(define %array.build (lambdas (length default height branches)
  (let ((count (%length branches)))
    (#if (%<= count 16)
      (#tuple length default height (%list_to_tuple branches))
      (%array.build length default (%+ height 1) (%array.group count branches))))))

(define %array.group (lambdas (count items)
  (#if (%<= count 16)
    `(%cons ,(%list_to_tuple items) ,`(%nil))
    (match (|lists:split/2| 16 items)
      ((#tuple front rest) `(%cons ,(%list_to_tuple front) ,(%array.group (%- count 16) rest)))))))

; get and set have code for each height, because the VM shifts much faster by a constant.

(define %array.position (lambdas (index height) (%+ (%band (%bsr index (%* 4 (%- height 1))) 15) 1)))
(define %array.branch (lambdas (tree index height) (%element (%array.position index height) tree)))

(define %array.get1 (lambdas (tree index) (%array.branch tree index 1)))
(define %array.get2 (lambdas (tree index) (%array.get1 (%array.branch tree index 2) index)))
(define %array.get3 (lambdas (tree index) (%array.get2 (%array.branch tree index 3) index)))
(define %array.get4 (lambdas (tree index) (%array.get3 (%array.branch tree index 4) index)))
(define %array.get5 (lambdas (tree index) (%array.get4 (%array.branch tree index 5) index)))
(define %array.get6 (lambdas (tree index) (%array.get5 (%array.branch tree index 6) index)))

(define %PArray.get (lambdas (array index)
  (match array
    ((#tuple length default height tree)
      (#if (%< index length)
        (match height
          (1 (%array.get1 tree index)) (2 (%array.get2 tree index)) (3 (%array.get3 tree index))
          (4 (%array.get4 tree index)) (5 (%array.get5 tree index)) (_ (%array.get6 tree index)))
        default)))))

(define %array.set_below (lambdas (height set_branch tree index x)
  (let ((position (%array.position index height)))
    (%setelement position tree (set_branch (%element position tree) index x)))))

(define %array.set1 (lambdas (tree index x) (%setelement (%array.position index 1) tree x)))
(define %array.set2 (lambdas (tree index x) (%array.set_below 2 %array.set1 tree index x)))
(define %array.set3 (lambdas (tree index x) (%array.set_below 3 %array.set2 tree index x)))
(define %array.set4 (lambdas (tree index x) (%array.set_below 4 %array.set3 tree index x)))
(define %array.set5 (lambdas (tree index x) (%array.set_below 5 %array.set4 tree index x)))
(define %array.set6 (lambdas (tree index x) (%array.set_below 6 %array.set5 tree index x)))

(define %PArray.set (lambdas (array index x)
  (match array
    ((#tuple length default height tree)
      (#if (%< index length)
        (#tuple length default height
          (match height
            (1 (%array.set1 tree index x)) (2 (%array.set2 tree index x)) (3 (%array.set3 tree index x))
            (4 (%array.set4 tree index x)) (5 (%array.set5 tree index x)) (_ (%array.set6 tree index x))))
        array)))))

; Their names in Rocq 9.
(type %PrimArray.array ('a) (%array 'a))
(define %PrimArray.max_length %PArray.max_length)
(define %PrimArray.length %PArray.length)
(define %PrimArray.default %PArray.default)
(define %PrimArray.copy %PArray.copy)
(define %PrimArray.make %PArray.make)
(define %PrimArray.get %PArray.get)
(define %PrimArray.set %PArray.set)
