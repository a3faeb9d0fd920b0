#!/usr/bin/env bash
# Generated modules in a busy node: cached constants, reloading and streams. See tests/load/.
source "$(dirname "$0")/../lib.sh"

TIME_LIMIT=60

# build LEVEL: the modules that the scenarios load, in a folder of that name.
build() {
    mkdir -p "$SCRATCH/$1"/{1..4}
    cd "$SCRATCH/$1"
    cp "$ROOT/tests/load/subject.sexp" all.sexp
    for i in {1..60}; do
        echo "(declare tower$i tree) (define tower$i \`(Node ,tower$((i - 1)) ,tower$((i - 1))))"
    done >>all.sexp
    for version in {1..4}; do
        sed "s/(define version 1)/(define version $version)/" all.sexp >"$version.sexp"
        translate "$1" -o "$version/subject.core" "$version.sexp"
    done
    translate "$1" -o 2/other.core 2.sexp
    for version in {1..4}; do compile_core -o "$version" "$version"/*.core; done
    erlc -Werror "$ROOT/tests/load/scenarios.erl"
}

scenario() {
    [[ -f $SCRATCH/$1/scenarios.beam ]] || build "$1"
    cd "$SCRATCH/$1"
    same ok "$(erl_value "scenarios:run($2)" +S 4:4)"
}

for level in -O0 -O1; do
    check "$level: a crowd computes a constant once" scenario $level crowd
    check "$level: a crowd computes nested constants once" scenario $level nested
    check "$level: the computing process is killed" scenario $level killed
    check "$level: the computation raises" scenario $level raises
    check "$level: the caller's mailbox is left alone" scenario $level mailbox
    check "$level: a changed module has new constants" scenario $level reloaded
    check "$level: closures in constants survive a purge" scenario $level purged
    check "$level: old and new code each compute a constant once" scenario $level side_by_side
    check "$level: the constants of purged code are freed" scenario $level many_versions
    check "$level: two modules keep their constants apart" scenario $level neighbours
    check "$level: a tower of constants keeps its sharing" scenario $level tower
    check "$level: one constant keeps its sharing" scenario $level shared
    check "$level: a shared constant that holds a stored one" scenario $level shared_over_stored
    check "$level: a closure that holds a tower" scenario $level captured
    check "$level: a million stream steps fit in 20,000 words" scenario $level stream
done
