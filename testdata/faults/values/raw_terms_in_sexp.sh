# In an S-expression dump, a raw term and a constructor that builds it are the same value.
cat >raw.sexp <<'DUMP'
(inductive shape () (Dot) (Box %nat %nat))
(define area (lambda (s) (match s ((Box w h) (%Nat.mul w h)) (_ 0))))
(define built_raw (lambda (n) (area (#tuple (#atom "Box") n 2))))
(define matched_raw (lambda (n) (match `(Box ,n ,3) ((#tuple _ w h) (%Nat.add w h)) (_ 0))))
DUMP
miniml2core -e built_raw -e matched_raw raw.sexp >raw.core
core2beam raw.core
erl -noshell -eval '{10, 8} = {raw:built_raw(5), raw:matched_raw(5)}, halt().'
