#!/usr/bin/env bash
# Unedited dumps run: those of four Coq versions in testdata/dumps, a first user's, and YAML.
source "$(dirname "$0")/../lib.sh"
source "$ROOT/tests/support/dumps.sh"
source "$ROOT/tests/support/answers.sh"

dumps=$ROOT/testdata/dumps

# sample VERSION PROGRAM FORMAT OPTION...
sample() {
    local module=$2_$3_${1/./_}${4:+_O0} root=run lazy=()
    [[ $2 != names ]] || root=run0
    [[ $3 != json ]] || mapfile -t lazy < <(lazy_options "$dumps/src/$2.v")
    translate "${lazy[@]}" "${@:4}" "$dumps/$1/$2.$3" >"$module.core"
    gives_answers "$module.core" "$root" plain "$dumps/src/$2.expected"
}

per_file_dumps_in_any_order() {
    local files=("$dumps/$1"/separate/*.json) module=separate_${1/./_} first
    translate -o "$module.core" "${files[@]}"
    gives_answers "$module.core" run plain "$dumps/src/modules.expected"
    for first in "${!files[@]}"; do
        translate -m "$module" "${files[@]:first}" "${files[@]:0:first}" | diff "$module.core" -
    done
    printf '%s\0' "${files[@]}" | tac -s '' | xargs -0 "$MINIML2CORE" -m "$module" |
        diff "$module.core" -
}

stray_commas_and_a_file_comment() {
    translate -o m.core "$dumps/$1/not_json.json"
    compile_core m.core
    same "{{'S','O'},'O'}" "$(erl_value "{m:use({'Middle', {'S', 'O'}}), m:use('Other')}")"
}

for folder in "$dumps"/[0-9]*; do
    version=${folder##*/}
    for expected in "$dumps"/src/*.expected; do
        name=$(basename "$expected" .expected)
        marked 'json only' "$dumps/src/$name.v" && continue
        for format in scm json; do
            check "$version/$name.$format" sample "$version" "$name" "$format"
            check "$version/$name.$format -O0" sample "$version" "$name" "$format" -O0
        done
    done
    check "$version/separate" per_file_dumps_in_any_order "$version"
    check "$version/not_json.json" stray_commas_and_a_file_comment "$version"
done

# from_coq LANGUAGE MODULE ROOTS: the three commands of a user, on the Coq text of standard input.
from_coq() {
    { cat && echo "Require Extraction. Extraction Language $1. Extraction \"input\" $3."; } >Prog.v
    coqc -w none Prog.v
    translate input.* >"$2.core"
    silently "$ROOT/scripts/core2beam" "$2.core"
}

maps() { same '[2,3,4]' "$(erl_value 'map:map(fun(X) -> X + 1 end, [1,2,3])')"; }

coqs_map() {
    from_coq "$1" map map <<<'Require Import List.'
    maps
}

own_list() {
    local list="{'My_cons','O',{'My_cons',{'S','O'},{'My_cons',{'S',{'S','O'}},'My_nil'}}}"
    from_coq "$1" own 'value from_unit' <<'END'
Inductive my_list := my_nil | my_cons (n : nat) (rest : my_list).
Definition value := my_cons 0 (my_cons 1 (my_cons 2 my_nil)).
Definition from_unit (_ : unit) := my_cons 0 (my_cons 1 (my_cons 2 my_nil)).
END
    same "[$list,$list]" "$(erl_value "[own:value(), own:from_unit('Tt')]")"
}

type_alone() {
    from_coq "$1" colours colour <<<'Inductive colour := red | green.'
    same '[{module_info,0},{module_info,1}]' \
        "$(erl_value 'lists:sort(colours:module_info(exports))')"
}

# The functions on it are the very terms that the optimiser replaces on an inductive list.
coinductive_list() {
    from_coq "$1" endless first <<'END'
CoInductive list (A : Type) := nil | cons (x : A) (rest : list A).
CoFixpoint app {A} (a b : list A) := match a with nil _ => b | cons _ x r => cons _ x (app r b) end.
CoFixpoint ones := cons _ 1 ones.
Definition first := match app ones (nil _) with nil _ => 0 | cons _ x _ => x end.
Example first_is_one : first = 1 := eq_refl.
END
    same "{'S','O'}" "$(erl_value 'endless:first()')"
}

for language in Scheme JSON; do
    check "a coinductive type called list from $language" coinductive_list "$language"
    check "Coq's map from $language" coqs_map "$language"
    check "a user's list from $language" own_list "$language"
    check "a type alone from $language" type_alone "$language"
done

block_yaml() {
    translate -o map.core "$ROOT/testdata/yaml/map.yaml"
    compile_core map.core
    maps
}
check "YAML in block style, with anchors" block_yaml

flow_yaml() {
    cp "$dumps/8.16/nodes.json" "nodes.$1"
    translate -m m "$dumps/8.16/nodes.json" >from_json
    translate -m m "nodes.$1" | diff from_json -
}
check "JSON read as .yaml gives the same module" flow_yaml yaml
check "JSON read as .yml gives the same module" flow_yaml yml
