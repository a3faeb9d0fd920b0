; Helpers for the code on the border with Erlang. Passes call them by name, so they are linked into
; every program, and dropped after `checks` if nothing uses them.

; Gives {Message} for the oldest message that `accept` takes, or the atom timeout. The VM waits at
; most 2^32 - 1 milliseconds at a time.
(define %border.receive (lambdas (accept delay)
  (#if (%<= delay 4294967295)
    (%receive accept delay)
    (match (%receive accept 4294967295)
      ((#tuple message) (#tuple message))
      (_ (%border.receive accept (%- delay 4294967295)))))))

(define %border.is_byte (lambda (x)
  (#if (%is_integer x) (#if (%<= 0 x) (%<= x 255) (#atom "false")) (#atom "false"))))

; These two look at no more of a string than the operation that follows them does.

(define %border.starts_with_bytes (lambdas (count text)
  (#if (%= count 0)
    (#atom "true")
    (match text
      ((%nil) (#atom "true"))
      ((%cons x rest) (#if (%border.is_byte x) (%border.starts_with_bytes (%- count 1) rest) (#atom "false")))
      (_ (#atom "false"))))))

(define %border.common_start_is_bytes (lambdas (a b)
  (match a
    ((%nil) (%is_list b))
    ((%cons x a_rest)
      (match b
        ((%nil) (#atom "true"))
        ((%cons y b_rest)
          (#if (%border.is_byte x)
            (#if (%= x y) (%border.common_start_is_bytes a_rest b_rest) (%border.is_byte y))
            (#atom "false")))
        (_ (#atom "false"))))
    (_ (#atom "false")))))

(declare %border.binary_of_list (-> #unknown %binary))
(define %border.binary_of_list (lambda (bytes) (|erlang:list_to_binary/1| bytes)))

(define %border.map_array (lambdas (f array)
  (match array
    ((#tuple length default height tree) (#tuple length (f default) height (%array.map_tree f height tree))))))

(define %array.map_tree (lambdas (f height tree)
  (#if (%= height 0)
    (f tree)
    (%list_to_tuple (%array.map_trees f (%- height 1) (|erlang:tuple_to_list/1| tree))))))

(define %array.map_trees (lambdas (f height trees)
  (match trees
    ((%nil) trees)
    ((%cons tree rest) `(%cons ,(%array.map_tree f height tree) ,(%array.map_trees f height rest))))))

; A wrapper's only free variable is what `keep` gives, where neither we nor erlc can see through it.
(define %border.keep (lambdas (number function) (%view ($opaque/1 (#tuple (#atom "$wraps") number function)))))

(define %border.kept (lambda (kept) (%element 3 kept)))

; What a wrapper that this version of the module has made keeps. Any other function of that version
; gives the atom own, and all else the atom none.
(define %border.held_by (lambda (function)
  (#if (%is_function function)
    (#if (%= (|erlang:fun_info/2| function (#atom "new_uniq")) (|erlang:fun_info/2| (lambda (x) x) (#atom "new_uniq")))
      (match (%element 2 (|erlang:fun_info/2| (%view function) (#atom "env")))
        ((%cons held others)
          (#if (%has_arity function 0)
            (match (%border.held_by held) ((#tuple number kept) (#tuple number kept)) (_ (#atom "none")))
            (match held
              ((#tuple tag number kept) (#if (%= tag (#atom "$wraps")) (#tuple number kept) (#atom "own")))
              (_ (#atom "own")))))
        (_ (#atom "own")))
      (#atom "none"))
    (#atom "none"))))

; Gives {Function} if that is what the wrapper keeps, for the type of this number.
(define %border.unwrap (lambdas (number wrapper)
  (match (%border.held_by wrapper)
    ((#tuple found function) (#if (%= found number) (#tuple function) (#atom "none")))
    (_ (#atom "none")))))

(define %border.unwrap_or_own (lambdas (number function)
  (match (%border.held_by function)
    ((#atom "own") (#tuple function))
    (_ (%border.unwrap number function)))))
