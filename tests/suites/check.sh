#!/usr/bin/env bash
# coq2beam --check passes what is right, catches what is wrong, and owns up to what it cannot test.
source "$(dirname "$0")/../lib.sh"

data=$ROOT/testdata/driver

# check_roots FILE ARGUMENT...: leaves the report in the file `report`.
check_roots() { "$ROOT/scripts/coq2beam" --check --timeout 60 "$data/$1" "${@:2}" >report; }

agrees() {
    local root roots=(flatten mirror deposit keep_and_sum divide decide successor unary machine)
    roots+=(halve)
    check_roots Right.v "$@" --count 30 "${roots[@]}" negate answer
    for root in "${roots[@]}"; do contains "$root: 30 of 30 inputs agreed" report; done
    contains 'negate: 2 of 2 inputs agreed' report
    contains 'answer: 1 of 1 inputs agreed' report
    same 12 "$(erl_value 'length([F || {F, _} <- right:module_info(exports), F =/= module_info])')"
}
check "agrees on native values" agrees
check "agrees on plain values" agrees --plain

# disagreement ROOT: the three lines that the report has on it, as one.
disagreement() { grep -A3 "^$1: DISAGREES" report | tail -n 3 | tr -s ' \n' ' '; }

catches() {
    refuses 1 'does not compute what Coq computes' \
        check_roots Wrong.v backwards same first size holds same_number fine
    same ' input: Wrong.backwards [0; 1] Coq: [1; 0] Erlang: [0,1] ' "$(disagreement backwards)"
    same ' input: Wrong.same 101 Coq: 101%Z Erlang: 100 ' "$(disagreement same)"
    same ' input: Wrong.first [] Coq: 0 Erlang: raises error:badarg ' "$(disagreement first)"
    same ' input: Wrong.size [] Coq: 0 Erlang: [] ' "$(disagreement size)"
    [[ $(disagreement holds) == *' [] Coq: true Erlang: false ' ]]
    [[ $(disagreement same_number) == *'same_number 0 1 Coq: (right '*'Erlang: {true,true} ' ]]
    contains 'fine: 100 of 100 inputs agreed' report
    same 'report stderr' "$(echo *)"
}
check "reports the smallest input on which a directive is wrong" catches

gives_reasons() {
    check_roots Untestable.v guarded refined asks stuck from adders sized lifted impossible
    contains 'guarded: not tested: it has a precondition, `(n > 0)`' report
    contains 'refined: not tested: it has a precondition' report
    contains 'asks: not tested: it uses an axiom' report
    contains 'stuck: not tested: an axiom, a Qed or a sealed module' report
    contains 'from: not tested: the coinductive type' report
    contains 'adders: not tested: its result holds a function' report
    contains 'sized: not tested: an argument carries a proof, or has a dependent type' report
    contains 'lifted: not tested: it is polymorphic over' report
    contains 'impossible: not tested: it takes an argument whose type has no values' report
    lacks agreed report
}
check "lists what it cannot test, with the reason" gives_reasons

effect() {
    echo 'From Erlang Require Import Process. Definition nap (n : nat) := sleep n.' >Nap.v
    "$ROOT/scripts/coq2beam" --check Nap.v nap >report
    contains 'nap: not tested: it has effects' report
}
check "does not run an effect" effect

times_out() {
    check_roots Untestable.v --timeout 3 --count 5 slow
    contains 'slow: 2 of 3 inputs agreed' report
    contains 'timed out in Coq after 3 s: Untestable.slow 2' report
}
check "reports a slow input" times_out

# The directive prints each input that the VM is given.
follows_the_seed() {
    local seed runs=0
    cat >Echo.v <<'END'
Require Import Extraction.
Definition echo (l : list nat) := true.
Extract Constant echo => "erlang:display".
END
    for seed in 7 7 8; do
        runs=$((runs + 1))
        "$ROOT/scripts/coq2beam" --check --count 12 --seed $seed Echo.v echo |
            tr -d '\r' >"inputs.$runs"
    done
    same '[]' "$(head -n 1 inputs.1)"
    same 12 "$(grep -vc agreed inputs.1)"
    cmp inputs.1 inputs.2
    if cmp -s inputs.1 inputs.3; then fail 'another seed gave the same inputs'; fi
}
check "starts with edge values, and follows the seed and the count" follows_the_seed
