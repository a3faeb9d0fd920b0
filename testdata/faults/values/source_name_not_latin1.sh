# erlc rejects source whose module has a name outside Latin-1, so the translator refuses it with advice.
export LC_ALL=C.UTF-8
cat >Pairs.v <<'COQ'
Record λpair := { first : nat; second : nat }.
Definition origin := {| first := 0; second := 0 |}.
COQ
if coq2beam --emit=erl -m λ Pairs.v origin 2>log; then exit 1; fi
grep -q 'not in Latin-1; choose one with -m' log
if coq2beam --emit=erl --style=elixir Pairs.v origin 2>log; then exit 1; fi
grep -q 'not in Latin-1; rename it' log
coq2beam --emit=erl -m é Pairs.v origin
