# shellcheck shell=bash disable=SC2154 # bench/run sets `options`.
# The parts of bench/run that measure the translator itself. They work in the current folder.

# cpu_ms RUNS COMMAND...: the least user and system time of that many runs.
cpu_ms() {
    local run TIMEFORMAT='%3U %3S'
    for ((run = 0; run < $1; run++)); do
        { time "${@:2}" &>output; } 2>&1 || { cat output >&2 && return 1; }
    done | awk '{ ms = ($1 + $2) * 1000; if (NR == 1 || ms < best) best = ms } END { print best }'
}

# with_ratio FORMAT: prints each line with FORMAT, then its last two fields' ratio.
with_ratio() { awk -v format="$1" '{ printf format "%8.2f\n", $1, $2, $3, $4, $3 / $4 }'; }

bench_translator() {
    local program dump lazy ours erlc
    printf '%-24s%6s%16s%12s%8s\n' 'stock JSON dump' MB 'translator ms' 'erlc ms' ratio
    for program in "$ROOT"/{bench/programs,testdata/conformance}/*.v; do
        marked 'json only' "$program" && continue
        dump=$(stock_dumps "$program")/dump.json
        (($(stat -c %s "$dump") >= 1000000)) || continue
        mapfile -t lazy < <(lazy_options "$program")
        ours=$(cpu_ms "$1" "$MINIML2CORE" "${options[@]}" "${lazy[@]}" -o large.core "$dump")
        erlc=$(cpu_ms 2 erlc large.core)
        echo "$(basename "$program" .v) $(stat -c %s "$dump")e-6 $ours $erlc"
    done | awk '{ print; mb += $2; ours += $3; erlc += $4 } END { print "all", mb, ours, erlc }' |
        with_ratio '%-24s%6.1f%16d%12d'
}

# grown SHAPE SIZE RUNS: the time in milliseconds and the peak memory in kilobytes for that input.
grown() {
    local command=("$MINIML2CORE" "${options[@]}" -o grown.core grown.scm)
    awk -v shape="$1" -v size="$2" -f "$ROOT/bench/harness/grow.awk" >grown.scm
    cpu_ms "$3" "${command[@]}"
    env time -f %M "${command[@]}" 2>&1
}

bench_scaling() {
    local shape size small large
    printf '%-16s%8s%16s%12s%8s\n' 'input grows in' size '10 x size' size ratio
    for shape in definitions:2000 depth:2000 literal:10000; do
        size=${shape#*:} shape=${shape%:*}
        small=$(grown "$shape" "$size" "$1")
        large=$(grown "$shape" $((size * 10)) "$1")
        paste <(printf '%s\n' "$shape,ms $size" "$shape,KB $size") <(echo "$large") <(echo "$small")
    done | with_ratio '%-16s%8d%16d%12d'
}

# compiled_size KIND OPTION...: bytes of .beam and erlc's milliseconds over the conformance cases.
compiled_size() {
    local program lazy
    rm -rf growth
    mkdir growth
    for program in "$ROOT"/testdata/conformance/*.v; do
        [[ $1 == stock ]] && marked 'json only' "$program" && continue
        mapfile -t lazy < <(lazy_options "$program")
        "$MINIML2CORE" "${@:2}" "${lazy[@]}" -e case_root \
            -o "growth/$(basename "$program" .v).core" "$("$1_dumps" "$program")/dump.json"
    done
    cpu_ms 1 erlc -o growth growth/*.core
    cat growth/*.beam | wc -c
}

bench_growth() {
    local kind optimised direct
    printf '%-12s%-12s%16s%12s%8s\n' conformance '' optimised -O0 ratio
    for kind in stock native; do
        optimised=$(compiled_size "$kind" "${options[@]}")
        direct=$(compiled_size "$kind" -O0)
        paste <(printf '%s\n' "$kind erlc,ms" "$kind beam,bytes") <(echo "$optimised") \
            <(echo "$direct")
    done | with_ratio '%-12s%-12s%16d%12d'
}
