#!/usr/bin/env bash
# Random programs against a reference evaluator and a cost oracle, and those that once failed. See tests/random/.
source "$(dirname "$0")/../lib.sh"

export MINIML2CORE FAULTS=${FAULTS:-$ROOT/build/random}

check "1,000 new programs" "$ROOT/tests/random/run" 1 1000
check "programs that once failed" "$ROOT/tests/random/run" "$ROOT"/testdata/random/*.sexp
check "costs: saved programs" "$ROOT/tests/random/run" "$ROOT"/testdata/random/costs/*.sexp
# Shrinking one of these takes minutes, so that is left to a run by hand.
check "costs: 200 sized programs" env FAULTS=none "$ROOT/tests/random/run" costs 1 200
