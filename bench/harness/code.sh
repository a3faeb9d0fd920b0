# shellcheck shell=bash disable=SC2154 # bench/run sets `options`.
# The parts of bench/run that time generated code. Each prepare_* builds a module and its twin in
# the current folder, and prints the four arguments that describe the pair to race.erl.

# prepare_program NAME.v: a comment (* group: G *) names the geometric mean that it counts in.
prepare_program() {
    local name group lazy
    name=$(basename "$1" .v)
    group=$(setting group "$1")
    mapfile -t lazy < <(lazy_options "$1")
    "$MINIML2CORE" "${options[@]}" "${lazy[@]}" -e run=case_root -o "$name.core" \
        "$(native_dumps "$1")/dump.json"
    erlc "$name.core" "${1%.v}_twin.erl" >&2
    printf '%s\n' "${group:-base}" "$name" "${name}_twin" "${1%.v}.full"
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
    printf '%s\n' '' "$name" "${name}_twin" "$1/$name.full"
}

# race MODULE ARGUMENT...: has the module time what the file `pairs` lists. Idle schedulers must not
# spin, since their time would count.
race() {
    xargs -d '\n' -a pairs erl -noshell +sbwt none +sbwtdcpu none +sbwtdio none \
        -s "$1" main -extra "${@:2}"
}

# bench_pairs RUNS CHART (NAME.v | FOLDER)...
bench_pairs() {
    local source
    for source in "${@:3}"; do
        if [[ -d $source ]]; then prepare_shape "$source"; else prepare_program "$source"; fi
    done >pairs
    race race "$1" "$2"
}

# bench_source RUNS NAME.v...: the module from Erlang source is "ours", and the one from Core its twin.
bench_source() {
    local program name lazy kind
    for program in "${@:2}"; do
        name=$(basename "$program" .v)
        mapfile -t lazy < <(lazy_options "$program")
        for kind in erl core; do
            "$MINIML2CORE" "${options[@]}" "${lazy[@]}" -e run=case_root --emit=$kind \
                -o "${name}_$kind.$kind" "$(native_dumps "$program")/dump.json"
        done
        erlc "${name}_erl.erl" "${name}_core.core" >&2
        printf '%s\n' source "${name}_erl" "${name}_core" "${program%.v}.full"
    done >pairs
    race race "$1" ''
}
