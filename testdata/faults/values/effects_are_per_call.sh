# Exporting a server and a process beside pure code leaves that code as it is.
cp "$ROOT/bench/programs/typeinfer.v" Pure.v
cat >Both.v <<'COQ'
From Erlang Require Import GenServer Process.
Require Export Pure.
Definition tally : server nat (list nat) (option nat) (option nat * nat) nat := {|
  init n := cons n nil; handle_call r s := ((r, length s), s); handle_cast n s := cons n s |}.
Definition report (to : pid nat) := send to 1.
COQ
coq2beam -o pure -m m Both.v run
coq2beam -o both -m m Both.v run tally report
functions() { awk -v RS= '!/^%%/ { gsub(/\n/, " "); print }' "$1" | sort; }
test "$(functions pure/m.core | wc -l)" -gt 10
diff /dev/null <(comm -23 <(functions pure/m.core) <(functions both/m.core))
