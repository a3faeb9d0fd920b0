# shellcheck shell=bash disable=SC2154 # bench/run sets `options`.
# The part of bench/run that takes each program along the three routes, and through OCaml.

# ocaml_time NAME.v: prints the time, in milliseconds, of Coq's stock extraction under ocamlopt: the
# least of three, unless it is long. It is kept beside the dumps, since no change of ours affects it.
ocaml_time() (
    name=$(basename "$1" .v)
    cd "$(compiled "$1")" || exit
    if [[ ! -s ocaml.ms ]]; then
        setup='' packages=()
        if marked 'json only' "$1"; then
            setup='Require ExtrOCamlInt63.'
            packages=(-rectypes -thread -package coq-core.kernel -linkpkg)
        fi
        IFS='[]' read -r size answer _ < <(tr -d '{}\n' <"${1%.v}.full" && echo)
        cat >Timed.v <<END
Require Import ZArith List Extraction. Require $name. $setup Import ListNotations. Open Scope Z_scope.
Definition verdict (_ : Z) := if list_eq_dec Z.eq_dec ($name.run ${size%%,*}) [${answer//,/;}] then Eq else Lt.
Extraction "timed.ml" verdict.
END
        deep_coqc Timed.v
        # OCaml would stop at an axiom, such as those of the reals, though nothing uses its value.
        sed -i 's/failwith "AXIOM TO BE REALIZED[^"]*"/Obj.magic __/' timed.ml
        echo 'assert (Timed.(verdict Z0 = Eq)); Printf.printf "%.1f" (Sys.time () *. 1000.); print_newline ()' >main.ml
        ocamlfind ocamlopt "${packages[@]}" -w -a -o timed timed.mli timed.ml main.ml
        ulimit -s hard
        SECONDS=0
        times=$(./timed && if ((SECONDS < 5)); then ./timed && ./timed; fi)
        sort -n <<<"$times" | sed -n 1p >ocaml.ms
    fi
    cat ocaml.ms
)

# prepare_routes NAME.v: builds the modules, and prints the three arguments for routes.erl.
prepare_routes() {
    local name lazy stock
    name=$(basename "$1" .v)
    stock=$(stock_dumps "$1")
    mapfile -t lazy < <(lazy_options "$1")
    "$MINIML2CORE" "${options[@]}" -o "${name}_plain.core" "$stock/dump.scm"
    "$MINIML2CORE" "${options[@]}" --native -e case_root -o "${name}_scheme.core" "$stock/dump.scm"
    "$MINIML2CORE" "${options[@]}" "${lazy[@]}" --native -e case_root -o "${name}_json.core" \
        "$stock/dump.json"
    "$MINIML2CORE" "${options[@]}" "${lazy[@]}" -e case_root -o "${name}_library.core" \
        "$(native_dumps "$1")/dump.json"
    erlc "$name"_{plain,scheme,json,library}.core >&2
    printf '%s\n' "$name" "${1%.v}.full"
    ocaml_time "$1"
}

# bench_routes RUNS NAME.v...: a Scheme dump cannot express the programs that use primitives.
bench_routes() {
    local program
    for program in "${@:2}"; do
        marked 'json only' "$program" || prepare_routes "$program"
    done >pairs
    race routes "$1"
}

# bench_libraries RUNS: the programs of bench/libraries, which need the packages that they name.
bench_libraries() {
    local program name
    for program in "$ROOT"/bench/libraries/*.v; do
        name=$(basename "$program" .v)
        cp -p "$(compiled "$program")/$name".v{,o} .
        "$ROOT/scripts/coq2beam" "$name.v" run >&2
        printf '%s\n' "$name" "${program%.v}.full"
        ocaml_time "$program"
    done >pairs
    race libraries "$1"
}
