#!/usr/bin/env bash
# Generated Coq programs, along every route, against what Coq computes. See tests/generator/.
source "$(dirname "$0")/../lib.sh"

export MINIML2CORE FAULTS=${FAULTS:-$ROOT/build/generated}

check "100 programs" "$ROOT/tests/generator/run" 1 100
