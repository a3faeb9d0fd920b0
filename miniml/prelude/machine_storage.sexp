; The file of a durable machine: a disk_log of {Checksum, Bytes}, where the bytes encode one of
;
;   {state, Owner, Version, State}    the whole state. Owner is the module, or {Module, Style}
;   {event, Code, Now, Event}         a step from the state before it, by the code with this MD5
;
; A small state is appended whole. A large one is written to a new file, which then takes the old
; one's name, and is followed by events until those take as much room. So an update costs constant
; time on average, and a file is never repaired or changed in place.
;
; The process dictionary has '$storage': {File, Code, State, Size, Room}. State is the one that the
; file gives, Size that of its last whole state, and Room the bytes that may still be appended.

(define %storage.is_small (lambda (size) (%<= size 4096)))
(define %storage.room (lambda (size) (%Z.max size 1048576)))

(define %storage.fail (lambdas (file reason) (|!erlang:exit/1| (#tuple (#atom "bad_storage") file reason))))

; The result of an operation on the file, unless that is an error.
(define %storage.sure (lambdas (file result)
  (match result
    ((#tuple tag reason) (#if (%= tag (#atom "error")) (%storage.fail file reason) result))
    (_ result))))

(define %storage.code (lambda (_) (|!erlang:get_module_info/2| (%border.machine.module __) (#atom "md5"))))

; A log is named after its file, so a second server of this node cannot open it.
(define %storage.log (lambda (file) (#tuple (#atom "$storage") file)))

(define %storage.open_log (lambdas (file mode repair)
  (%storage.sure file
    (|!disk_log:open/1|
      (#list (#tuple (#atom "name") (%storage.log file)) (#tuple (#atom "file") file)
        (#tuple (#atom "mode") mode) (#tuple (#atom "repair") repair) (#tuple (#atom "quiet") (#atom "true")))))))

(define %storage.close (lambda (file) (%storage.sure file (|!disk_log:close/1| (%storage.log file)))))

; OTP cannot lock a file against another VM. So a server writes a token to FILE.owner before it
; reads its state, and counts a write as done only if the token is still there afterwards. The
; server that started last has therefore read all that any earlier one acknowledged.

(define %storage.owner_file (lambda (file) (|lists:concat/1| (#list file (#atom ".owner")))))

(define %storage.claim (lambda (file)
  (let* ((token (|erlang:term_to_binary/1|
                  (#tuple |!os:getpid/0| |!os:system_time/0| |!erlang:make_ref/0|)))
         (_ (%storage.sure file (|!file:write_file/2| (%storage.owner_file file) token))))
    (|!erlang:put/2| (#atom "$storage_owner") (#tuple (#atom "ok") token)))))

(define %storage.check_claim (lambda (file)
  (#if (%= (|!file:read_file/1| (%storage.owner_file file)) (|!erlang:get/1| (#atom "$storage_owner")))
    __
    (%storage.fail file (#atom "taken_over")))))

; Writing

(define %storage.append (lambdas (file bytes)
  (let ((_ (%storage.sure file (|!disk_log:log/2| (%storage.log file) (#tuple (|erlang:crc32/1| bytes) bytes)))))
    (%storage.sure file (|!disk_log:sync/1| (%storage.log file))))))

(define %storage.encode (lambda (state)
  (|!erlang:term_to_binary/1|
    (#tuple (#atom "state") (%border.machine.owner __) (%machine.running_version __) state))))

(define %storage.note (lambdas (file state size room)
  (|!erlang:put/2| (#atom "$storage") (#tuple file (%storage.code __) state size room))))

; A new name is on disk only once its folder is.
(define %storage.sync_folder (lambda (file)
  (match (%storage.sure file
           (|!file:open/2| (|filename:dirname/1| file) (#list (#atom "read") (#atom "raw") (#atom "directory"))))
    ((#tuple ok folder) (let ((_ (%storage.sure file (|!file:sync/1| folder)))) (|!file:close/1| folder))))))

; The mode is the eighth element of a file_info record.
(define %storage.copy_mode (lambdas (file new)
  (match (|!file:read_file_info/1| file)
    ((#tuple tag info)
      (#if (%= tag (#atom "ok")) (%storage.sure new (|!file:change_mode/2| new (%element 8 info))) __)))))

(define %storage.create (lambdas (file state)
  (let* ((bytes (%storage.encode state))
         (new (|lists:concat/1| (#list file (#atom ".new"))))
         (_ (%storage.check_claim file))
         (_ (|!file:delete/1| new))
         (_ (%storage.open_log new (#atom "read_write") (#atom "false")))
         (_ (%storage.copy_mode file new))
         (_ (%storage.append new bytes))
         (_ (%storage.close new))
         (_ (%storage.check_claim file))
         (_ (%storage.sure file (|!file:rename/2| new file)))
         (_ (%storage.sync_folder file))
         (_ (%storage.check_claim file))
         (_ (%storage.open_log file (#atom "read_write") (#atom "false"))))
    (%storage.note file state (%Binary.size bytes) (%storage.room (%Binary.size bytes))))))

(define %storage.replace (lambda (state)
  (match (|!erlang:get/1| (#atom "$storage"))
    ((#tuple file code saved size room) (let ((_ (%storage.close file))) (%storage.create file state)))
    (_ __))))

(define %storage.extend (lambdas (file bytes state size room)
  (#if (%<= (%Binary.size bytes) room)
    (let* ((_ (%storage.append file bytes))
           (_ (%storage.check_claim file)))
      (%storage.note file state size (%- room (%Binary.size bytes))))
    (%storage.replace state))))

; Comparing a large state could walk all of it. So it counts as unchanged only if it is the same term
; in memory, or the same below a few levels of tuples. A small one is compared by its bytes, since
; 0.0 =:= -0.0 before OTP 27.
(define %storage.is_unchanged (lambdas (state saved size)
  (#if (%storage.is_same state saved 3)
    (#atom "true")
    (#if (%storage.is_small size)
      (#if (%= state saved) (%= (%storage.encode state) (%storage.encode saved)) (#atom "false"))
      (#atom "false")))))

(define %storage.is_same (lambdas (a b levels)
  (#if (|erts_debug:same/2| a b)
    (#atom "true")
    (#if (#if (%< 0 levels) (#if (|erlang:is_tuple/1| a) (|erlang:is_tuple/1| b) (#atom "false")) (#atom "false"))
      (#if (%= (%tuple_size a) (%tuple_size b)) (%storage.are_same a b (%tuple_size a) (%- levels 1)) (#atom "false"))
      (#atom "false")))))

(define %storage.are_same (lambdas (a b count levels)
  (#if (%= count 0)
    (#atom "true")
    (#if (%storage.is_same (%element count a) (%element count b) levels)
      (%storage.are_same a b (%- count 1) levels)
      (#atom "false")))))

; An event can be replayed only by the same code, and from the state that it met.
(define %storage.save (lambdas (now event before state)
  (match (|!erlang:get/1| (#atom "$storage"))
    ((#tuple file code saved size room)
      (#if (%storage.is_unchanged state saved size)
        (|!erlang:put/2| (#atom "$storage") (#tuple file code state size room))
        (#if (%storage.is_small size)
          (let ((bytes (%storage.encode state)))
            (#if (%storage.is_small (%Binary.size bytes))
              (%storage.extend file bytes state (%Binary.size bytes) room)
              (%storage.replace state)))
          (#if (#if (%= before saved) (%= code (%storage.code __)) (#atom "false"))
            (%storage.extend file (|!erlang:term_to_binary/1| (#tuple (#atom "event") code now event)) state size room)
            (%storage.replace state)))))
    (_ __))))

; Leaves a file without events, which any later code can read. After a crash gen_server has the
; state from before the last step, so this takes the saved one.
(define %border.machine.terminate (lambda (_)
  (match (|!erlang:get/1| (#atom "$storage"))
    ((#tuple file code saved size room)
      (let* ((_ (#if (%storage.is_small size) __ (%storage.replace saved)))
             (_ (%storage.close file)))
        (#atom "ok")))
    (_ (#atom "ok")))))

; A durable server traps exits only so that it gets to terminate. Those come from a process or a port.
(define %storage.linked_exit (lambdas (message sender reason state)
  (match (#if (#if (|erlang:is_pid/1| sender) (#atom "true") (|erlang:is_port/1| sender))
           (|!erlang:get/1| (#atom "$storage"))
           (#atom "undefined"))
    ((#atom "undefined") (%border.machine.plain_message message state))
    (_ (#if (%= reason (#atom "normal")) (#tuple (#atom "noreply") state) (#tuple (#atom "stop") reason state))))))

; Reading

(define %storage.is_missing (lambda (file)
  (%= (|!file:read_link_info/1| file) (#tuple (#atom "error") (#atom "enoent")))))

; The first reading keeps a server that cannot use the file from stopping one that can.
(define %storage.open (lambdas (name initial argument)
  (let* ((file (|!filename:absname/1| (|!unicode:characters_to_list/1| name)))
         (_ (#if (%storage.is_missing file) __ (%storage.recover file)))
         (_ (%storage.sure file (|!filelib:ensure_dir/1| file)))
         (_ (%storage.claim file))
         (state (#if (%storage.is_missing file) (initial argument) (%storage.recover file)))
         (_ (%storage.create file state))
         (_ (|!erlang:process_flag/2| (#atom "trap_exit") (#atom "true"))))
    state)))

(define %storage.recover (lambda (file)
  (let* ((_ (%storage.open_log file (#atom "read_only") (#atom "false")))
         (found (%storage.read file (#atom "start") (#atom "nothing")))
         (_ (%storage.close file)))
    (match found
      ((#tuple version state)
        (match (%machine.adopt version state)
          ((#tuple adopted) adopted)
          (_ (%storage.fail file (#tuple (#atom "bad_state") version)))))
      (_ (%storage.fail file (#atom "foreign")))))))

; `found` is {Version, State} once there has been a state. A third element counts bad bytes.
(define %storage.read (lambdas (file position found)
  (match (%storage.sure file (|!disk_log:chunk/2| (%storage.log file) position))
    ((#atom "eof") found)
    ((#tuple next items) (%storage.read file next (%storage.read_items file items found)))
    (_ (%storage.fail file (#atom "torn"))))))

(define %storage.read_items (lambdas (file items found)
  (match items
    ((%nil) found)
    ((%cons item rest) (%storage.read_items file rest (%storage.apply file (%storage.decode file item) found))))))

(define %storage.decode (lambdas (file item)
  (match item
    ((#tuple checksum bytes)
      (#if (#if (%is_integer checksum) (%is_binary bytes) (#atom "false"))
        (#if (%= checksum (|erlang:crc32/1| bytes))
          (|!erlang:binary_to_term/1| bytes)
          (%storage.fail file (#atom "torn")))
        (%storage.fail file (#atom "foreign"))))
    (_ (%storage.fail file (#atom "foreign"))))))

; One term can be different values in two styles, so a file in another style is not read.
(define %storage.stranger (lambda (owner)
  (match (match owner ((#tuple module style) owner) (_ (#tuple owner (#atom "coq"))))
    ((#tuple module style)
      (#if (%= module (%border.machine.module __)) (#tuple (#atom "style") style) (#atom "foreign"))))))

(define %storage.apply (lambdas (file entry found)
  (match entry
    ((#tuple tag source a b)
      (match tag
        ((#atom "state")
          (#if (%= source (%border.machine.owner __)) (#tuple a b) (%storage.fail file (%storage.stranger source))))
        ((#atom "event")
          (match found
            ((#tuple version state)
              (#if (%= source (%storage.code __))
                (match (%machine.handle a b state) ((%pair next actions) (#tuple version next)))
                (%storage.fail file (#atom "events_of_other_code"))))
            (_ (%storage.fail file (#atom "foreign")))))
        (_ (%storage.fail file (#atom "foreign")))))
    (_ (%storage.fail file (#atom "foreign"))))))
