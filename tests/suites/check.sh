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

hands_back() {
    cat >Back.v <<'COQ'
Record monoid := { plus : nat -> nat -> nat; unit : nat }.
Record scheme := { mon : monoid; size : nat }.
COQ
    "$ROOT/scripts/coq2beam" --check --count 4 Back.v mon >report
    contains 'mon: 4 of 4 inputs agreed' report
}
check "a function that comes back as it went in" hands_back

all_agree() {
    local root
    for root; do contains "$root: 10 of 10 inputs agreed" report; done
}

demanding() {
    local roots=(guarded refined index quotient least outside total count distinct without select how_many lifted)
    roots+=(adders make after actions delay from doubled second)
    check_roots Demanding.v --count 10 "${roots[@]}" "$@"
    all_agree "${roots[@]}"
}
native_demanding() {
    demanding larger
    all_agree larger
}
check "tests preconditions, bounds, deciders, functions in results and streams" native_demanding
check "tests the same on plain values" demanding --plain

# found ROOT: all that the report has on it, as one line.
found() { sed -n "/^$1: DISAGREES/,/^  Erlang/p" report | tail -n +2 | tr -s ' \n' ' '; }

catches_hidden() {
    refuses 1 'does not compute what Coq computes' \
        check_roots Hidden.v back signed count tagged pairs lists journal
    same ' input: Hidden.back [0; 1] proof Coq: [1; 0] Erlang: [0,1] ' "$(found back)"
    [[ $(found signed) == *'2147483648'*'Coq: (-2147483648)%Z Erlang: 2147483648 ' ]]
    [[ $(found count) == *'decide (equal x1 x2)) 0 [0] Coq: 1 Erlang: 0 ' ]]
    same ' input: Hidden.tagged (Hidden.Bad 0) Coq: 1 Erlang: 0 ' "$(found tagged)"
    [[ $(found pairs) == ' input: Hidden.pairs 0 then: a function in that is applied to '* ]]
    [[ $(found lists) == *'at depth 5 Coq: ([0; 1; 2; 0], '*'Erlang: {[0,0,1,2],'* ]]
    [[ $(found journal) == *'(cast 1 (cast 0 (call tt stop))) Coq: reply [1; 0] '*'{reply,[0,1],'* ]]
}
check "catches a false directive behind each of those, and in a server" catches_hidden

serves() {
    "$ROOT/scripts/coq2beam" --check --timeout 60 --count 10 "$ROOT/examples/bank/Bank.v" bank >report
    all_agree bank
}
check "agrees with a server on sequences of messages" serves

library_corners() {
    echo 'Require CRelationClasses.' >Corners.v
    "$ROOT/scripts/coq2beam" --check --timeout 60 --count 2 Corners.v \
        Byte.byte_rect CRelationClasses.eq_equivalence >report
    contains 'byte_rect: 2 of 2 inputs agreed' report
    contains 'eq_equivalence: 1 of 1 inputs agreed' report
}
check "calls an export of 257 arguments, and ignores functions that give proofs" library_corners

supplied() {
    refuses 1 'does not compute what Coq computes' \
        check_roots Parser.v --count 10 --inputs "$data/Texts.v" sum largest twice
    all_agree sum 'largest, from Texts.largest_of' 'twice, from Texts.twice_of'
    contains 'sum, from Texts.example: 1 of 1 inputs agreed' report
    same ' input: Parser.sum "(1+(1+1))" Coq: Some 3 Erlang: {'"'Some'"',2} ' "$(found 'sum, from Texts.valid')"
    lacks Texts.text report
}
check "tests the calls that a file of inputs defines" supplied

supplies_nothing() {
    echo 'Definition three := 3.' >Three.v
    check_roots Parser.v --count 2 --inputs Three.v sum 2>warnings
    contains 'warning: Three supplies no inputs' warnings
}
check "warns of a file of inputs that calls no root" supplies_nothing

gives_reasons() {
    refuses 1 'no input of any root was compared' \
        check_roots Untestable.v --count 5 undecided asks stuck sized computed impossible
    contains 'undecided: not tested: no input was found that provably meets its preconditions' report
    contains 'asks: not tested: it uses an axiom' report
    contains 'stuck: not tested: an axiom, a Qed or a sealed module' report
    contains 'sized: not tested: no input was found that fits its dependent types' report
    contains 'computed: not tested: the type of its result is computed from a value' report
    contains 'impossible: not tested: it takes an argument whose type has no values' report
    lacks agreed report
    same 'report stderr' "$(echo *)"
}
check "lists what it cannot test, with the reason, and fails if that is all" gives_reasons

effect() {
    echo 'From Erlang Require Import Process. Definition nap (n : nat) := sleep n. Definition one := 1.' >Nap.v
    "$ROOT/scripts/coq2beam" --check Nap.v nap one >report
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
