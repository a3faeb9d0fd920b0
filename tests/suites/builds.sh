#!/usr/bin/env bash
# The examples for rebar3, mix, coq_makefile, dune and CI build against an installed copy.
source "$(dirname "$0")/../lib.sh"

export MINIML2CORE_PREFIX=$SCRATCH/prefix
make -s -C "$ROOT" install PREFIX="$MINIML2CORE_PREFIX" >/dev/null
unset MINIML2CORE
export HOME=$SCRATCH LC_ALL=C.UTF-8 REBAR_COLOR=none
export PATH=$SCRATCH/spy:$MINIML2CORE_PREFIX/bin:$PATH

# The build tools find this first, so that a case can count their runs of coq2beam.
install -D /dev/stdin "$SCRATCH/spy/coq2beam" <<'END'
#!/bin/sh
echo >>"$HOME/runs"
exec "$MINIML2CORE_PREFIX/bin/coq2beam" "$@"
END

# runs_coq2beam COUNT COMMAND...
runs_coq2beam() {
    : >"$HOME/runs"
    "${@:2}"
    same "$1 runs of coq2beam" "$(wc -l <"$HOME/runs") runs of coq2beam"
}

enter_example() {
    cp -RL "$ROOT/examples/$1" 'my project'
    cd 'my project'
}

# life_cycle TOOL MODULE BUILD_FOLDER CONFIG: what the rebar3 plugin and the mix compiler share.
life_cycle() {
    local tool=$1 beam=$3/ebin/$2.beam header=include/$2.hrl
    runs_coq2beam 1 "$tool" compile
    grep -qw "$2" "$3"/ebin/*.app
    cp "$beam" first.beam

    echo 'Definition unused := 0.' >coq/Unrelated.v
    rm "$header"
    runs_coq2beam 0 "$tool" compile
    [[ -f $header ]]

    sed -i 's/:= 3/:= 4/' coq/Policy.v
    runs_coq2beam 1 "$tool" compile
    if cmp -s first.beam "$beam"; then fail "a changed dependency did not change $beam"; fi

    echo 'Definition broken := nowhere.' >>coq/Policy.v
    refuses 1 'Policy.v", line 3' "$tool" compile
    refuses 1 'Policy.v", line 3' "$tool" compile
    sed -i '$d' coq/Policy.v
    "$tool" compile

    "$tool" clean
    [[ ! -e $beam && ! -e $header ]]
    runs_coq2beam 1 "$tool" compile

    echo '%% Mine.' >"$header"
    refuses 1 'is not a generated header' bash -c "$tool compile >&2"
    "$tool" clean
    same '%% Mine.' "$(<"$header")"
}

rebar3_example() {
    enter_example rebar3
    mkdir _checkouts
    ln -s "$MINIML2CORE_PREFIX/lib/miniml2core/coq_build" _checkouts
}

rebar3_life_cycle() {
    rebar3_example
    life_cycle rebar3 bucket _build/default/lib/limiter
}
check "rebar3 rebuilds when it must, reports Coq's errors and cleans" rebar3_life_cycle

rebar3_release() {
    enter_example rebar3
    block sh docs/builds.md | sed "s,/usr/local,$MINIML2CORE_PREFIX," >steps
    bash -e steps | tee output
    contains '1 tests, 0 failures' output
    rebar3 release
    same '{[true],1}' \
        "$(ERL_LIBS=_build/default/rel/limiter/lib erl_value 'limiter:replay([0])')"
}
check "rebar3 passes EUnit as docs/builds.md says, and makes a release" rebar3_release

rebar3_configuration() {
    rebar3_example
    echo '{plugins, [coq_build]}. {coq, [{"coq/Policy.v", [capacity], ["-m", a]}]}.' >rebar.config
    rm src/limiter.erl
    rebar3 compile
    sed -i 's/"-m", a/"-m", b, "--plain"/' rebar.config
    rebar3 compile
    same "{non_existing,{'S',{'S',{'S','O'}}}}" \
        "$(ERL_LIBS=_build/default/lib erl_value '{code:which(a), b:capacity()}')"
    echo '{plugins, [coq_build]}. {coq, ["coq/Policy.v"]}.' >rebar.config
    refuses 1 'a Coq target is {File, Roots}' bash -c 'rebar3 compile >&2'
}
check "rebar3 passes options, drops old targets and refuses malformed ones" rebar3_configuration

rebar3_plugin_from_git() {
    mkdir origin
    cp -R "$ROOT/integrations" origin
    commit_all origin
    enter_example rebar3
    sed -i "s|\[coq_build\]|[{coq_build, {git_subdir, \"file://$OLDPWD/origin\", {branch, \"main\"},\\
        \"integrations/coq_build\"}}]|" rebar.config
    runs_coq2beam 1 rebar3 compile
}
check "rebar3 fetches the plugin from a git repository" rebar3_plugin_from_git

mix_life_cycle() {
    enter_example mix
    life_cycle mix split _build/dev/lib/billing
}
check "mix rebuilds when it must, reports Coq's errors and cleans" mix_life_cycle

mix_release() {
    enter_example mix
    mix test | tee output
    contains '1 test, 0 failures' output
    MIX_ENV='test' mix release
    same 502,501 "$(_build/test/rel/billing/bin/billing eval \
        'IO.puts(Enum.join(Billing.shares(1000, 2), ","))')"
}
check "mix passes ExUnit and makes a release" mix_release

sorts() { same '[1,2,3]' "$(erl_value 'sort:sort([3, 1, 2])' -pa "$1")"; }

with_coq_makefile() {
    enter_example coq_makefile
    coq_makefile -f _CoqProject -o Makefile
    runs_coq2beam 1 make
    sorts ebin
    runs_coq2beam 0 make
    make clean
    [[ ! -e ebin ]]
}
check "coq_makefile builds the module once" with_coq_makefile

with_dune() {
    enter_example dune
    runs_coq2beam 1 dune build --root .
    sorts _build/default
    runs_coq2beam 0 dune build --root .
}
check "dune builds the module once" with_dune

in_ci() {
    mkdir vendor
    ln -s "$ROOT" vendor/miniml2core
    cp "$ROOT/examples/demo/Sort.v" .
    sed -n 's/^ *run: //p' "$ROOT/examples/ci/verified.yml" >steps
    bash -e steps
    sorts ebin
}
check "the steps of the CI example pass" in_ci
