# shellcheck shell=bash disable=SC2154 # bench/run sets `options`.
# The parts of bench/run that time generated code. Each prepare_* builds a module and its twin in
# the current folder, and prints the five arguments that describe the pair to race.erl.

# prepare_program NAME.v: a comment (* group: G *) names the geometric mean that it counts in.
prepare_program() {
    local name group lazy
    name=$(basename "$1" .v)
    group=$(setting group "$1")
    mapfile -t lazy < <(lazy_options "$1")
    "$MINIML2CORE" "${options[@]}" "${lazy[@]}" -e run=case_root -o "$name.core" \
        "$(native_dumps "$1")/dump.json"
    erlc "$name.core" "${1%.v}_twin.erl" >&2
    printf '%s\n' "${group:-base}" "$name" native "${name}_twin" "${1%.v}.full"
}

# prepare_shape FOLDER: it holds NAME.erl and NAME_twin.erl, each with run/1; NAME.full; and Coq
# files, each with its own command line in a comment (* coq2beam: ARGUMENT... *).
prepare_shape() {
    local name file arguments
    name=$(basename "$1")
    for file in "$1"/*.v; do
        read -ra arguments <<<"$(setting coq2beam "$file")"
        (cd "$1" && "$ROOT/scripts/coq2beam" -o "$OLDPWD" "${arguments[@]}" >&2)
    done
    erlc "$1"/*.erl >&2
    printf '%s\n' '' "$name" native "${name}_twin" "$1/$name.full"
}

# prepare_plain NAME.v
prepare_plain() {
    local name lazy
    name=$(basename "$1" .v)
    mapfile -t lazy < <(lazy_options "$1")
    "$MINIML2CORE" "${options[@]}" "${lazy[@]}" -e run=case_root -o "${name}_plain.core" \
        "$(stock_dumps "$1")/dump.json"
    erlc "${name}_plain.core" "${1%.v}_twin.erl" >&2
    printf '%s\n' plain "${name}_plain" plain "${name}_twin" "${1%.v}.full"
}

# race RUNS CHART: times the pairs in the file `pairs`. Idle schedulers must not spin, since their
# time would count.
race() {
    xargs -d '\n' -a pairs erl -noshell +sbwt none +sbwtdcpu none +sbwtdio none \
        -s race main -extra "$1" "$2"
}

# bench_pairs RUNS CHART (NAME.v | FOLDER)...
bench_pairs() {
    local source
    for source in "${@:3}"; do
        if [[ -d $source ]]; then prepare_shape "$source"; else prepare_program "$source"; fi
    done >pairs
    race "$1" "$2"
}

bench_plain() {
    local program
    for program in "$ROOT"/bench/programs/*.v; do
        marked 'json only' "$program" || prepare_plain "$program"
    done >pairs
    race "$1" ''
}
