#!/usr/bin/env bash
# Plain numbers and bignums are integers inside a module, and nothing but the time shows it.
source "$(dirname "$0")/../lib.sh"
source "$ROOT/tests/support/dumps.sh"
source "$ROOT/tests/support/answers.sh"

CASES=$ROOT/testdata/integers
erlc -o "$SCRATCH" "$ROOT/tests/support/measure.erl"

# answers CASE plain|native TRANSLATOR_ARGUMENT...
answers() {
    translate -o m.core -e case_root "${@:3}"
    gives_answers m.core case_root "$2" "$CASES/$1.expected"
}

long_numbers() { answers long_numbers plain "$(stock_dumps "$CASES/long_numbers.v")/dump.scm"; }
check "long numbers" long_numbers

# exports scm|json: builds m with the pass and own without it, and runs the tests in exports.erl.
exports() {
    cp "$CASES"/{Exports.v,exports.erl} .
    deep_coqc Exports.v
    translate -o m.core "exports.$1"
    translate -o own.core --skip integers "exports.$1"
    compile_core m.core own.core exports.erl
    same ok "$(erl_value 'exports:check()' -pa "$SCRATCH")"
}
check "exports from Scheme keep their answers and their bounds" exports scm
check "exports from JSON keep their answers and their bounds" exports json

private_streams() {
    local dump
    dump=$(stock_dumps "$ROOT/bench/programs/streams.v")/dump.scm
    translate -o m.core "$dump"
    translate -o alone.core -e case_root "$dump"
    compile_core m.core alone.core
    same true "$(erl_value 'Work = fun(M) -> measure:work(fun() -> M:case_root(answers:encode(plain, 5000)) end) end,
        Work(m) < 2 * Work(alone)' -pa "$SCRATCH")"
}
check "exporting a stream's functions does not slow their other callers" private_streams

bignums() { answers "$1" native "$(native_dumps "$CASES/$1.v")/dump.json"; }

# lacks_words plain|native DUMP...: the code for words would be most of the module.
lacks_words() {
    answers bignum_values "$@"
    "$ROOT/build/miniml2core" -m m -e case_root --skip bignums "${@:2}" >trees
    ((2 * $(wc -l <m.core) < $(wc -l <trees))) || fail "the module has the code for words"
}

with_library() { lacks_words native "$(native_dumps "$CASES/bignum_values.v")/dump.json"; }
from_stock_dump() { lacks_words plain "$(separate_dumps "$CASES/bignum_values.v")"/*.json; }

counts_zeros() {
    bignums bignum_zeros
    compile_core m.core
    same true "$(erl_value 'measure:work(fun() -> m:case_root(1 bsl 20000) end) < 20000' -pa "$SCRATCH")"
}

if [[ -d $(coqc -where)/user-contrib/Bignums ]]; then
    check "bignums are integers" with_library
    check "bignums are integers in a stock dump" from_stock_dump
    check "tail0 works on integers, and on trees for zero" counts_zeros
    check "bignums have Coq's words" bignums bignum_words
fi
