; Erlang.Machine: the inside of a gen_server that runs a machine. border/server.c calls it, and only
; a program that mentions %machine links it. machine_storage.sexp keeps the state on disk.
;
; The server's state is the machine's own. The rest is in the process dictionary:
;   '$version'   of the code that made the state
;   '$awaited'   an ETS table from {'$timer', Name}, {'$job', Pid} and a monitored pid to a reference, and
;                from the reference of a job to its name

(type |%pid()| ())
(type |%atom()| ())
(type |%term()| ())
(inductive %caller () (%Caller |%pid()| |%term()|))
(inductive %address () (%Pid |%pid()|) (%Registered |%atom()|) (%Remote |%atom()| |%atom()|))

(inductive %event ('call 'cast 'message 'name 'result)
  (%Started) (%Called %caller 'call) (%Casted 'cast) (%Received 'message) (%Timeout 'name)
  (%Exited |%pid()| |%term()|) (%Finished 'name 'result) (%Failed 'name |%term()|))

(inductive %action ('reply 'message 'name 'result)
  (%Answer %caller 'reply) (%Send %address 'message) (%Tell %address |%term()|)
  (%StartTimer 'name %Z) (%CancelTimer 'name) (%Monitor |%pid()|) (%Demonitor |%pid()|)
  (%Run 'name (%process 'result)) (%Stop |%term()|))

(inductive %machine ('argument 'state 'call 'reply 'cast 'message 'name 'result)
  (%Machine
    (-> 'argument 'state)
    (-> 'argument (%option %binary))
    (-> %Z (%event 'call 'cast 'message 'name 'result) 'state
      (%prod 'state (%list (%action 'reply 'message 'name 'result))))))

(inductive %upgrade ('old 'argument 'state 'call 'reply 'cast 'message 'name 'result)
  (%Upgrade %positive (-> 'old 'state) (%machine 'argument 'state 'call 'reply 'cast 'message 'name 'result)))

(define %Machine.compare_processes (lambdas (a b)
  (#if (#if (|erlang:is_pid/1| a) (|erlang:is_pid/1| b) (#atom "false"))
    (%String.compare a b)
    (|erlang:error/1| (#atom "bad_value")))))

; What depends on the export and its types. border/server.c gives these their bodies.

(define %border.machine.module (lambda (_) __))
(define %border.machine.owner (lambda (_) __))
(define %border.machine.record (lambda (_) __))
(define %border.machine.version (lambda (_) __))
(define %border.machine.migrate (lambda (old) __))
(define %border.machine.is_old (lambda (term) __))
(define %border.machine.is_state (lambda (term) __))
(define %border.machine.is_name (lambda (term) __))
(define %border.machine.is_result (lambda (term) __))
(define %border.machine.give_reply (lambda (reply) __))
(define %border.machine.give_message (lambda (message) __))
(define %border.machine.plain_message (lambdas (message state) __))

; Callbacks

(define %border.machine.init (lambda (argument)
  (match (%border.machine.record __)
    ((%Machine initial storage handle)
      (let* ((_ (|!erlang:put/2| (#atom "$version") (%border.machine.version __)))
             (state (match (storage argument)
                      ((%Some file) (%storage.open file initial argument))
                      ((%None) (initial argument)))))
        (match (%machine.step `(%Started) state)
          ((#tuple noreply next) (#tuple (#atom "ok") next))
          ((#tuple stop reason next) (#tuple stop reason))))))))

(define %border.machine.call (lambdas (from request state) (%machine.step `(%Called ,from ,request) state)))
(define %border.machine.cast (lambdas (request state) (%machine.step `(%Casted ,request) state)))
(define %border.machine.receive (lambdas (message state) (%machine.step `(%Received ,message) state)))

; The view keeps the optimiser from concluding that a message which is a tuple is no constructor.
(define %border.machine.info (lambdas (message state)
  (match (%view message)
    ((#tuple tag a b)
      (match tag
        ((#atom "timeout") (%machine.timeout message a b state))
        ((#atom "$finished") (%machine.finished message a b state))
        ((#atom "EXIT") (%storage.linked_exit message a b state))
        (_ (%border.machine.plain_message message state))))
    ((#tuple tag reference kind process reason)
      (#if (%= tag (#atom "DOWN"))
        (%machine.down message reference process reason state)
        (%border.machine.plain_message message state)))
    (_ (%border.machine.plain_message message state)))))

(define %border.machine.code_change (lambda (state)
  (match (%machine.adopt (%machine.running_version __) state)
    ((#tuple next)
      (let* ((_ (|!erlang:put/2| (#atom "$version") (%border.machine.version __)))
             (_ (%storage.replace next)))
        (#tuple (#atom "ok") next)))
    (_ (#tuple (#atom "error") (#tuple (#atom "bad_state") state))))))

; Versions

(define %machine.running_version (lambda (_)
  (match (|!erlang:get/1| (#atom "$version")) ((#atom "undefined") 0) (version version))))

; Gives {State} for a state of this version or the one before, and otherwise an atom.
(define %machine.adopt (lambdas (version state)
  (#if (%= version (%border.machine.version __))
    (#if (%border.machine.is_state state) (#tuple state) (#atom "no"))
    (#if (%= (%+ version 1) (%border.machine.version __))
      (#if (%border.machine.is_old state) (#tuple (%border.machine.migrate state)) (#atom "no"))
      (#atom "no")))))

; Events

(define %machine.handle (lambdas (now event state)
  (match (%border.machine.record __) ((%Machine initial storage handle) (handle now event state)))))

; The versions differ if a new one was loaded without code_change.
(define %machine.step (lambdas (event state)
  (#if (%= (%machine.running_version __) (%border.machine.version __))
    (let ((now (|!os:system_time/1| (#atom "millisecond"))))
      (match (%machine.handle now event state)
        ((%pair next actions)
          (let ((_ (%storage.save now event state next))) (%machine.perform_all actions next)))))
    (|!erlang:exit/1| (#tuple (#atom "bad_state") state)))))

(define %machine.awaited (lambda (_)
  (match (|!erlang:get/1| (#atom "$awaited"))
    ((#atom "undefined")
      (let* ((table (|!ets:new/2| (%border.machine.module __) (#list (#atom "private"))))
             (_ (|!erlang:put/2| (#atom "$awaited") table)))
        table))
    (table table))))

(define %machine.await (lambdas (key value) (|!ets:insert/2| (%machine.awaited __) (#tuple key value))))

; Gives {Key, Value}, which is then no longer awaited, or an atom.
(define %machine.take (lambda (key)
  (match (|!ets:take/2| (%machine.awaited __) key) ((%cons entry rest) entry) (_ (#atom "no")))))

; Whether this is the reference that is awaited under the key, which then no longer is.
(define %machine.claim (lambdas (key reference)
  (match (%machine.take key)
    ((#tuple same awaited)
      (#if (%= awaited reference) (#atom "true") (let ((_ (%machine.await key awaited))) (#atom "false"))))
    (_ (#atom "false")))))

; A timer can fire just before it is cancelled. Names and results can come from an earlier version.
(define %machine.timeout (lambdas (message reference key state)
  (match key
    ((#tuple tag name)
      (#if (%= tag (#atom "$timer"))
        (#if (%machine.claim key reference)
          (#if (%border.machine.is_name name)
            (%machine.step `(%Timeout ,name) state)
            (%border.machine.plain_message message state))
          (#tuple (#atom "noreply") state))
        (%border.machine.plain_message message state)))
    (_ (%border.machine.plain_message message state)))))

(define %machine.down (lambdas (message reference process reason state)
  (#if (%machine.claim process reference)
    (%machine.step `(%Exited ,process ,reason) state)
    (#if (%machine.claim (#tuple (#atom "$job") process) reference)
      (%machine.end_job message reference (lambda (name) `(%Failed ,name ,reason)) state)
      (%border.machine.plain_message message state)))))

; A job sends its result and ends normally. Any other reason would stop the processes that it has linked.
(define %machine.finished (lambdas (message process result state)
  (match (%machine.take (#tuple (#atom "$job") process))
    ((#tuple same reference)
      (let ((_ (|!erlang:demonitor/2| reference (#list (#atom "flush")))))
        (%machine.end_job message reference (%machine.outcome result) state)))
    (_ (%border.machine.plain_message message state)))))

(define %machine.outcome (lambdas (result name)
  (#if (%border.machine.is_result result)
    `(%Finished ,name ,result)
    `(%Failed ,name ,(#tuple (#atom "$finished") result)))))

(define %machine.end_job (lambdas (message reference event state)
  (let ((name (%element 2 (%machine.take reference))))
    (#if (%border.machine.is_name name)
      (%machine.step (event name) state)
      (%border.machine.plain_message message state)))))

; Actions

(define %machine.perform_all (lambdas (actions state)
  (match actions
    ((%nil) (#tuple (#atom "noreply") state))
    ((%cons action rest)
      (match action
        ((%Stop reason) (let ((_ (%machine.perform_all rest state))) (#tuple (#atom "stop") reason state)))
        (_ (let ((_ (%machine.perform action))) (%machine.perform_all rest state))))))))

(define %machine.perform (lambda (action)
  (match action
    ((%Answer to reply) (|!gen_server:reply/2| to (%border.machine.give_reply reply)))
    ((%Send to message) (%machine.send to (%border.machine.give_message message)))
    ((%Tell to message) (%machine.send to message))
    ((%StartTimer name delay) (%machine.start_timer (#tuple (#atom "$timer") name) delay))
    ((%CancelTimer name) (%machine.cancel_timer (#tuple (#atom "$timer") name)))
    ((%Monitor process)
      (#if (|!ets:member/2| (%machine.awaited __) process)
        __
        (%machine.await process (|!erlang:monitor/2| (#atom "process") process))))
    ((%Demonitor process)
      (match (%machine.take process)
        ((#tuple same reference) (|!erlang:demonitor/2| reference (#list (#atom "flush"))))
        (_ __)))
    ((%Run name work)
      (let* ((server |!erlang:self/0|)
             (job (lambda (_) (|!erlang:send/2| server (#tuple (#atom "$finished") |!erlang:self/0| (#run work))))))
        (match (|!erlang:spawn_monitor/3| (#atom "erlang") (#atom "apply") (#list job (#list __)))
          ((#tuple process reference)
            (let ((_ (%machine.await (#tuple (#atom "$job") process) reference))) (%machine.await reference name))))))
    ((%Stop reason) __))))

; With its node, a name that nobody has is no error.
(define %machine.send (lambdas (address message)
  (|!erlang:send/2|
    (match address
      ((%Pid process) process)
      ((%Registered name) (#tuple name |!erlang:node/0|))
      ((%Remote name node) (#tuple name node)))
    message)))

; The VM refuses a delay of centuries.
(define %machine.start_timer (lambdas (key delay)
  (let ((timer (|!erlang:start_timer/3| (%Z.min (%Z.max delay 0) 3155760000000) |!erlang:self/0| key)))
    (#if (|!ets:insert_new/2| (%machine.awaited __) (#tuple key timer))
      __
      (let ((_ (%machine.cancel_timer key))) (%machine.await key timer))))))

(define %machine.cancel_timer (lambda (key)
  (match (%machine.take key)
    ((#tuple same reference)
      (|!erlang:cancel_timer/2| reference
        (#list (#tuple (#atom "async") (#atom "true")) (#tuple (#atom "info") (#atom "false")))))
    (_ __))))
