#!/usr/bin/env bash
# What people and their tools see of a module: stack traces, and the Erlang source of --emit=erl.
source "$(dirname "$0")/../lib.sh"

export MINIML2CORE PATH=$ROOT/scripts:$PATH

# build_lines OPTION...: the module `lines`, from a project that has the file in a folder.
build_lines() {
    install -D -m 644 "$ROOT/testdata/source/Lines.v" "thé ories/Lines.v"
    echo '-Q "thé ories" Demo' >_CoqProject
    coq2beam "$@" "thé ories/Lines.v" inlined functor mutual foreign local axiom 2>warnings
    [[ ! -f lines.erl ]] || silently erlc -Werror +debug_info lines.erl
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
check "a stack trace names the Coq definition in Erlang source" names_lines --emit=erl

# The second frame is the recursive call, on a later line than its function's first.
names_callers() {
    local coq erlang
    build_lines --emit=erl -O0
    coq=$(grep -n '(\* at: total \*)' "thé ories/Lines.v" | cut -d: -f1)
    erlang=$(grep -n '+ total_go(' lines.erl | cut -d: -f1)
    same "{true,$erlang}" "$(erl_value "try lines:local([1, a]) catch _:_:Stack ->
        [_, {lines, total_go, _, [{file, File}, {line, Line}]} | _] = Stack,
        {File =:= [\$t, \$h, 233 | \" ories/Lines.v:$coq in lines.erl\"], Line} end")"
}
check "a caller's frame in Erlang source names the Coq definition and the Erlang line" names_callers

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

# The module `readable`, as source and as a .beam.
build_readable() {
    silently coq2beam --emit=erl --style=erlang "$@" "$ROOT/testdata/source/Readable.v" \
        area shift swap_pairs length error=size map_twice greet echo nth_square
    same 'doc readable.erl readable.hrl' "$(echo *)"
    silently erlc -Werror +debug_info readable.erl
}

gives_readable_answers() {
    same '{12,{point,4,2},[2,1,3],2,1,[4,5],[first,second,third],{got,7},49}' "$(erl_value '
        Flush = fun F() -> receive M -> [M | F()] after 0 -> [] end end,
        {readable:area({box, 3, 4}), readable:shift(3, {point, 1, 2}), readable:swap_pairs([1, 2, 3]),
         readable:length([a, b]), readable:error([a]), readable:map_twice(fun(N) -> N + 1 end, [2, 3]),
         begin readable:greet(self()), Flush() end,
         begin self() ! stray, self() ! {ping, 7}, readable:echo() end, readable:nth_square(7)}')"
}

reads_like_coq() {
    build_readable -O0
    gives_readable_answers
    same 'To ! first, To ! second, To ! third,' "$(grep -o 'To ! .*' readable.erl | xargs)"
    lacks Process.bind readable.erl
    contains 'do_swap_pairs([A, B | Rest]) -> [B, A | do_swap_pairs(Rest)];' readable.erl
    contains '#point{x = ' readable.erl
    contains 'seq(_, 0) -> [];' readable.erl
    contains '-spec step(' readable.erl
}
check "Erlang source at -O0 has Coq's functions, clauses and records" reads_like_coq

works_with_tools() {
    build_readable
    gives_readable_answers
    contains '{ping, ' <(sed -n '/receive$/,/ end/p' readable.erl)
    same '[]' "$(erl_value '[Finding || {_, [_ | _]} = Finding <- xref:m(readable)]')"
    same '{{1,0},true}' "$(erl_value '{ok, _} = cover:compile_beam(readable), readable:length([]),
        {ok, Counts} = cover:analyse(readable, calls, function),
        {ok, {_, {Run, NotRun}}} = cover:analyse(readable, coverage, module),
        {list_to_tuple([proplists:get_value({readable, F, 1}, Counts) || F <- [length, area]]), Run < NotRun}')"
    same '{break,12}' "$(erl_value '{module, _} = int:i(readable), ok = int:break_in(readable, area, 1),
        Self = self(), Pid = spawn(fun() -> Self ! readable:area({box, 3, 4}) end),
        Wait = fun W() -> case int:snapshot() of [{Pid, _, break, _}] -> break; _ -> timer:sleep(10), W() end end,
        {Wait(), begin int:continue(Pid), receive N when is_integer(N) -> N end end}')"
}
check "Erlang source works with xref, cover and the debugger" works_with_tools

# Building a PLT prints no findings, so this takes a second run. Calls into OTP are unknown to it.
dialyzer_accepts() {
    dialyzer -q --build_plt --output_plt plt "${1%.erl}.beam" >built || test -f plt
    dialyzer -q --plt plt --no_check_plt --src "$1" >findings || (($? == 2))
    same '' "$(sed '/^Unknown/,$d; /: Unknown /d' findings)"
}

passes_dialyzer() {
    build_readable "$@"
    dialyzer_accepts readable.erl
}
check "Erlang source passes Dialyzer" passes_dialyzer -O0
check "optimised Erlang source passes Dialyzer" passes_dialyzer

specs_of_empty_types() {
    cat >Void.v <<'END'
From Erlang Require Import Process.
Definition count (l : list Empty_set) := length l.
Definition idle (n : nat) : Process Empty_set := forever (fun n => sleep n ;; ret n) n.
END
    coq2beam --emit=erl -O0 Void.v count idle
    erlc +debug_info void.erl
    dialyzer_accepts void.erl
}
check "source passes Dialyzer where a type holds an empty one" specs_of_empty_types

absorbs_a_fixpoint() {
    cat >m.sexp <<'END'
(define pick (lambdas (a b c)
  (letrec ((go (lambda (n) (match n ((O) `(Three ,c ,a ,b)) ((S k) (go k)))))) go)))
END
    translate --emit=erl -O0 -o m.erl m.sexp
    silently erlc -Werror m.erl
    lacks pick_go m.erl
    same "{'Three',3,1,2}" "$(erl_value "(m:pick(1, 2, 3))({'S', 'O'})")"
}
check "a definition takes in its fixpoint, which has the parameters in another order" absorbs_a_fixpoint

keeps_users_source() {
    echo '-module(sort).' >sort.erl
    refuses 1 'sort.erl is not a generated module' coq2beam --emit=erl "$ROOT/examples/demo/Sort.v" sort
    same '-module(sort).' "$(cat sort.erl)"
}
check "--emit=erl spares a source that it did not write" keeps_users_source

bad_source_form() {
    printf '(define f 1)\n%s\n' "$1" >m.sexp
    refuses 1 "m.sexp:2:1: error: $2" translate m.sexp
}
check "a source form names a definition" bad_source_form '(source g A.v |1|)' "no dump defines \`g\`"
check "a source form names a line" bad_source_form '(source f A.v |0|)' "\`0\` is not the number of a line"
