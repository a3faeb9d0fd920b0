; Erlang.Map. `compare` is the instance of Key, which is all that is left of it after extraction.

(type %map ('key 'value))

; The VM takes any term for a key. Comparing one with itself uses all of it, and so checks whatever
; part of it came from Erlang. The optimiser must not see that the two are the same.
(define %map.checked (lambdas (compare key)
  (match (compare key (|$opaque/1| key)) ((%Eq) key) (_ (|erlang:error/1| (#atom "bad_value"))))))

; border/keys.c builds one in place of each use.
(define %Key.inspection (lambdas (key order) order))

(define %Map.empty (lambda (compare) (|maps:from_list/1| (#list))))
(define %Map.size (lambdas (compare map) (|erlang:map_size/1| map)))
(define %Map.add (lambdas (compare key value map) (%map_put (%map.checked compare key) value map)))
(define %Map.remove (lambdas (compare key map) (%map_remove (%map.checked compare key) map)))

(define %Map.find (lambdas (compare key map)
  (match (%map_find (%map.checked compare key) map) ((#tuple ok value) `(%Some ,value)) (_ `(%None)))))

; A merge sort of ascending runs. The VM's own order, which is the same for most keys, leaves one run.
(define %Map.elements (lambdas (compare map)
  (let ((descending (|lists:reverse/1| (|lists:keysort/2| 1 (|maps:to_list/1| map)))))
    (%map.merge_all compare (%map.runs compare descending `(%nil) `(%nil))))))

(define %map.precedes (lambdas (compare key entries)
  (match entries
    ((%nil) (#atom "true"))
    ((%cons entry rest)
      (match entry
        ((%pair first value)
          (match (compare key first) ((%Eq) (#atom "false")) ((%Lt) (#atom "true")) ((%Gt) (#atom "false"))
            (_ (|erlang:error/1| (#atom "bad_value"))))))))))

(define %map.runs (lambdas (compare entries run runs)
  (match entries
    ((%nil) `(%cons ,run ,runs))
    ((%cons entry rest)
      (match entry
        ((#tuple key value)
          (#if (%map.precedes compare key run)
            (%map.runs compare rest `(%cons ,`(%pair ,key ,value) ,run) runs)
            (%map.runs compare rest `(%cons ,`(%pair ,key ,value) ,`(%nil)) `(%cons ,run ,runs)))))))))

(define %map.merge (lambdas (compare left right)
  (match left
    ((%nil) right)
    ((%cons entry rest)
      (match entry
        ((%pair key value)
          (#if (%map.precedes compare key right)
            `(%cons ,entry ,(%map.merge compare rest right))
            (match right ((%cons first others) `(%cons ,first ,(%map.merge compare left others)))))))))))

(define %map.merge_pairs (lambdas (compare runs)
  (match runs
    ((%nil) runs)
    ((%cons left others)
      (match others
        ((%nil) runs)
        ((%cons right rest) `(%cons ,(%map.merge compare left right) ,(%map.merge_pairs compare rest))))))))

(define %map.merge_all (lambdas (compare runs)
  (match runs
    ((%cons run rest)
      (match rest ((%nil) run) (_ (%map.merge_all compare (%map.merge_pairs compare runs))))))))

; For border/type_test.c and border/convert.c.

(define %border.is_map_of (lambdas (is_key is_value map)
  (#if (|erlang:is_map/1| map) (%map.all is_key is_value (|maps:to_list/1| map)) (#atom "false"))))

(define %map.all (lambdas (is_key is_value entries)
  (match entries
    ((%nil) (#atom "true"))
    ((%cons entry rest)
      (match entry
        ((#tuple key value)
          (#if (is_key key)
            (#if (is_value value) (%map.all is_key is_value rest) (#atom "false"))
            (#atom "false"))))))))

(define %border.convert_map (lambdas (of_key of_value map)
  (%map.convert of_key of_value (|maps:to_list/1| map) (%Map.empty __))))

(define %map.convert (lambdas (of_key of_value entries map)
  (match entries
    ((%nil) map)
    ((%cons entry rest)
      (match entry
        ((#tuple key value) (%map.convert of_key of_value rest (%map_put (of_key key) (of_value value) map))))))))
