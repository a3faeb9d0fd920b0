# shellcheck shell=bash
# For the suites whose cases are a Coq file in tests/otp and EUnit tests of its module.

DATA=$ROOT/tests/otp

# extract FILE.v ROOT...: writes the monolithic dump.json.
extract() {
    { cat "$1" && echo "Extraction Language JSON. Extraction \"dump.json\" ${*:2}."; } >Dump.v
    coqc -q -w -all -Q "$ROOT/build/theories" Erlang Dump.v
}

# eunit FILE.erl [ERL_OPTION...]: compiles and runs the tests, with the current folder's modules.
eunit() {
    erlc -I . "$1"
    erl -noshell "${@:2}" -eval "halt(case eunit:test($(basename "$1" .erl)) of ok -> 0; error -> 1 end)."
}

# passes_by_every_route NAME ROOT...: the tests of NAME.v pass through coq2beam, and from a
# monolithic dump at both levels of optimisation.
passes_by_every_route() {
    local module=${1,,} roots=("${@:2}") level
    "$ROOT/scripts/coq2beam" "$DATA/$1.v" "${@:2}"
    eunit "$DATA/${module}_tests.erl"
    extract "$DATA/$1.v" "${@:2}"
    for level in -O0 -O1; do
        translate $level -o "$module.core" "${roots[@]/#/-e}" dump.json
        compile_core "$module.core"
        eunit "$DATA/${module}_tests.erl"
    done
}

# refuses_coq TEXT SOURCE: the translator refuses the definition `root` of this Coq text.
refuses_coq() {
    echo "Require Import List. From Erlang Require Import Process GenServer. $2" >Source.v
    extract Source.v root
    refuses 1 "$1" translate -o refused.core dump.json
    [[ ! -e refused.core ]] || fail "there is output"
}
