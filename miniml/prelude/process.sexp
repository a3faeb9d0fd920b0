; Erlang.Process and Erlang.GenServer. A process is a function that does its effects when it gets
; any one argument, so once these are inlined a chain of binds is straight code.

(define %Process.ret (lambdas (value _) value))
(define %Process.bind (lambdas (first rest token) (let ((value (first token))) (rest value token))))

(define %Process.loop (lambdas (body state token)
  (body (lambdas (next token) (%Process.loop body next token)) state token)))

; A %message is {Test, Take}: `Test term` is a raw boolean, and `Take timeout` gives {Message} or
; the atom timeout. boundary/receive.c builds one in place of each use of %Process.derived, and turns
; each use of %Process.receive_fin into one of Take.

(type %message ('a))

(define %Process.derived (lambda (known) __))
(define %Process.receive_fin (lambdas (message delay default) __))

(define %Process.to_term (lambda (value) value))

(define %Process.of_term (lambdas (message term)
  (match message ((#tuple test _) (#if (test term) `(%Some ,term) `(%None))))))

(define %Process.receive (lambdas (message _)
  (match message ((#tuple _ take) (match (take (#atom "infinity")) ((#tuple taken) taken))))))

(define %Process.receive_or (lambdas (message timeout use default _)
  (match message
    ((#tuple _ take) (match (take timeout) ((#tuple taken) (use taken)) (_ default))))))

; boundary/server.c makes callbacks of an export of this type.
(inductive %server ('argument 'state 'call 'reply 'cast)
  (%Server (-> 'argument 'state) (-> 'call 'state (%prod 'reply 'state)) (-> 'cast 'state 'state)))
