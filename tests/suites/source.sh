#!/usr/bin/env bash
# What people and their tools see of a module: stack traces, and the Erlang source of --emit=erl.
source "$(dirname "$0")/../lib.sh"

export MINIML2CORE PATH=$ROOT/scripts:$PATH

# build_lines OPTION...: the module `lines`, from a project that has the file in a folder.
build_lines() {
    install -D -m 644 "$ROOT/testdata/source/Lines.v" "thé ories/Lines.v"
    echo '-Q "thé ories" Demo' >_CoqProject
    coq2beam "$@" "thé ories/Lines.v" inlined functor mutual foreign local axiom 2>warnings
}

names_lines() {
    local call mark line
    build_lines "$@"
    while read -r call mark; do
        line=$(grep -n "(\* at: $mark \*)" "thé ories/Lines.v" | cut -d: -f1)
        echo "{\"$call\", $line, fun() -> lines:$call end},"
    done >calls <<'END'
inlined([a]) triple
functor([a]) scale
mutual([1,a]) odd
foreign(5) range
local([1,a]) total
axiom(1) missing
axiom(a) axiom
END
    same '[]' "$(erl_value "File = [\$t, \$h, 233 | \" ories/Lines.v\"],
        [{list_to_atom(Call), Place} || {Call, Line, Run} <- [$(cat calls) none],
         Place <- [try Run() catch _:_:Stack -> hd([P || {lines, _, _, P} <- Stack]) end],
         lists:sublist(Place, 2) =/= [{file, File}, {line, Line}]]")"
}
check "a stack trace names the Coq definition" names_lines
check "a stack trace names the Coq definition at -O0" names_lines -O0

names_functions() {
    build_lines -O0
    same '[total_go,total_go,total,do_local]' "$(erl_value \
        'try lists:sum([lines:local([1, a])]) catch _:_:S -> [F || {lines, F, _, _} <- S] end')"
}
check "a stack trace has names like Coq's" names_functions

xref_sees_foreign_calls() {
    build_lines "$@"
    same '[foreign]' "$(erl_value '{ok, _} = xref:start(s), {ok, _} = xref:add_module(s, "lines"),
        {ok, Calls} = xref:q(s, "closure E | X || lists:seq/2"), [F || {{_, F, _}, _} <- Calls]')"
}
check "xref sees foreign calls" xref_sees_foreign_calls

bad_source_form() {
    printf '(define f 1)\n%s\n' "$1" >m.sexp
    refuses 1 "m.sexp:2:1: error: $2" translate m.sexp
}
check "a source form names a definition" bad_source_form '(source g A.v |1|)' "no dump defines \`g\`"
check "a source form names a line" bad_source_form '(source f A.v |0|)' "\`0\` is not the number of a line"
