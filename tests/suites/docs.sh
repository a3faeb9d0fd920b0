#!/usr/bin/env bash
# What the README and the manual show is true. docs/testing.md says which blocks are run.
source "$(dirname "$0")/../lib.sh"

# Every block of Coq or S-expressions starts with the name of its file. A block of Erlang may.
save_files() {
    awk '/^```/ { file = ""; first = /coq|scheme/; next }
         /^%% [a-z_]+\.erl$/ { file = $2 }
         first { first = 0; if ($2 !~ /\.(v|sexp)$/) exit 1; file = $2 }
         file { print >file }' "$ROOT/$1"
}

# A command fails if it reports an error, and only then.
run_command() {
    local failed=no reports=no
    echo "\$ $1"
    PATH=$PWD/bin:$PATH bash -ec "$1" </dev/null &>printed || failed=yes
    sed '/^checking .*: input /d' printed # --check reports progress when the machine is slow
    if grep -q ': error: ' printed; then reports=yes; fi
    same "$1 fails: $reports" "$1 fails: $failed"
}

run_shell_sessions() {
    mkdir bin
    ln -s "$ROOT"/scripts/*2beam "$MINIML2CORE" bin
    ln -s "$ROOT"/{scripts,examples} .
    block console "$1" >shown
    contains '$ ' shown
    sed -n 's/^\$ //p' shown | while read -r command; do run_command "$command"; done | diff shown -
}

# The answers are compared as terms, and the line after a prompt is its answer. Logs are left out.
run_erlang_sessions() {
    local prompt='^[0-9]\+> '
    block erlang "$1" >session
    same "$(erl_value "[$(sed -n "/$prompt/{n;p}" session | paste -sd,)]")" \
        "$(erl_value "[$(sed -n "s/$prompt\(.*\)\.$/\1/p" session | paste -sd,)]" -kernel logger_level none)"
}

follows_page() {
    save_files "$1"
    run_shell_sessions "$1"
    run_erlang_sessions "$1"
}

for page in README.md docs/{binaries,check,coq2beam,directives,dumps,erlang,maps,miniml2core,native,proofs,server,source}.md; do
    check "$page" follows_page "$page"
done
check docs/tutorial.md follows_page docs/tutorial.md
check "docs/styles.md, with Elixir" follows_page docs/styles.md

# quotes LANGUAGE FILE: builds.md's block is taken from this example, which the builds suite runs.
quotes() {
    local line
    block "$1" docs/builds.md | sed 's,/usr/local,#{@prefix},' >quoted
    [[ -s quoted ]]
    while read -r line; do contains "$line" "$ROOT/examples/$2"; done <quoted
}
check "docs/builds.md on rebar3" quotes erlang rebar3/rebar.config
check "docs/builds.md on mix" quotes elixir mix/mix.exs
check "docs/builds.md on coq_makefile" quotes make coq_makefile/Makefile.local
check "docs/builds.md on dune" quotes lisp dune/dune

links_lead_somewhere() {
    local page link file
    for page in "$ROOT"/README.md "$ROOT"/docs/*.md; do
        while read -r link; do
            file=${link%%#*}
            file=${page%/*}/${file:-${page##*/}}
            [[ -e $file ]] || fail "$page links to $link"
            [[ $link == *'#'* ]] || continue
            sed -n 's/^#\+ //p' "$file" | tr -d "\`',.:" | tr 'A-Z ' 'a-z-' >anchors
            grep -qxF -e "${link#*#}" anchors || fail "$page links to $link"
        done < <(grep -oP '\]\(\K[^)]+' "$page")
    done
}
check "links lead somewhere" links_lead_somewhere

example_pass() {
    block c docs/architecture.md >pass.c
    contains 'Program *program' pass.c
    silently cc -std=c11 -Wall -Wextra -I "$ROOT" -c pass.c
}
check "the example of a pass compiles" example_pass

every_pass() {
    local pass passes
    mapfile -t passes < <(sed -n 's/^    {"\([a-z-]*\)",.*/\1/p' "$ROOT/translator/passes.c")
    ((${#passes[@]} > 10))
    for pass in "${passes[@]}"; do contains "\`$pass\`" "$ROOT/docs/architecture.md"; done
}
check "every pass is described" every_pass

# Each folder of C code has a row in the table, and includes only its own files and later rows'.
layers() {
    local edge
    sed -n 's,^| `\([a-z/]*\)/` |.*,\1,p' "$ROOT/docs/architecture.md" >rows
    (cd "$ROOT" && grep -rE '^#include "[a-z]+/' translator miniml coreerlang support) |
        sed -E 's,^(.*)/[^/]*:#include "(.*)/.*,\1 \2,' | sort -u >edges
    [[ -s edges ]]
    while read -ra edge; do
        sed -n "\,^${edge[0]}\$,,\$p" rows | grep -xF "${edge[1]}" || fail "${edge[0]} includes ${edge[1]}"
    done <edges
}
check "folders depend on each other in the order of the architecture page" layers
