#!/usr/bin/env bash
# Every program in testdata/conformance gives Coq's answers, by every route from Coq to the VM.
# A case is named ROUTE/PROGRAM, so `tests/run -k '^native/' conformance` takes one route.
# Without -k, most routes take only a fifth of the programs; `-k .` runs them all.
source "$(dirname "$0")/../lib.sh"
source "$ROOT/tests/support/dumps.sh"
source "$ROOT/tests/support/answers.sh"

# Each route is a function of these, and of translator options.
program='' expected='' module='' lazy=()

translated() {
    translate -o "$module.core" "${@:2}"
    gives_answers "$module.core" case_root "$1" "$expected"
}

scheme() { translated plain "$@" "$(stock_dumps "$program")/dump.scm"; }

json() { translated plain "$@" "${lazy[@]}" "$(stock_dumps "$program")/dump.json"; }

scheme_native() { translated native --native "$@" "$(stock_dumps "$program")/dump.scm"; }

json_native() { translated native --native "$@" "${lazy[@]}" "$(stock_dumps "$program")/dump.json"; }

separate_native() { translated native --native "${lazy[@]}" "$(separate_dumps "$program")"/*.json; }

# Per-file dumps are the only stock dumps that identify primitives.
separate() { translated plain "$@" "${lazy[@]}" "$(separate_dumps "$program")"/*.json; }

native() {
    translated native "$@" "${lazy[@]}" -e case_root "$(native_dumps "$program")/dump.json"
}

erlang_source() {
    translate --emit=erl -o "$module.erl" "$@" "${lazy[@]}" -e case_root \
        "$(native_dumps "$program")/dump.json"
    gives_answers "$module.erl" case_root native "$expected"
}

# The second translation is by the release build, so this also compares it with the sanitized one.
round_trip() {
    local dump
    dump=$("$1" "$program")/$2
    [[ $dump == *.json ]] || lazy=()
    translate -m m "${lazy[@]}" "$dump" >direct
    translate -m m "${lazy[@]}" --emit=sexp "$dump" >m.sexp
    "$ROOT/build/miniml2core" -m m m.sexp >indirect
    diff direct indirect
}

coq2beam() {
    local name=${program##*/}
    # coq2beam trusts a .vo only beside the .aux that says what it was made from.
    cp -p "$(compiled "$program")"/{"$name"{,o},".${name%.v}.aux"} .
    "$ROOT/scripts/coq2beam" -m "$module" "${@:2}" "$name" run
    gives_answers "$module.beam" run "$1" "$expected"
}

# is_sampled ROUTE PROGRAM: every program takes the main routes, and a fixed share the others.
is_sampled() {
    local sum
    [[ -z ${ONLY:-} && $1 != @(scheme|separate|native) ]] || return 0
    read -r sum _ < <(cksum <<<"$1/$2")
    ((sum % 5 == 0))
}

# route NAME COMMAND...
route() {
    local name
    name=$(basename "$program" .v)
    is_sampled "$1" "$name" || return 0
    module=${1//-/_}_$name
    check "$1/$name" "${@:2}"
}

for program in "$ROOT"/testdata/conformance/*.v; do
    expected=${program%.v}.expected
    mapfile -t lazy < <(lazy_options "$program")
    if marked 'json only' "$program"; then
        route separate separate
        route separate-O0 separate -O0
        route separate-native separate_native
    else
        route scheme scheme
        route scheme-O0 scheme -O0
        route json json
        route json-O0 json -O0
        route scheme-native scheme_native
        route json-native json_native -e case_root
        route sexp-scheme round_trip stock_dumps dump.scm
        route sexp-json round_trip stock_dumps dump.json
    fi
    route native native
    route native-O0 native -O0
    route erl erlang_source
    [[ $program != */@(lang|co)_* ]] || route erl-O0 erlang_source -O0
    route sexp-native round_trip native_dumps dump.json
    route coq2beam coq2beam native
    route coq2beam-plain coq2beam plain --plain
done
