#!/usr/bin/env bash
# Headers, specs and type inference.
source "$(dirname "$0")/../lib.sh"
source "$ROOT/tests/support/otp.sh"

build_shapes() { "$ROOT/scripts/coq2beam" "$@" "$DATA/Shapes.v" norm size boxed other ones tell; }

header_is_usable() {
    build_shapes
    build_shapes -m again
    { cat "$DATA/right_caller.erl" && echo '-include("again.hrl").'; } >right_caller.erl
    silently erlc right_caller.erl
    same "{3,{'Node','Leaf',a,'Leaf'},1,[a],[b]}" "$(erl_value 'right_caller:run()')"
    contains "-type 'λ\\''() :: point()." shapes.hrl
    contains '-type coq_node(_A) ::' shapes.hrl
    contains '-type nothing() :: none().' shapes.hrl
    erl_value 'c:h(shapes, size)' >help
    contains '-spec size(tree(term())) -> non_neg_integer().' help
    same '{error,0}' "$(erl_value "{element(1, cover:compile_beam(shapes)), shapes:size('Leaf')}" | tail -n 1)"
}
check "the header, the shell's help and cover" header_is_usable

dialyzer_judges_callers() {
    build_shapes
    erlc -I . +debug_info "$DATA"/{right,wrong}_caller.erl
    dialyzer -q --build_plt --output_plt plt shapes.beam >built || test -f plt
    dialyzer -q --plt plt right_caller.beam >right || true
    lacks right_caller.erl right
    dialyzer -q --plt plt wrong_caller.beam >wrong || true
    for function in field tag result opaque; do
        contains "Function $function/0 has no local return" wrong
    done
}
check "Dialyzer accepts a right caller and flags a wrong one" dialyzer_judges_callers

dialyzer_accepts_callbacks() {
    "$ROOT/scripts/coq2beam" "$DATA/Store.v" store
    dialyzer -q --build_plt --output_plt plt "$(erl -noshell -eval 'io:put_chars(code:which(gen_server)), halt().')" >built || test -f plt
    dialyzer -q --plt plt store.beam >findings || true
    lacks store.core findings
}
check "Dialyzer finds no fault with a server" dialyzer_accepts_callbacks

names_fields_from_json() {
    echo 'Require Extraction. Record point := { x : nat; y : nat }.
          Definition flip p := {| x := y p; y := x p |}.' >Point.v
    extract Point.v flip
    translate --emit=hrl dump.json >point.hrl
    same "-record('Build_point', { x :: nat(), y :: nat() })." "$(grep -A 3 -e -record point.hrl | paste -s | tr -s '\t ' ' ')"
}
check "a stock dump's records have Coq's field names" names_fields_from_json

shortens_names_alike() {
    local long
    long=$(printf 'x%.0s' {1..300})
    echo "(inductive t$long () (C$long t$long t$long) (D)) (define f$long \`(C$long ,\`(D) ,\`(D)))" >long.sexp
    translate -o long.core --hrl long.hrl long.sexp
    compile_core long.core
    printf '%s\n' '-module(includer).' '-include("long.hrl").' >includer.erl
    silently erlc includer.erl
    contains "$(erl_value '[{F, 0} | _] = long:module_info(exports), element(1, long:F())')" long.hrl
}
check "long names are shortened alike in header and module" shortens_names_alike

NAT='(inductive nat () (O) (S nat)) (inductive bool () (True) (False))'

infers_types() {
    cat >m.sexp <<END
$NAT
(inductive pair ('a 'b) (Pair 'a 'b))
(define compose (lambdas (f g x) (f (g x))))
(define both (let ((id (lambda (x) x))) \`(Pair ,(id \`(O)) ,(id \`(True)))))
(define add2 (compose (lambda (n) \`(S ,n)) (lambda (n) \`(S ,n))))
(define escape (lambda (n) (#cast \`(S ,n))))
END
    translate --emit=types m.sexp >types 2>warnings
    same "add2 : nat -> nat
both : (nat, bool) pair
compose : ('a -> 'b) -> ('c -> 'a) -> 'c -> 'b
escape : nat -> ?" "$(sort types)"
    lacks mismatch warnings
    translate -o m.core --hrl m.hrl m.sexp
    compile_core m.core
    contains '-spec add2(nat()) -> nat().' m.hrl
    same "{'S',{'S','O'}}" "$(erl_value "m:add2('O')")"
}
check "inference gives types, arities and specs" infers_types

reports_mismatches() {
    printf '%s\n' "$NAT" '(define wrong `(S ,`(True)))' \
        "(declare narrow (-> 'a 'a)) (define narrow (lambda (n) \`(S ,n)))" >m.sexp
    translate --emit=types m.sexp >types 2>warnings
    contains 'm.sexp:2:21: warning: type mismatch in `wrong`: found `bool` where `nat` is expected' warnings
    contains "found \`nat -> nat\` where \`'a -> 'a\` is expected" warnings
    translate -o m.core m.sexp
}
check "a mismatch is reported with its place, and not refused" reports_mismatches

scheme_has_no_specs() {
    echo '(define succ (lambda (n) `(S ,n)))' >m.scm
    translate -o m.core --hrl m.hrl m.scm
    lacks spec m.core
    lacks spec m.hrl
}
check "a Scheme dump gets no specs" scheme_has_no_specs

# dump_version FOLDER LIBRARY CLIENT: per-file dumps of `main` in Client.v, which uses Library.v.
dump_version() {
    mkdir "$1"
    echo "$2" >"$1/Library.v"
    echo "Require Import Extraction Library. $3 Extraction Language JSON. Separate Extraction main." >"$1/Client.v"
    (cd "$1" && coqc -q Library.v && coqc -q -w -all Client.v)
}

catches_mixed_versions() {
    local client='Definition main (b : bool) := match pick 0 with A => b | _ => false end.'
    dump_version old 'Inductive t := A | B. Definition pick (n : nat) := A.' "$client"
    dump_version typed 'Inductive t := A | B. Definition pick (n : bool) := A.' \
        'Definition main := (0, pick true).'
    dump_version grown 'Inductive t := A | B | C. Definition pick (n : nat) := C.' "$client"
    translate -o m.core old/*.json
    refuses 1 'do not belong together' translate old/{Client,Datatypes}.json typed/Library.json
    contains old/Client.json: stderr
    refuses 1 'lacks a constructor of `t`' translate old/{Client,Datatypes}.json grown/Library.json
}
check "per-file dumps of different versions are refused" catches_mixed_versions

keeps_numbered_tags() {
    echo 'Inductive m1 := Ack1 (n : nat) | Nop1. Inductive m2 := Ack2 (n : nat) | Nop2.
          Definition pick (b : bool) : if b then m1 else m2 := match b with true => Nop1 | false => Nop2 end.' >Numbered.v
    "$ROOT/scripts/coq2beam" Numbered.v pick
    same "['Nop1','Nop2']" "$(erl_value '[numbered:pick(B) || B <- [true, false]]')"
}
check "types behind a cast keep tags that differ in a digit" keeps_numbered_tags
