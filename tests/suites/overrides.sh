#!/usr/bin/env bash
# Extraction directives: those for other languages, those that share a text, and copies of types that
# have one. Through coq2beam each thing keeps its identity; a bare dump is right or is refused.
source "$(dirname "$0")/../lib.sh"
source "$ROOT/tests/support/otp.sh"

data=$ROOT/testdata/driver
cases=$ROOT/testdata/overrides
faults=$ROOT/testdata/faults

coq2beam() { "$ROOT/scripts/coq2beam" "$@"; }

# files: everything below the current folder.
files() { find . -mindepth 1 -type f -o -type l | LC_ALL=C sort | xargs -d '\n'; }

# `sorted` is `rev` to Coq, so its result shows that the user's directive has prevailed.
foreign() {
    coq2beam -m foreign "$1" flip numbers basics large greet wrap positive sorted
    same "{'Plus',12,{{true,ok},{'Inleft',false}},[104,105,32,97],{ok,1},[1,2,3]}" \
        "$(erl_value "{foreign:flip('Minus'), foreign:numbers(3), foreign:basics(1),
            foreign:greet(\"a\"), foreign:positive(1), foreign:sorted([2, 3, 1])}")"
    same "{$((3 << 60)),$((~(1 << 63)))}" \
        "$(erl_value '{foreign:large(3 bsl 30), foreign:wrap(0)}')"
}
check "overrides directives for OCaml and keeps those for Erlang" foreign "$data/Foreign.v"

foreign_after_ours() {
    { echo 'From Erlang Require Import ExtrErlang.' && cat "$data/Foreign.v"; } >Both.v
    foreign Both.v
}
check "overrides directives that were loaded after ExtrErlang" foreign_after_ours

foreign_plain() {
    coq2beam --plain "$data/Foreign.v" basics numbers large greet wrap
    same "{{'Pair',{'Pair','True','Tt'},{'Inleft','Right'}},{'S','O'},'Z0',0}" \
        "$(erl_value "{foreign:basics({'S', 'O'}), foreign:numbers({'S', 'O'}),
            foreign:large({'Zneg', 'XH'}), foreign:wrap(1)}")"
}
check "overrides directives for OCaml under --plain" foreign_plain

# retagged DIRECTIVE DEFINITION
retagged() {
    echo "Require Import Extraction ZArith List String. Extract Inductive $1. Definition f $2." >Retagged.v
    coq2beam --check --count 10 Retagged.v f
}
check "native operations give a type the user's tags" retagged \
    'comparison => "c" ["less" "equal" "greater"]' 'a b := CompOpp (Z.compare a b)'
check "a retagged nat that no native operation touches" retagged 'nat => "n" ["z" "s"]' 'n := S n'
check "a retagged list keeps Coq's own operations" retagged 'list => "l" ["nil" "cons"]' '(l : list Z) := rev l'
while IFS='|' read -r directive definition; do
    check "native operations refuse a retagged ${directive%% *}" \
        refuses 1 'with the tags that it has' retagged "$directive" "$definition"
done <<'END'
nat => "n" ["z" "s"]|n := n + n
positive => "p" ["i" "o" "h"]|n := (n + 2)%Z
string => "s" ["e" "c"]|s := String.append s s
bool => "b" ["false" "true"]|a b := (Nat.eqb a b, Nat.eq_dec a b)
sumbool => "s" ["left" "right"]|a b := (Nat.eqb a b, Nat.eq_dec a b)
END

own_settings() {
    silently coq2beam "$data/Settings.v" boxed
    same 3 "$(erl_value 'settings:boxed(3)')"
    same './settings.beam ./settings.core ./settings.hrl' "$(files)"
}
check "a file with extraction commands and settings of its own" own_settings

# Coq's own Separate Extraction fails here: only the body of Ascii.eqb needs the file Bool, and only
# that of `size` needs Model.
pruned_file() {
    echo 'Definition count (l : list nat) := length l.' >Model.v
    echo 'Require Ascii Model Extraction. Definition same := Ascii.eqb.
        Definition size l := Model.count l. Extract Constant size => "erlang:length".' >Pruned.v
    silently coq2beam Pruned.v same size
    same '{true,2}' "$(erl_value '{pruned:same(97, 97), pruned:size([5, 5])}')"
}
check "a file that only a replaced body needs" pruned_file

check "a sealed functor" refuses 1 'Unextractable.Lost.value as an axiom' \
    coq2beam "$data/Unextractable.v" lost
check "a Prop instance" refuses 1 'holds nothing but proofs' coq2beam "$data/Unextractable.v" proofs
check "a declared module" refuses 1 'Define that module' coq2beam "$data/Unextractable.v" promised

axiom() {
    coq2beam "$data/Unextractable.v" found 2>warnings
    contains 'Found.unknown' warnings
    lacks .json warnings
    same 2 "$(erl_value 'unextractable:found(true)')"
}
check "an axiom is only a warning" axiom

# gives VALUE EXPRESSION ARGUMENT...: coq2beam makes a module m for which this holds.
gives() {
    coq2beam -m m "${@:3}" 2>messages || fail "$(<messages)"
    same "$1" "$(erl_value "$2")"
}

# The search would take 2^60 steps if the `||` of the directive were strict.
extraction_file() {
    gives "{{{{{{{{{{12,3},4},103},4},0},false},{'Append',3}},9},4},true}" \
        '{m:run(3), m:search(fun(_) -> true end, 60)}' -O0 --list-overrides "$cases/project/Main.v" run search
    contains 'Main.Writer.size => "Runtime.size"' messages
    contains "overrode $(($(wc -l <messages) - 1)) directives" messages
}
check "an extraction file for OCaml, and the list of what is overridden" extraction_file

haskell() {
    gives '{{{[4],2},true},[97,98]}' 'm:run(5)' "$cases/Haskell.v" run
    [[ $(<messages) == 'coq2beam: overrode '*'; --list-overrides shows which' ]]
}
check "directives for Haskell, counted in one line" haskell

literals="{{{{{-1},true},false},true},{'Some',1}}"
check "literals realise axioms" gives "$literals" 'm:run(1)' "$cases/Literals.v" run

check "copies inside sealed modules, and coinductive namesakes" gives \
    "{{{{{'Some',1},{'Some',1}},{'Some',1}},'None'},{{{{'Some',0},{'Some',11}},{'Some',6}},{'Some',5}}}" \
    '{m:all(0), m:all(5)}' "$cases/Sealed.v" all
check "a directive holds for all copies of its type" gives \
    "{[true],{'Some',2},{down,down}}" '{m:alone(true), m:unpack(1), m:signs()}' \
    "$cases/Copies.v" alone unpack signs

two_sets_of_tags() {
    { cat "$cases/Copies.v" && echo 'Extract Inductive Base.sign => "sign" ["plus" "minus"].'; } >Two.v
    refuses 1 'are one type to Coq' coq2beam Two.v signs
}
check "copies with different tags are refused" two_sets_of_tags

one_text() {
    gives "{2,{next,1,over},{{{2,2},3},[2,1]}}" '{m:second(1), m:one_link(1), m:calls(-2, [1, 2])}' \
        "$cases/Texts.v" second one_link up_to calls keeper
    contains 'high ::' m.hrl
    same '{{reply,0,0},error}' "$(erl_value "{m:handle_call({{{'Token', 1}, {'Ticket', 1}}, 1}, from, 0),
        element(1, element(2, m:handle_call({{1, 1}, 1}, from, 0)))}")"
}
check "types and constants that share a text, and wrappers that stay boxed" one_text

headers() {
    echo 'Inductive message := Message : nat -> nat -> message. Record t := { x : nat; y : nat }.' >Wire.v
    echo 'Require Import Wire. Definition f m := match m with Message id _ => id end.
        Definition p := Build_t.' >One.v
    echo 'Require Import Wire. Definition g m := match m with Message _ body => body end.
        Definition q := y.' >Two.v
    coq2beam One.v f p
    coq2beam Two.v g q
    echo "-module(both). -export([f/0]). -include(\"one.hrl\"). -include(\"two.hrl\").
        f() -> {one:f(#'Message'{field1 = 1, field2 = 2}), two:q(#'Build_t'{x = 3, y = 4})}." >both.erl
    erlc both.erl
    same '{1,4}' "$(erl_value 'both:f()')"
}
check "headers that see different parts of a type go together" headers

options() {
    {
        printf 'Global %s.\n' 'Set Mangle Names' 'Set Printing Depth 2' 'Unset Printing Records' \
            'Set Printing Implicit' 'Set Printing Coercions' 'Unset Printing Notations' \
            'Set Printing Projections' 'Set Printing Parentheses' 'Set Default Goal Selector "!"' \
            'Set Printing Compact Contexts' 'Set Primitive Projections' 'Set Silent'
        echo 'Require Import ExtrOcamlNatInt. Set Extraction Flag 0.
            Record point := { x : nat; y : nat }. Module M. Record box := { inside : point }. End M.
            CoInductive stream := Next (n : nat) (s : stream). CoFixpoint from n := Next n (from (S n)).
            Definition f (b : M.box) := match from (y (M.inside b)) with Next _ (Next n _) => n end.'
    } >Options.v
    gives 3 "m:f({'Build_point', 1, 2})" Options.v f
    contains 'y ::' m.hrl
}
check "the user's printing options change nothing" options

lost_directives() {
    echo 'Require Import Extraction. Module Type T. Parameter f : nat. End T.
        Module M : T. Axiom now : nat. Extract Constant now => "erlang:monotonic_time". Definition f := now. End M.
        Axiom width : nat. Extract Constant width => "Sys.word_size". Definition f := (M.f, width).' >Lost.v
    coq2beam Lost.v f 2>messages
    contains 'outside any sealed module' messages
    contains 'its directive is for another language' messages
    lacks 'give it one' messages
}
check "an axiom whose directive cannot serve says why" lost_directives

forgotten() {
    echo 'Require Import Extraction. Fixpoint f n := match n with 0 => 0 | S n => f n end.
        Extract Constant f => "(fun _ -> 0)". Reset Extraction Inline. Definition g := f.' >Reset.v
    refuses 1 'Reset Extraction Inline' coq2beam Reset.v g
}
check "a directive that Coq no longer lists" forgotten

# bare LANGUAGE COMMAND FILE.v ROOT...: translates what Coq itself extracts.
bare() {
    local roots=("${@:4}")
    { echo 'From Erlang Require ExtrErlang.' && cat "$3" && echo "Extraction Language $1. $2 ${*:4}."; } >Dump.v
    coqc -q -w -all -Q "$ROOT/build/theories" Erlang Dump.v
    shopt -s nullglob
    translate --strict '*' -o m.core "${roots[@]/#/-e}" ./*.json ./*.scm && erlc m.core
}

# bare_gives VALUE EXPRESSION COMMAND FILE.v ROOT...
bare_gives() {
    bare JSON "${@:3}"
    same "$1" "$(erl_value "$2")"
}

for command in 'Extraction "dump"' 'Separate Extraction'; do
    check "$command: types that share a text keep their fields" bare_gives \
        "{{ok,{'Build_user',3,30}},{ok,2}}" '{m:lookup(3), m:count(2)}' \
        "$command" "$faults/values/SameDirective.v" count lookup
    check "$command: a server on such a type is refused" refuses 1 'different types have the directive `request`' \
        bare JSON "$command" "$faults/values/SameDirectiveServer.v" srv size
    check "$command: so is one function for two results" refuses 1 'have the directive `erlang:put`' \
        bare JSON "$command" "$faults/values/SharedForeignUnit.v" store swap
done
check "a bare dump: a builtin on such a type is refused" refuses 1 'needs to know which' \
    bare JSON 'Extraction "dump"' "$faults/values/SameTypeText.v" f g
check "a bare dump: an Erlang type hides its model" bare_gives "{'Some',1}" 'm:echo(7)' \
    'Extraction "dump"' "$faults/values/ModelledMap.v" echo
check "a bare dump: a mutual type stays boxed" bare_gives "{reply,[],[{'Dir','Empty'}]}" \
    "m:handle_call({'Dir', 'Empty'}, from, [])" 'Extraction "dump"' "$faults/values/ServerTree.v" store
check "a bare dump: a lazy ||" bare_gives true 'm:search(fun(_) -> true end, 60, 1)' \
    'Extraction "dump"' "$faults/cost/EagerOr.v" search report
check "a bare dump: literals" bare_gives "$literals" 'm:run(1)' 'Extraction "dump"' "$cases/Literals.v" run
check "a bare dump: proofs that share a directive" bare_gives '[4]' 'm:run(3)' \
    'Extraction "dump"' "$faults/projects/SealedLemmaDirective.v" run

# refuses_sexp TEXT FORMS
refuses_sexp() {
    echo "$2" >a.sexp
    refuses 1 "$1" translate -o m.core a.sexp
}
check "a text that may be either of two constants" refuses_sexp '`f` is already defined' \
    '(module A) (define f 1) (module B) (define f 2) (module C) (define g f)'
check "a coinductive type that shares a tag" refuses_sexp 'shares the directive `next`' \
    '(inductive a () (next a) (stop)) (inductive b () (next b)) (lazy b) (define f 1)'
check "copies whose fields differ" refuses_sexp '`b` is a copy of `a`' \
    '(inductive a () (A) (B a)) (inductive b () (C) (D)) (same a b) (define f 1)'
