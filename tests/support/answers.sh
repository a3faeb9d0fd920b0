# shellcheck shell=bash
# Starts the VM of answers.erl, which ends with the suite, and gives cases a way to ask it.

erlc -o "$SCRATCH" "$ROOT/tests/support/answers.erl"
# It is not the suite's child: if bash loses track of a case, `wait` blocks for as long as any child lives.
exec {_requests}> >(erl -noshell -pa "$SCRATCH" -s answers serve -extra $((TIME_LIMIT * 4 / 5)) <&0 &)

# gives_answers FILE FUNCTION plain|native EXPECTED: FUNCTION, of type Z -> list Z, gives the
# answers in the file EXPECTED. FILE is a .beam, or a .core or .erl that must compile with no warning.
gives_answers() {
    mkfifo verdict
    printf '%s\n' "$PWD/$1" "$2" "$3" "$4" "$PWD/verdict" >&"$_requests"
    same ok "$(cat verdict)"
    rm verdict
}
