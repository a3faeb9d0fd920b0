#!/usr/bin/env bash
# Directives that call Erlang.
source "$(dirname "$0")/../lib.sh"
source "$ROOT/tests/support/otp.sh"

calls_erlang() {
    echo "-module('Elixir.Loud'). -export(['shout!'/1]).
          'shout!'(Text) -> <<(string:uppercase(Text))/binary, \$!>>." >Elixir.Loud.erl
    erlc Elixir.Loud.erl
    passes_by_every_route Calls ends second digits reverse_all louder look_up filled file_size \
        new_year squares same_socket
}
check "calls" calls_erlang

# with_directive TEXT: a dump of a function of two lists that has this directive.
with_directive() {
    printf '%s\n' '(inductive t () (C))' "(declare |$1| (-> t t t))" "(define |$1| __)" \
        "(define f |$1|)" >dump.sexp
}

refuses_directive() {
    with_directive "$1"
    refuses 1 "$2" translate -o m.core dump.sexp
    contains "\`$1\`" stderr
}
check "refuses a missing function" refuses_directive 'lists:' "expected a function's name"
check "refuses an open template" refuses_directive 'lists:append(%0, %1' 'expected `)`'
check "refuses a call in a template" refuses_directive 'lists:append(%0, erlang:halt())' 'malformed'
check "refuses trailing code" refuses_directive "lists:append(%0, %1) end" 'unexpected text'
check "refuses a hole too many" refuses_directive 'lists:append(%0, %2)' 'uses %2'
check "refuses the wrong arity" refuses_directive 'lists:append/3' 'arity'

keeps_text_as_text() {
    with_directive "erlang:list_to_tuple(['\\\\') end %', %1])"
    translate -o m.core dump.sexp
    compile_core m.core
    same "{'\\') end %','C'}" "$(erl_value "m:f('C', 'C')")"
}
check "quotes in a template stay text" keeps_text_as_text

calls_elixir() {
    echo 'From Erlang Require Import Binary. Parameter upcase : binary -> binary.
          Extract Constant upcase => "Elixir.String:upcase".' >Loud.v
    "$ROOT/scripts/coq2beam" Loud.v upcase
    same HI "$(elixir -pa . -e 'IO.puts(:loud.upcase("hi"))')"
}
check "calls Elixir's own library" calls_elixir
