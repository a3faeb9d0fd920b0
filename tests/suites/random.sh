#!/usr/bin/env bash
# Random programs against a reference evaluator, and those that once failed. See tests/random/.
source "$(dirname "$0")/../lib.sh"

export MINIML2CORE FAULTS=${FAULTS:-$ROOT/build/random}

check "1,000 new programs" "$ROOT/tests/random/run" 1 1000
check "programs that once failed" "$ROOT/tests/random/run" "$ROOT"/testdata/random/*.sexp
