#!/usr/bin/env bash
# What the shells of Erlang and Elixir show of a module: the cause of a badarg, and its docs.
source "$(dirname "$0")/../lib.sh"

build() {
    "$ROOT/scripts/coq2beam" --cache "$SCRATCH/cache" "$ROOT/tests/otp/Manual.v" "$@"
    [[ -f manual.beam ]] || silently erlc -Werror +debug_info manual.erl
}

# shown EXPRESSION: its reason, and then its error as the shell prints it.
shown() {
    erl -noshell -eval "try $1 catch error:Reason:Stack ->
        io:format(\"~w~n~ts~n\", [Reason, erl_error:format_exception(error, Reason, Stack)]) end, halt()."
}

# blames TEXT EXPRESSION
blames() {
    shown "$2" >message
    same badarg "$(head -n 1 message)"
    same "*** $1" "$(grep -o '\*\*\* argument.*' message)"
}

bad_arguments() {
    build "$1" scale greet Lists.tally
    blames 'argument 1: not of the Coq type nat (an integer from 0 up)' 'manual:scale(-1, nowhere)'
    contains 'called as manual:scale(-1,nowhere)' message
    blames 'argument 2: not of the Coq type point' 'manual:scale(1, nowhere)'
    blames 'argument 1: not of the Coq type string (a list of bytes)' 'manual:greet(<<"you">>)'
    # Types and proofs are not counted.
    blames 'argument 1: not of the Coq type _ -> bool' 'manual:tally(none, [])'
    blames 'argument 2: not of the Coq type list (_ * option Z)' 'manual:tally(fun erlang:is_atom/1, none)'
}
check "a badarg names the argument and its type" bad_arguments --style=coq
check "a badarg names the argument and its type at -O0" bad_arguments -O0
check "a badarg names the argument and its type in Erlang source" bad_arguments --emit=erl

wide_export() {
    echo "(inductive colour () (Red) (Green)) (declare pick (-> $(printf 'colour %.0s' {0..40})))
        (define pick (lambdas ($(echo c{1..40})) c1))" >wide.sexp
    translate -o wide.core wide.sexp
    compile_core wide.core
    blames 'argument 40: not of the Coq type colour' "apply(wide, pick, lists:duplicate(39, 'Red') ++ [blue])"
}
check "a badarg names an argument of a wide export" wide_export

in_elixir() {
    build --style=elixir scale
    refuses 1 '2nd argument: not of the Coq type point' elixir -e ':manual.scale(1, %{x: 1, y: 2})'
}
check "Elixir shows the cause of a badarg" in_elixir

# h ARGUMENTS: what the Erlang shell shows, without the indentation that differs between releases.
h() {
    erl -noshell -eval "io:setopts([{encoding, unicode}]), {ok, Docs} = code:get_doc(manual),
        io:put_chars(shell_docs:render(manual, ${1:+$1,} Docs, #{ansi => false, columns => 200})), halt()." |
        sed 's/^ *//' >shown
}

docs_in_erl() {
    build "$@" scale greet origin Copy.tally more=step more=step_by counter rev=List.rev
    h scale
    contains '-spec scale(non_neg_integer(), point()) -> point().' shown
    contains 'It is not "rounded" in any way: 1 × 1 → 1.' shown
    contains 'scale : nat -> point -> point' shown
    h tally
    contains 'Counts those of' shown
    contains 'list (A * option Z), l <> nil -> nat' shown
    h 'more, 2'
    contains 'Some more.' shown
    lacks 'One more.' shown
    h greet
    lacks ordinary shown
    h origin
    lacks heading shown
    h rev
    contains 'rev : forall A : Type, list A -> list A' shown
    h ''
    contains 'Shapes and greetings' shown
    contains 'Keeps a total.' shown
}
check "h shows coqdoc comments and Coq's types for Erlang source" docs_in_erl --emit=erl

docs_in_core() {
    docs_in_erl --emit=core
    mv manual.beam first.beam
    "$ROOT/scripts/core2beam" manual.core
    cmp first.beam manual.beam
}
check "h shows coqdoc comments and Coq's types" docs_in_core

docs_in_iex() {
    build scale
    elixir -e 'require IEx.Helpers; IEx.Helpers.h(:manual.scale)' | sed 's/\x1b[^m]*m//g' >shown
    contains 'scale(factor, p)' shown
    contains '@spec scale(non_neg_integer(), point()) :: point()' shown
    contains "Stretches \`p\` by \`factor\`, so that \`scale 1 p = p\`." shown
    contains '    scale 2 {| x := 1; y := 0 |}' shown
    contains '    scale : nat -> point -> point' shown
}
check "h in Elixir shows them too" docs_in_iex
