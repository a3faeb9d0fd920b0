#!/usr/bin/env bash
# Each directive in theories/ computes what Coq computes, and each part of ExtrErlang works alone.
source "$(dirname "$0")/../lib.sh"
source "$ROOT/tests/support/answers.sh"
source "$ROOT/tests/support/dumps.sh"

SUPPORT=$ROOT/tests/directives
LABELS=$ROOT/scripts/fingerprints
LIBRARY=${LIBRARY:-$ROOT/build/theories}

make -s -C "$ROOT" BUILD="${LIBRARY%/*}" theories >/dev/null
cp "$SUPPORT"/*.v "$SCRATCH"
erlc -o "$SCRATCH" "$SUPPORT/compare.erl"

coq() { deep_coqc -Q "$LIBRARY" Erlang -Q "$SCRATCH" '' "$@"; }

coq "$SCRATCH/Probe.v"

# agrees_with_coq PART FILE.v: with that part loaded, the functions that the file has directives for.
agrees_with_coq() {
    if [[ $1 == ExtrErlangPString ]]; then
        coq "$SCRATCH/PrimStringProbe.v"
        echo 'Require Import PrimStringProbe.' >Derived.v
    elif [[ $1 == Binary ]]; then
        coq "$SCRATCH/BinaryProbe.v"
        echo 'Require Import BinaryProbe.' >Derived.v
    fi
    awk -f "$SUPPORT/derive.awk" -v library="$LABELS" -v part="$1" \
        "$SUPPORT/arguments.txt" "$2" >>Derived.v
    coq Derived.v 2>printed || fail "$(tail -n 8 printed)"
    translate -e probes -e chosen_seed -o optimised.core dump.json
    translate -e probes -e chosen_seed -o direct.core -O0 dump.json
    compile_core optimised.core direct.core
    same ok "$(erl_value 'compare:report([optimised, direct], "printed")' -pa "$SCRATCH")"
}

# This covers the directives of ExtrErlangZ and ExtrErlangString, and takes over a minute of one core.
TIME_LIMIT=$((3 * TIME_LIMIT))
check "the library's functions agree with Coq" agrees_with_coq ExtrErlang "$LABELS/Library.v"

# Processes and servers have effects, which Coq cannot evaluate. They, maps, keys and UTF-8 have their own suites.
while read -r file; do
    part=$(basename "$file" .v)
    check "$part agrees with Coq" agrees_with_coq "$part" "$file"
done < <(grep -l '^Extract .*Constant' "$LIBRARY"/*.v | grep -vE '/(ExtrErlangZ|ExtrErlangString|Process|GenServer|Machine|Map|Key|Utf8)\.v$')

# The functions of these files, with no directives, are left to be recognised.
recognised_agree_with_coq() {
    grep -v '^Extract ' "$LABELS/Variants.v" >Variants.v
    coq Variants.v
    echo 'Require Import Variants.' >Derived.v
    awk -f "$SUPPORT/derive.awk" -v library="$LABELS" -v stock=1 "$SUPPORT/arguments.txt" "$@" >>Derived.v
    coq Derived.v 2>printed || fail "$(tail -n 8 printed)"
    translate --native -e probes -e chosen_seed -o from_json.core dump.json
    translate --native -e probes -e chosen_seed -o from_scheme.core -O0 dump.scm
    compile_core from_json.core from_scheme.core
    same ok "$(erl_value 'compare:report([from_json, from_scheme], "printed")' -pa "$SCRATCH")"
}
check "the recognised variants agree with Coq" recognised_agree_with_coq "$LABELS/Variants.v"
check "the recognised library agrees with Coq" recognised_agree_with_coq "$LABELS/Library.v"

# extract PART LANGUAGE FILE.v ROOT...: writes dump.json or dump.scm, with only PART's directives.
extract() {
    local name
    name=$(basename "$3" .v)
    cp "$3" .
    echo "Require Import $name. From Erlang Require $1.
          Extraction Language $2. Extraction \"dump\" ${*:4}." >Extract.v
    coq "$name.v"
    coq Extract.v
}

# The translator would warn of, or refuse, any OCaml text that was left. Even_or_Odd is a proof.
overrides_ocaml() {
    {
        grep -E '^(From .* )?Require' "$1"
        echo "Require $(basename "$1" .v). From Erlang Require ExtrErlang. Extraction Language JSON."
        echo 'Extraction "dump"'
        sed -nE '/Even_or_Odd/d; s/^Extract (Inlined )?(Constant|Inductive) ([^ ]+) .*/\3/p' "$1"
        echo .
    } >Overridden.v
    coq Overridden.v
    silently translate -o overridden.core dump.json
}

while read -r file; do
    check "ExtrErlang overrides ${file##*/}" overrides_ocaml "$file"
done < <(find "$(coqc -where)/" -name 'ExtrO[Cc]aml*.v' ! -name '*Basic.v' ! -name '*IntConv.v' | sort)

huge_counts() {
    extract ExtrErlangZ JSON "$SUPPORT/Huge.v" huge huge_folded expected
    translate -o huge.core dump.json
    compile_core huge.core
    same '[true]' "$(erl_value 'lists:usort([Results =:= huge:expected()
        || Results <- [huge:huge_folded() | [huge:huge(1 bsl N) || N <- [32, 58, 59, 64]]]])')"
}
check "huge shifts and powers" huge_counts

# works_alone PART CASE plain|native: the last is how PART leaves Z.
works_alone() {
    local case=$ROOT/testdata/conformance/$2
    echo "Require $2. From Erlang Require $1. Definition case_root := $2.run.
          Extraction Language JSON. Extraction \"dump\" case_root." >Alone.v
    coq -Q "$(compiled "$case.v")" '' Alone.v
    translate -e case_root -o alone.core dump.json
    gives_answers alone.core case_root "$3" "$case.expected"
}

while read -r part case values; do
    check "$part works alone" works_alone "$part" "$case" "$values"
done <<'END'
ExtrErlangBasic lang_records plain
ExtrErlangNat num_peano_nat plain
ExtrErlangList std_list plain
ExtrErlangZ num_z_misc native
ExtrErlangString std_strings native
ExtrErlangInt63 prim_sint63 native
ExtrErlangFloat prim_float native
ExtrErlangArray prim_array native
END

has_documented_values() {
    extract ExtrErlang JSON "$SUPPORT/Values.v" numbers text data primitives binaries
    translate -o values.core dump.json
    compile_core values.core
    same '{{{3,12},0},-18446744073709551616}' "$(erl_value 'values:numbers()')"
    same '{{97,255},[104,105]}' "$(erl_value 'values:text()')"
    same "{{{{true,false},ok},{'Some','Lt'}},[1,2]}" "$(erl_value 'values:data()')"
    same '{9223372036854775807,[1.5,-0.0,infinity,neg_infinity,nan]}' "$(erl_value 'values:primitives()')"
    same '[<<104,105>>,<<2,1>>,<<2>>]' "$(erl_value 'values:binaries(<<1, 2>>)')"
}
check "values are as docs/values.md says" has_documented_values

# Before Rocq 9.0, Coq leaves inlined directives out of a Scheme dump.
scheme_dump() {
    extract ExtrErlang Scheme "$SUPPORT/Huge.v" huge expected
    if [[ $(coqc --print-version) == 8.* ]]; then
        refuses 1 JSON translate -o huge.core dump.scm
    else
        translate -o huge.core dump.scm
        compile_core huge.core
        same true "$(erl_value 'huge:huge(1 bsl 64) =:= huge:expected()')"
    fi
}
check "a Scheme dump is refused unless it has the directives" scheme_dump
