#!/usr/bin/env bash
# Coq's library functions are recognised in a stock dump and under any name, and near misses are not.
# The directives suite compares each recognised function with Coq.
source "$(dirname "$0")/../lib.sh"
source "$ROOT/tests/support/dumps.sh"

# Writes dump.json and dump.scm for the roots, after the Coq commands.
extract() {
    echo "Require Extraction. $1 Extraction Language JSON. Extraction \"dump\" ${*:2}.
          Extraction Language Scheme. Extraction \"dump\" ${*:2}." >Extract.v
    deep_coqc -Q "$ROOT/build/theories" Erlang Extract.v
}

table_is_complete() {
    make -s -C "$ROOT" build/learn-fingerprints >&2
    "$ROOT/scripts/fingerprints/run" "$ROOT/build/learn-fingerprints" fingerprints "$(dirname "$(command -v coqc)")" >learnt
    contains %Z.div_eucl learnt
    same '' "$(grep -vxFf "$ROOT/miniml/elaborate/recognise/fingerprints.inc" learnt || true)"
}
check "the table has this Coq's fingerprints" table_is_complete

# With the few directives of ExtrErlang, no function that has a fingerprint keeps any code.
library_is_recognised() {
    local labels=$ROOT/scripts/fingerprints exports
    { echo 'From Erlang Require ExtrErlang.' && awk -f "$labels/label.awk" -v library="$labels" "$labels"/{Library,Copies}.v; } |
        grep -v '^Extract Inductive' >Known.v
    deep_coqc -Q "$ROOT/build/theories" Erlang Known.v
    mapfile -t exports < <(sed 's/^/-e/; s/ .*//' labels)
    translate -O0 --dump recognise "${exports[@]}" -o m.core dump.json 2>dumped
    same '' "$(awk '/^\(define / { name = $2 } /\(match / && name !~ /^(%|known_.*#|is_|valid_)/ { print name }' dumped | uniq)"
}
check "the library's functions need no directives" library_is_recognised

A=60000000000000000003 B=20000000000000000000

# takes_one_step FILE FUNCTION ANSWER: in unary, FUNCTION(A, B) would not end.
takes_one_step() {
    local module
    extract "$(cat "$ROOT/tests/directives/$1")" "$2"
    translate --native -e "$2" -o from_json.core dump.json
    translate --native -e "$2" -o from_scheme.core dump.scm
    translate --native -e "$2" -o direct.core -O0 dump.scm
    extract "From Erlang Require ExtrErlang. $(cat "$ROOT/tests/directives/$1")" "$2"
    translate -e "$2" -o from_library.core dump.json
    compile_core ./*.core
    for module in from_json from_scheme direct from_library; do
        same "$3" "$(erl_value "process_flag(max_heap_size, 1000000),
            Flat = fun F({L, R}) -> F(L) ++ F(R); F(X) -> [X] end, Flat($module:$2($A, $B))")"
    done
}
check "copies are recognised" takes_one_step Copies.v copies \
    "['Gt',3,'Lt',1,80000000000000000003,1200000000000000000060000000000000000000,'Yes']"
if [[ -d $(coqc -where)/user-contrib/mathcomp ]]; then
    check "MathComp's and std++'s functions are recognised" takes_one_step Libraries.v libraries \
        "[80000000000000000003,1200000000000000000060000000000000000000,40000000000000000003,false,true,$(
        )120000000000000000006,30000000000000000001,30000000000000000002,3,3,3,1,true,false]"
fi

# A recognised function loses its code. So if a change to one place of it left the output as it was,
# the changed function would have been taken for the library's.
near_misses() {
    local from to place places
    extract 'Require Import ZArith Ascii.' Z.modulo Z.land Z.eqb Nat.leb Nat.modulo Pos.sub ascii_of_N
    translate --native -O0 -m m dump.scm >original
    while read -r from to; do
        places=$(grep -oF -- "$from" dump.scm | wc -l)
        ((places)) || fail "the dump lacks $from"
        for ((place = 1; place <= places; place += 1 + places / 12)); do
            sed -z "s/$from/$to/$place" dump.scm >changed.scm
            "$ROOT/build/miniml2core" --native -O0 -m m changed.scm >changed
            if cmp -s original changed; then fail "unseen: $(diff dump.scm changed.scm)"; fi
        done
    done <<'END'
`(XO `(XI
`(XI `(XO
`(True) `(False)
`(False) `(True)
`(Lt) `(Gt)
`(Zneg `(Zpos
END
}
check "a function that differs in one place is left alone" near_misses

has_the_values_of_coq2beam() {
    local dump
    extract 'Require Import ZArith String.
        Inductive sign := Minus | Plus.
        Definition values := (3, 12%positive, 5%N, (-7)%Z, "hi"%string, Byte.xff, Nat.eq_dec 1 1, false, tt, Some Lt, Plus).' values
    for dump in dump.json dump.scm; do
        translate --native -e values -o m.core "$dump"
        compile_core m.core
        same "{{{{{{{{{{3,12},5},-7},[104,105]},255},true},false},ok},{'Some','Lt'}},'Plus'}" "$(erl_value 'm:values()')"
    done
}
check "--native gives native values" has_the_values_of_coq2beam

counts_in_a_monad() {
    extract 'Class Monad (m : Type -> Type) := { ret : forall A, A -> m A; bind : forall A B, m A -> (A -> m B) -> m B }.
        Record state := { count : nat; busy : bool }.
        Definition tick {m} {M : Monad m} (s : state) : m state :=
          bind _ _ (ret _ true) (fun b => bind _ _ (ret _ s) (fun t => ret _ {| count := S (count t); busy := b |})).' tick
    translate --native -e tick -o m.core dump.scm
    lacks "'S'" m.core
    translate --native -e tick -o tested.core --skip fitting dump.scm
    contains "'S'" tested.core
}
check "--native needs no tests for a nat in a class of monads" counts_in_a_monad

merged_characters() {
    extract 'Require Import Ascii.
        Definition is_space c := match c with " " | "009" | "010" | "013" => true | _ => false end%char.' is_space
    translate --native -e is_space -o m.core dump.json
    compile_core m.core
    lacks band m.core
    same '[9,10,13,32]' "$(erl_value 'lists:filter(fun m:is_space/1, lists:seq(0, 255))')"
}
check "a match on characters is one on integers, though Coq has merged its branches" merged_characters

checks_operands() {
    local dump
    extract 'Definition sum a b := a + b.' sum
    for dump in dump.json dump.scm; do
        translate --native -e sum -o m.core "$dump"
        compile_core m.core
        same '[5,refused,refused,refused]' \
            "$(erl_value '[try m:sum(A, B) catch error:_ -> refused end || {A, B} <- [{2, 3}, {-1, 3}, {2, -1}, {2, 1.0}]]')"
    done
}
check "a recognised function refuses values outside its type" checks_operands

prints_directly() {
    extract 'Require Import ZArith String DecimalString.
        Definition show z n := (NilZero.string_of_int (Z.to_int z) ++ NilEmpty.string_of_uint (Nat.to_uint n))%string.' show
    translate --native -e show -o m.core dump.scm
    compile_core m.core
    lacks D7 m.core
    same true "$(erl_value '[m:show(-120, 0), m:show(0, 1 bsl 64)] =:= ["-1200", "018446744073709551616"]')"
}
check "decimal printing builds no Decimal.uint" prints_directly

parses_directly() {
    local dump
    extract 'Require Import ZArith String DecimalString.
        Definition read s := (option_map Z.of_int (NilZero.int_of_string s),
                              match NilEmpty.uint_of_string s with Some d => 1 + Nat.of_uint d | None => 0 end).' read
    for dump in dump.json dump.scm; do
        translate --native -e read -o m.core "$dump"
        compile_core m.core
        lacks D7 m.core
        same "[{{'Some',-120},0},{'None',1},{{'Some',18446744073709551616},18446744073709551617},{'None',0},refused]" \
            "$(erl_value '[try m:read(S) catch error:_ -> refused end
                           || S <- ["-120", "", "018446744073709551616", "18446744073709551616x", [$1, 50.0]]]')"
    done
}
check "decimal parsing builds no Decimal.uint" parses_directly

equality_checks_values() {
    extract 'Inductive tree := Leaf | Node (l r : tree).
        Definition same (a b : tree) : {a = b} + {a <> b}. decide equality. Defined.' same
    translate --native -e same -o m.core dump.json
    compile_core m.core
    same '[true,refused]' "$(erl_value "[try m:same({'Node', X, 'Leaf'}, {'Node', 'Leaf', 'Leaf'}) catch error:_ -> refused end
        || X <- ['Leaf', junk]]")"
}
check "a test of equality refuses values outside its type" equality_checks_values

# Behind the cast, the dump does not show whether `answer` is bool under other tags.
possible_copy() {
    extract "Class Monad (m : Type -> Type) := { ret : forall A, A -> m A }.
        Definition identity : Monad (fun T : Type => T) := {| ret A x := x |}.
        Module Copy := Coq.Init.Datatypes.
        Extract Inductive Copy.bool => \"answer\" [$1].
        Definition flip (b : bool) := (negb (@ret _ identity Copy.bool Copy.true), negb (@ret _ identity Copy.bool Copy.false),
                                       negb (@ret _ identity bool b))." flip
}

takes_possible_copies() {
    local tags
    for tags in '"yes" "no"' '"true" "no"'; do
        possible_copy "$tags"
        translate --native -e flip -o m.core dump.json
        compile_core m.core
        same '{{false,true},true}' "$(erl_value 'm:flip(false)')"
    done
    possible_copy '"false" "true"'
    refuses 1 'leave out --native' translate --native -e flip -o m.core dump.json
}
check "--native takes a possible copy of bool, or refuses it" takes_possible_copies
