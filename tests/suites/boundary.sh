#!/usr/bin/env bash
# What Erlang callers see of exported functions: arities, funs, bad arguments and axioms.
source "$(dirname "$0")/../lib.sh"
source "$ROOT/tests/support/otp.sh"

check "exports" passes_by_every_route Border staged alias table apply3 partly toolbox use lend \
    scalars count_all twice_all count_result bits_inside depth_of_tree consult

warns_of_axioms() {
    echo 'Require Extraction. Axiom oracle : nat.' >Axiom.v
    extract Axiom.v oracle
    translate -o axiom.core dump.json 2>warnings
    contains 'warning: the axiom `oracle`' warnings
}
check "an axiom gives a warning" warns_of_axioms
