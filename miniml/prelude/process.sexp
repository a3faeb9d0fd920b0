; Erlang.Process and Erlang.GenServer. Once these are inlined, a chain of binds is straight code.

(define %Process.ret (lambda (value) (#action value)))
(define %Process.bind (lambdas (first rest) (#action (let ((value (#run first))) (#run (rest value))))))

; A loop may never end, so it is an effect even if its body has none.
(define %Process.loop (lambdas (body state)
  (#action (let ((_ (%may_loop __))) (#run (body (lambda (next) (%Process.loop body next)) state))))))

; A %message is a function that gives {Term} for a term of the type, and the atom nomatch for any
; other. border/receive.c builds one in place of each use of %Process.derived, and turns each use of
; %Process.receive_fin into one of %border.receive.

(type %message ('a))

(define %Process.derived (lambda (known) __))
(define %Process.receive_fin (lambdas (accept delay default) __))

; The VM would take binaries and lists among the bytes too.
(define %Process.utf8 (lambda (text)
  (#if (%border.starts_with_bytes -1 text) (|erlang:list_to_binary/1| text) (|erlang:error/1| (#atom "bad_value")))))

(define %Process.to_term (lambda (value) value))

(define %Process.of_term (lambdas (accept term)
  (match (accept term) ((#tuple taken) `(%Some ,taken)) (_ `(%None)))))

(define %Process.receive (lambda (accept)
  (#action (match (%receive accept (#atom "infinity")) ((#tuple taken) taken)))))

(define %Process.receive_or (lambdas (accept delay use default)
  (#action (match (%border.receive accept delay) ((#tuple taken) (use taken)) (_ default)))))

; border/server.c makes callbacks of an export of this type.
(inductive %server ('argument 'state 'call 'reply 'cast)
  (%Server (-> 'argument 'state) (-> 'call 'state (%prod 'reply 'state)) (-> 'cast 'state 'state)))
