#!/usr/bin/env bash
# After random edits to a project, an incremental build gives what a clean build gives.
#
# SEED chooses the edits, and ROUNDS says how many builds each tool makes; `make test-edits` makes many.
source "$(dirname "$0")/../lib.sh"

SEED=${SEED:-1} ROUNDS=${ROUNDS:-2}
export HOME=$SCRATCH LC_ALL=C.UTF-8 REBAR_COLOR=none PATH=$ROOT/scripts:$PATH MINIML2CORE
export COQPATH=$SCRATCH/libraries

# rewrite FILE SCRIPT: edits with sed, and hides that from whatever goes by times.
rewrite() {
    sed -E "$2" "$1" >rewritten
    touch -d '1 hour ago' rewritten
    mv rewritten "$1"
}

# recount FILE: gives its definition of a digit the next one.
recount() { rewrite "$1" '/:= [0-9]\./y/123456789/234567891/'; }

# toggle FILE TEXT: makes the file, or removes it.
toggle() { if [[ -e $1 ]]; then rm -f "$1" "${1}o"; else echo "$2" >"$1"; fi; }

edit_dependency() { recount coq/Base.v; }
edit_loaded_file() { recount extra/loaded.v; }
edit_second_target() { recount coq/Side.v; }
edit_field_order() { rewrite coq/Pay.v 's/\{ (\w+) : nat; (\w+) : nat/{ \2 : nat; \1 : nat/'; }
edit_field_name() { rewrite coq/Pay.v 's/\btax/\0x/g'; }
edit_mapping() { rewrite _CoqProject 's/first/second/; t; s/second/first/'; }
edit_options() { rewrite rebar.config 's/, \[\]\}/, ["--plain"]}/; t; s/"--plain"//'; }
edit_shadowing() { toggle coq/Bool.v 'Definition eqb (a b : bool) := 7.'; }
edit_lost_header() { rm -f include/pay.hrl; }
edit_lost_module() { rm -f _build/*/lib/app/ebin/pay.beam; }
edit_other_profile() { build test || true; }
edit_own_compilation() { coqc -Q first Variant first/Choice.v && coqc -R coq App coq/Side.v; }

edit_installed_library() {
    recount "$COQPATH/Installed/Rates.v"
    coqc -Q "$COQPATH" '' "$COQPATH/Installed/Rates.v"
}

# The module `side` comes from Coq or from Erlang.
edit_language() {
    toggle src/side.erl '-module(side). -export([plain/0]). plain() -> erlang.'
    rewrite rebar.config 's/\{"coq\/Side.v", \[plain\]\},//; t; s/^\{coq, \[/\0{"coq\/Side.v", [plain]},/'
}

# A build that fails halfway, and then the repair.
edit_error() {
    echo 'Definition broken := nowhere.' >>coq/Pay.v
    if build; then fail 'a broken source was built'; fi
    rewrite coq/Pay.v '$d'
}

# build [PROFILE]
build() {
    case $tool in
    rebar3) rebar3 as "${1:-default}" compile ;;
    mix) MIX_ENV=${1:-dev} mix compile ;;
    esac >>"$SCRATCH/$tool.log" 2>&1
}

# All that a user of the application can see of it.
outcome() {
    local ebin=_build/default/lib/app/ebin caller=caller
    [[ $tool == rebar3 ]] || ebin=_build/dev/lib/app/ebin caller="'Elixir.Caller'"
    build || fail "the build failed: $(tail -n 20 "$SCRATCH/$tool.log")"
    ls "$ebin"
    cat include/pay.hrl
    erl_value "{ok, [{_, _, Keys}]} = file:consult(\"$ebin/app.app\"),
        {lists:sort(proplists:get_value(modules, Keys)), $caller:run()}" -pa "$ebin"
}

clean_outcome() (
    rm -rf ../clean && cp -R . ../clean && cd ../clean
    rm -rf _build/*/lib/app include ./*/*.vo
    outcome
)

# Every kind of edit comes once before any comes again.
random_edits() {
    local tool=$1 round count pick kinds=() incremental clean
    RANDOM=$((SEED * 10 + ${#tool}))
    mkdir -p "$COQPATH/Installed"
    echo 'Definition rate := 1.' >"$COQPATH/Installed/Rates.v"
    edit_installed_library
    cp -R "$ROOT/testdata/driver/edits" project && cd project
    mkdir _checkouts && cp -R "$ROOT/integrations/coq_build" _checkouts
    outcome >/dev/null
    for ((round = 1; round <= ROUNDS; round++)); do
        for ((count = RANDOM % 4 + 1; count > 0; count--)); do
            ((${#kinds[@]})) || mapfile -t kinds < <(compgen -A function edit_)
            pick=$((RANDOM % ${#kinds[@]}))
            echo "seed $SEED, round $round: ${kinds[pick]}"
            "${kinds[pick]}"
            kinds=("${kinds[@]:0:pick}" "${kinds[@]:pick+1}")
        done
        incremental=$(outcome) clean=$(clean_outcome)
        diff <(echo "$clean") <(echo "$incremental")
    done
}
check "rebar3 after random edits" random_edits rebar3
check "mix after random edits" random_edits mix
