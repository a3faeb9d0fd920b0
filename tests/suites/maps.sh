#!/usr/bin/env bash
# Erlang.Map.
source "$(dirname "$0")/../lib.sh"
source "$ROOT/tests/support/otp.sh"

roots=(run expected count total look operators parse)

through_coq2beam() {
    silently "$ROOT/scripts/coq2beam" -m coq_maps "$DATA/Maps.v" "${roots[@]}"
    eunit "$DATA/coq_maps_tests.erl"
    contains '-spec count([binary()]) -> #{binary() => non_neg_integer()}.' coq_maps.hrl
}
check "maps through coq2beam" through_coq2beam

from_a_dump() {
    local level
    extract "$DATA/Maps.v" "${roots[@]}"
    for level in -O0 -O1; do
        silently translate $level -o coq_maps.core --hrl coq_maps.hrl "${roots[@]/#/-e}" dump.json
        compile_core coq_maps.core
        eunit "$DATA/coq_maps_tests.erl"
    done
}
check "maps from a monolithic dump" from_a_dump

check "refuses a program that takes a map apart" refuses_coq 'Sorted_entries' \
    'From Erlang Require Import Map.
     Definition root (m : Map.t nat nat) := let (entries, _) := m in entries.'
