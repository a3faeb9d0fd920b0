#!/usr/bin/env bash
# Generated Coq programs, along every route, against what Coq computes. See tests/generator/.
source "$(dirname "$0")/../lib.sh"

export MINIML2CORE FAULTS=${FAULTS:-$ROOT/build/generated}

# Between them these seeds have every feature of coq_programs.erl.
check "every route" "$ROOT/tests/generator/run" 3 70
check "arrays, streams and erased arguments" "$ROOT/tests/generator/run" 7 20
check "functors, copies, casts and processes" "$ROOT/tests/generator/run" 11 76
check "directives and computed types" "$ROOT/tests/generator/run" 16 40
STYLE=erlang check "the erlang style" "$ROOT/tests/generator/run" 11 3
STYLE=elixir ROUTES='native scheme' check "the elixir style" "$ROOT/tests/generator/run" 3 20
