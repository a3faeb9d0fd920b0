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

# This one lists the files that it is asked to compile.
install /dev/stdin "$SCRATCH/spy/coqc" <<END
#!/bin/sh
for last; do :; done
case \$last in *.v) echo "\${last##*/}" >>"\$HOME/compiled" ;; esac
exec "$(type -P coqc)" "\$@"
END

# compiles 'FILE...' COMMAND...
compiles() {
    : >"$HOME/compiled"
    "${@:2}"
    same "$1" "$(sort "$HOME/compiled" | xargs)"
}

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

    touch coq/*.v
    runs_coq2beam 0 "$tool" compile

    cp coq/"${2^}".v proved.v.txt
    echo 'Theorem wrong : False. Admitted.' >>coq/"${2^}".v
    refuses 1 'wrong` is admitted' "$tool" compile
    mv proved.v.txt coq/"${2^}".v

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

# application FOLDER NAME TARGETS [USES]: for rebar3.
application() {
    mkdir -p "$1/src"
    echo "{application, $2, [{description, \"\"}, {vsn, \"1\"}, {applications, [${4:-}]}]}." >"$1/src/$2.app.src"
    echo "{plugins, [coq_build]}. {coq, [$3]}." >"$1/rebar.config"
}

plugin() { mkdir -p _checkouts && cp -R "$MINIML2CORE_PREFIX/lib/miniml2core/coq_build" _checkouts; }

bill() { echo 'Record bill := { net : nat; tax : nat }. Definition pay n := {| net := n; tax := 1 |}.' >"$1"; }
swap_fields() { sed -i 's/net : nat; tax : nat/tax : nat; net : nat/' "$1"; }

each_file_once() {
    plugin
    application . app '{"A.v", [a]}, {"B.v", [b]}, {"Top.v", [c]}'
    echo 'Definition base := 1.' >Base.v
    echo 'Require Import Base. Definition a := base.' >A.v
    echo 'Require Import Base. Definition b := base.' >B.v
    echo 'Require Import A B. Definition c := a + b.' >Top.v
    compiles 'A.v B.v Base.v Top.v' rebar3 compile
    sed -i 's/:= base/:= 5/' B.v
    compiles 'B.v Top.v' runs_coq2beam 2 rebar3 compile
    cp -a . ../copy.$$ && cd ../copy.$$
    sed -i 's/:= 1/:= 2/' Base.v
    rebar3 compile
    same 7 "$(erl_value 'top:c()' -pa _build/default/lib/app/ebin)"
}
check "each Coq file is compiled once, and a copy of a project is built from its own" each_file_once

# The file is saved again as soon as coqc has read it.
saved_meanwhile() {
    plugin
    application . app '{"A.v", [a]}'
    echo 'Definition a := 2.' >later
    mkdir bin
    printf '#!/bin/sh\n"%s" "$@" || exit\ncase "$*" in *A.v) cp "%s/later" "%s/A.v" ;; esac\n' \
        "$(type -P coqc)" "$PWD" "$PWD" | install /dev/stdin bin/coqc
    echo 'Definition a := 1.' >A.v
    PATH=$PWD/bin:$PATH
    rebar3 compile
    same 1 "$(erl_value 'a:a()' -pa _build/default/lib/app/ebin)"
    rebar3 compile
    same 2 "$(erl_value 'a:a()' -pa _build/default/lib/app/ebin)"
}
check "a source that is saved during a build is built by the next" saved_meanwhile

rebar3_umbrella() {
    plugin
    application _checkouts/money money '{"Pay.v", [pay]}'
    application . top '{"Top.v", [top]}'
    application apps/shop shop '' money
    sed -i 's/{coq, \[\]}/{deps, [money]}/' apps/shop/rebar.config
    mkdir test
    bill _checkouts/money/Pay.v
    echo 'Definition top := 1.' >Top.v
    cat >apps/shop/src/shop.erl <<'END'
-module(shop).
-export([net/0]).
-include_lib("money/include/pay.hrl").
net() -> (pay:pay(100))#'Build_bill'.net.
END
    for _ in first second; do
        rebar3 as test compile
        same '{100,1}' "$(erl_value '{shop:net(), top:top()}' -pa _build/test/{lib,checkouts}/*/ebin)"
        swap_fields _checkouts/money/Pay.v
    done
    same _build/test/lib/top/ebin/top.beam "$(find _build -name top.beam ! -path '*/.coq_build/*')"
}
check "rebar3 with an umbrella, a dependency and a profile" rebar3_umbrella

# mix_application FOLDER NAME KEYS
mix_application() {
    mkdir -p "$1/lib"
    cat >"$1/mix.exs" <<END
defmodule ${2^}.MixProject do
  use Mix.Project
  def project, do: [app: :$2, version: "1.0.0", $3]
end
END
}

uses_coq="deps: [{:coq_build, path: \"$MINIML2CORE_PREFIX/lib/miniml2core/coq_build\", runtime: false}],
    compilers: [:coq | Mix.compilers()]"

mix_umbrella() {
    mix_application . top 'apps_path: "apps"'
    sed -i 's/app: :top, //' mix.exs
    mix_application apps/money money "build_path: \"../../_build\", $uses_coq, coq: [{\"Pay.v\", [:pay]}]"
    mix_application apps/shop shop 'build_path: "../../_build", deps: [{:money, in_umbrella: true}]'
    bill apps/money/Pay.v
    cat >apps/shop/lib/shop.ex <<'END'
defmodule Shop do
  require Record
  Record.defrecordp(:bill, :Build_bill, Record.extract(:Build_bill, from_lib: "money/include/pay.hrl"))
  def net, do: bill(:pay.pay(100), :net)
end
END
    mix run -e '100 = Shop.net()'
    swap_fields apps/money/Pay.v
    mix run -e '100 = Shop.net()'
}
check "mix recompiles the applications of an umbrella that use a header" mix_umbrella

mix_diagnostics() {
    mix_application . app "$uses_coq, coq: [{\"A.v\", [:a], [\"-m\", \"Elixir.A\"]}]"
    echo 'Definition a := 1. Theorem t : False. Admitted.' >A.v
    mix compile
    refuses 1 '`A.t` is admitted' mix compile --warnings-as-errors
    mix run --no-compile -e '
        file = Path.expand("A.v")
        {:noop, [%{severity: :warning, file: ^file}]} = Mix.Task.rerun("compile.coq")
        File.write!(file, "Definition a := 1.\nDefinition b := c.\n")
        {:error, [%{severity: :error, file: ^file, position: 2}]} = Mix.Task.rerun("compile.coq")'
    echo 'Definition a := 1.' >A.v
    echo 'defmodule A, do: nil' >lib/a.ex
    refuses 1 'both make Elixir.A.beam' mix compile
}
check "mix gets diagnostics, and refuses an Elixir module of the same name" mix_diagnostics

rebar3_structs() {
    rebar3_example
    local ebin=_build/default/lib/limiter/ebin
    rm src/limiter.erl
    echo '{plugins, [coq_build]}. {coq, [{"A.v", [flip], ["--style=elixir"]}]}.' >rebar.config
    echo 'Record point := { x : nat; y : nat }. Definition flip p := {| x := y p; y := x p |}.' >A.v
    rebar3 compile
    contains Elixir.A.Point $ebin/limiter.app
    sed -i s/point/place/ A.v
    rebar3 compile
    same $ebin/Elixir.A.Place.beam "$(echo $ebin/Elixir.*)"
    lacks Elixir.A.Point $ebin/limiter.app
}
check "rebar3 delivers the modules of structs, and removes those that are gone" rebar3_structs

# without_coq COMMAND...: as on a machine that has only Erlang and Elixir.
without_coq() {
    install -D /dev/stdin "$PWD/absent/coqc" <<<$'#!/bin/sh\nexit 127'
    ln -sf coqc absent/coq2beam
    PATH=$PWD/absent:$PATH "$@"
}

rebar3_source() {
    rebar3_example
    local config='{project_plugins, [coq_build]}. {xref_checks, [undefined_function_calls, locals_not_used]}.
        {coq, [{"coq/Bucket.v", [full, request], ["--emit=erl"]}]}.'
    echo "$config" >rebar.config
    rebar3 "do" eunit --cover, cover --verbose, xref | tee output
    grep -E '\| +bucket +\| +[1-9][0-9]*%' output
    same true "$(erl_value '{ok, Docs} = code:get_doc(bucket),
        string:find(shell_docs:render(bucket, full, Docs), "In Coq") =/= nomatch' -pa _build/test/lib/limiter/ebin)"
    cp _build/test/lib/limiter/ebin/bucket.beam first.beam
    sed -i 's/:= 3/:= 4/' coq/Policy.v
    rebar3 as test compile
    if cmp -s first.beam _build/test/lib/limiter/ebin/bucket.beam; then fail "the module is stale"; fi

    mkdir -p ../user/{src,_checkouts/limiter}
    cp -R src include rebar.config ../user/_checkouts/limiter
    (
        cd ../user
        echo '{deps, [limiter]}.' >rebar.config
        echo '{application, user_app, [{vsn, "1"}]}.' >src/user_app.app.src
        without_coq rebar3 compile
        [[ -f _build/default/checkouts/limiter/ebin/bucket.beam ]]
    )

    sed -i 's/"--emit=erl"//' rebar.config
    rebar3 as test compile
    [[ ! -e src/bucket.erl && ! -e _build/test/lib/limiter/doc/chunks/bucket.chunk ]]
    [[ -f _build/test/lib/limiter/ebin/bucket.beam ]]
    echo "$config" >rebar.config
    echo '-module(bucket).' >src/bucket.erl
    refuses 1 'both make the module' bash -c 'rebar3 as test compile >&2'
    same '-module(bucket).' "$(cat src/bucket.erl)"
}
check "rebar3 with --emit=erl: cover, xref, and a user who has no Coq" rebar3_source

mix_source() {
    mix_application library library "deps: [{:coq_build, path: \"$MINIML2CORE_PREFIX/lib/miniml2core/coq_build\",
        only: [:dev, :test], runtime: false}], test_coverage: [summary: [threshold: 0]],
        compilers: if(Mix.env() == :prod, do: [], else: [:coq]) ++ Mix.compilers(),
        coq: [{\"Plane.v\", [:flip], [\"--emit=erl\", \"--style=elixir\"]}]"
    echo 'Record point := { x : nat; y : nat }. Definition flip p := {| x := y p; y := x p |}.' >library/Plane.v
    install -D /dev/stdin library/test/test_helper.exs <<<'ExUnit.start()'
    cat >library/test/plane_test.exs <<'END'
defmodule PlaneTest do
  use ExUnit.Case
  test "flips", do: assert(%Plane.Point{x: 2} = :plane.flip(%Plane.Point{x: 1, y: 2}))
end
END
    (cd library && mix test --cover) | tee output
    grep -E '[1-9][0-9.]*% \| :plane' output
    (cd library && MIX_ENV='test' mix run -e 'require IEx.Helpers; IEx.Helpers.h(:plane.flip)') | tee output
    contains 'flip : point -> point' output
    rm -r library/{_build,Plane.v}
    mix_application . user 'deps: [{:library, path: "library"}]'
    without_coq mix run -e '%{__struct__: Plane.Point, x: 2} = :plane.flip(struct(Plane.Point, x: 1, y: 2))'
}
check "mix with --emit=erl: cover, and a user who has no Coq" mix_source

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
