#!/usr/bin/env bash
# --style=erlang and --style=elixir, and Erlang.Result.
source "$(dirname "$0")/../lib.sh"
source "$ROOT/tests/support/otp.sh"

coq2beam() { "$ROOT/scripts/coq2beam" --cache "$SCRATCH/cache" "$@"; }

pure=(colours modes turn flip origin sum_x unlabelled north extend order wrap or_else depths depth lookup total
    adder quarter recover same_trees)
roots=("${pure[@]}" visit marks mark read outlive tracker)

through_coq2beam() {
    export STYLE=$1
    coq2beam --style="$STYLE" "$DATA/Styles.v" "${roots[@]}" --check --count 12 >report
    same "${#pure[@]}" "$(grep -cE "^($(IFS='|' && echo "${pure[*]}")): .*agree" report)"
    contains 'tracker: 12 of 12 inputs agreed' report
    silently coq2beam --style "$STYLE" -m walker "$DATA/Styles.v" walker
    eunit "$DATA/styles_tests.erl"
}

erlang_style() {
    through_coq2beam erlang
    same 'styles.beam styles_tests.beam walker.beam' "$(echo *.beam)"
    cat >caller.erl <<'END'
-module(caller).
-export([run/0]).
-include("styles.hrl").
run() -> {(styles:flip(#point{x = 1, y = 2}))#point.x, (styles:unlabelled(a))#labelled.content,
          (styles:extend(#chain{weight = 1, next = none}))#chain.weight}.
END
    silently erlc caller.erl
    same '{2,a,2}' "$(erl_value 'caller:run()')"
}
check "the erlang style through coq2beam" erlang_style

elixir_style() {
    through_coq2beam elixir
    contains "-spec total([non_neg_integer() | nil]) -> non_neg_integer()." styles.hrl
    contains "-type point() :: #{'__struct__' := 'Elixir.Styles.Point', x := integer(), y := integer()}." styles.hrl
    echo '-module(caller). -include("styles.hrl").' >caller.erl
    erlc +nowarn_unused_type caller.erl
    cp Elixir.Styles.*.beam styles.beam "$SCRATCH"
}
check "the elixir style through coq2beam" elixir_style

from_elixir() {
    [[ -e $SCRATCH/styles.beam ]] || elixir_style
    elixir -pa "$SCRATCH" "$DATA/styles_test.exs"
}
check "structs in Elixir" from_elixir

from_a_dump() {
    local level
    extract "$DATA/Styles.v" "${roots[@]}" walker
    echo '(fields letter sender urgency)' >fields.sexp
    export STYLE
    for STYLE in erlang elixir; do
        for level in -O0 -O1; do
            translate $level --style=$STYLE -o styles.core "${roots[@]/#/-e}" dump.json fields.sexp
            translate $level --style=$STYLE -o walker.core -e walker dump.json
            silently "$ROOT/scripts/core2beam" styles.core walker.core
            eunit "$DATA/styles_tests.erl"
        done
    done
    [[ -f Elixir.Styles.Point.beam ]]
    same '{style,erlang}' "$(erl_value 'logger:set_primary_config(level, none),
        {error, {bad_storage, _, Why}} = gen_server:start(walker, <<"erlang.state">>, []), Why')"
}
check "both styles from a monolithic dump" from_a_dump

as_source() {
    export STYLE=$1
    coq2beam --emit=erl "${@:2}" --style="$STYLE" "$DATA/Styles.v" "${roots[@]}"
    coq2beam --emit=erl "${@:2}" --style="$STYLE" -m walker "$DATA/Styles.v" walker
    silently erlc -Werror ./*.erl
    eunit "$DATA/styles_tests.erl"
    [[ $STYLE == erlang || -f Elixir.Styles.Point.beam ]]
}
check "the erlang style as source at -O0" as_source erlang -O0
check "the elixir style as source" as_source elixir

# dumps SOURCE ROOT...: writes stock.json and stock.scm.
dumps() {
    echo "Require Extraction. $1 Extraction Language JSON. Extraction \"stock\" ${*:2}.
        Extraction Language Scheme. Extraction \"stock\" ${*:2}." >Stock.v
    coqc -q -w -all Stock.v
}

stock_dumps() {
    local dump
    dumps 'Record span := { low : nat; high : nat }.
        Definition widen s := match s with Some s => Some (Some {| low := low s; high := S (high s) |}) | None => Some None end.' widen
    for dump in stock.json stock.scm; do
        translate --style=erlang -o plain.core -e widen $dump
        translate --style=elixir --native -o my_spans.core -e widen $dump
        compile_core plain.core my_spans.core
        same '{some,{some,{span,o,{s,o}}}}' "$(erl_value 'plain:widen({some, {span, o, o}})')"
        same '{{nil},true}' "$(erl_value "Span = #{'__struct__' => 'Elixir.MySpans.Span', low => 1, high => 2},
            {my_spans:widen(nil), my_spans:widen(Span) =:= Span#{high := 3}}")"
    done
}
check "stock dumps, plain and native" stock_dumps

one_term() {
    local style dump
    dumps 'Inductive shade := DarkBlue | Dark_blue. Definition shades := (DarkBlue, Dark_blue).' shades
    for style in erlang elixir; do
        for dump in stock.json stock.scm; do
            refuses 1 "the constructors \`DarkBlue\` and \`Dark_blue\`" translate --style=$style -o m.core $dump
        done
    done
    [[ ! -e m.core ]]
    translate --style=coq -o m.core stock.json
    translate stock.json -m m | cmp - m.core
    refuses 2 'takes coq, erlang or elixir' translate --style=gleam stock.json
    refuses 2 'takes coq, erlang or elixir' coq2beam --style=gleam Stock.v shades
}
check "refuses two constructors with one term" one_term

one_struct() {
    echo 'Record point := { x : nat; y : nat }.' >Plane.v
    echo 'Require Plane. Record point := { lat : nat; lon : nat }.
        Definition project (p : point) := Plane.Build_point (lat p) (lon p).' >Globe.v
    refuses 1 "\`Globe.point\` and \`Plane.point\` would both be the struct \`Globe.Point\`" \
        coq2beam --style=elixir Globe.v project
    same 'Globe.v Plane.v stderr' "$(echo *)"
}
check "refuses two records with one struct" one_struct

one_record() {
    echo 'Module Size. Record t := { low : nat; high : nat }. End Size.
        Module Depth. Record t := { high : nat; low : nat }. End Depth.
        Module Box. Record t := { x : nat; y : nat; z : nat }. End Box.' >Named.v
    refuses 1 "\`Named.Size.t\` and \`Named.Depth.t\` would both be #t{}" \
        coq2beam --style=erlang Named.v Size.low Depth.high
    coq2beam --style=erlang Named.v Size.low Box.x 2>log
    contains 'the header has only the first' log
}
check "two records with one tag" one_record

elixir_modules() {
    local name
    for name in $(elixir -e 'Path.wildcard("#{:code.lib_dir(:elixir)}/../*/ebin/Elixir.*.*.beam")
        |> Enum.each(&IO.puts(Path.basename(&1, ".beam")))' | cut -d. -f1-3 | sort -u); do
        echo "(inductive ${name##*.} () (C %nat %nat)) (record ${name##*.}) (fields ${name##*.} a b)
            (declare f (-> ${name##*.} %nat)) (define f (lambda (r) (match r ((C a b) a))))" >r.sexp
        refuses 1 'belongs to Elixir' translate --style=elixir -m "${name%.*}" r.sexp
    done
}
check "no struct takes the name of a module of Elixir" elixir_modules

upgraded_struct() {
    local machine='machine unit state unit unit unit unit unit unit'
    echo "From Erlang Require Import Machine. Record state := { low : nat; high : nat }.
        Definition first : $machine := Machine (fun _ => Build_state 1 3) (fun _ => None) (fun _ _ s => (s, nil))." >V1.v
    echo "From Erlang Require Import Machine. Require V1. Record state := { low : nat; width : nat }.
        Definition next : $machine := Machine (fun _ => Build_state 0 0) (fun _ => None) (fun _ _ s => (s, nil)).
        Definition second := {| version := BinNums.xH; upgraded := next;
            migrate old := Build_state (V1.low old) (V1.high old - V1.low old) |}." >V2.v
    coq2beam --style=elixir -m span V1.v first
    coq2beam --style=elixir -m span -o v2 V2.v second
    same '{true,[low,width]}' "$(erl_value "{ok, S} = span:start_link(), sys:suspend(S),
        code:add_patha(\"v2\"), code:load_file(span), ok = sys:change_code(S, span, old, []),
        {sys:get_state(S) =:= 'Elixir.Span.State':'__struct__'([{low, 1}, {width, 2}]),
         [Key || #{field := Key} <- 'Elixir.Span.State':'__info__'(struct)]}")"
}
check "an upgrade's old and new records are one struct" upgraded_struct

wide_struct() {
    local level
    echo "(inductive wide () (Build_wide $(printf '#unknown %.0s' {1..1100}))) (fields wide $(echo f{1..1100}))
        (define turn (lambda (w) (match w ((Build_wide $(echo f{1..1100})) \`(Build_wide $(echo ,f{1100..1}))))))" >wide.sexp
    for level in -O0 -O1; do
        translate $level --style=elixir -o m.core wide.sexp
        compile_core m.core
        same true "$(erl_value "Wide = fun(F) -> maps:from_list([{'__struct__', 'Elixir.M.Wide'} |
            [{list_to_atom([\$f | integer_to_list(N)]), F(N)} || N <- lists:seq(1, 1100)]]) end,
            m:turn(Wide(fun(N) -> N end)) =:= Wide(fun(N) -> 1101 - N end)")"
    done
}
check "a struct with more fields than the VM has registers" wide_struct
