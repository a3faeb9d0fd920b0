#!/usr/bin/env bash
# Bad input gets one message with its place, cause and way out; unusual input is read rightly.
source "$(dirname "$0")/../lib.sh"

dumps=$ROOT/testdata/dumps

# rejects PATTERN ARGUMENT...: status 1, no output, and one error that matches this shell pattern.
rejects() {
    refuses 1 'error: ' translate -o m.core "${@:2}"
    [[ ! -e m.core ]] || fail 'there is an output file'
    # shellcheck disable=SC2053
    [[ $(grep -v ': warning: ' stderr) == $1 && $(grep -vc ': warning: ' stderr) == 1 ]] ||
        fail "expected $1"$'\n'"but got $(<stderr)"
    grep -qE 'error: (.*(; | so |in which case)|cannot read)' stderr || fail "no way out: $(<stderr)"
}

# bad FILE TEXT PATTERN OPTION...: TEXT has printf's escapes. PATTERN follows `FILE:`.
bad() {
    printf '%b' "$2" >"$1"
    rejects "$1:$3" "${@:4}" "$1"
}

# damaged DUMP SED_SCRIPT PATTERN
damaged() {
    sed "$2" "$dumps/$1" >"${1##*/}"
    rejects "${1##*/}:$3" "${1##*/}"
}

check "file/missing" rejects 'miniml2core: error: cannot read absent.json: No such file*' absent.json
check "file/folder" rejects 'miniml2core: error: cannot read .: Is a directory; name a file' .
check "file/empty" bad a.json '' '1:1: error: the dump is empty; check*'
check "file/blank" bad a.scm ' \n; nothing\n' '1:1: error: the dump is empty; check*'
check "file/empty YAML" bad a.yaml '' '1:1: error: the dump is empty; check*'
check "file/binary" bad a.json '\x7fELF\0\0' '1:1: error: *binary data; write one with*'
check "file/UTF-16" bad a.json '\xff\xfe{\0' '1:1: error: *UTF-16*'
check "file/Coq source" bad a.v 'Definition x := 0.' '1:1: error: *Coq or OCaml source; write*'
check "file/Haskell" bad a.hs '\nmodule Main where' '2:1: error: *another language; write*'
check "file/other JSON" bad a.json '{"name": "x"}' '1:1: error: this is not a MiniML dump*'
check "file/other Scheme" bad a.scm '(display "x")' '1:1: error: expected a definition*'
check "file/YAML by another name" bad a.txt 'name: Main\nwhat: module' '1:1: error: *in .yaml*'
check "file/text before" damaged 8.16/nodes.json '1s/^/Welcome to Coq\n/' \
    '1:1: error: other text comes before the dump; remove it*'
check "file/text after" damaged 8.16/nodes.json '$s/$/\nx is defined/' \
    '*:1: error: expected the start of a dump, found `x`; *no other output'

truncated() {
    local size
    for size in $(seq 200 "$2" "$(($(wc -c <"$dumps/$1") - 9))"); do
        head -c "$size" "$dumps/$1" >truncated
        [[ $1 == *.json || $(tr -dc '(' <truncated | wc -c) != $(tr -dc ')' <truncated | wc -c) ]] || continue
        rejects 'truncated:*:*: error: *truncated*' truncated
    done
}
check "json/truncated anywhere" truncated 8.16/not_json.json 97
check "scheme/truncated anywhere" truncated 8.16/axioms.scm 61

json=8.16/nodes.json
check "json/unknown node" damaged $json 's/expr:let/expr:loop/' \
    '*: error: unknown node `expr:loop` where an expression should be; *supported'
check "json/unknown type" damaged $json 's/type:arrow/type:pi/' '*unknown node `type:pi`*'
check "json/unknown pattern" damaged $json 's/pat:wild/pat:or/' '*unknown node `pat:or`*'
check "json/unknown declaration" damaged $json 's/decl:ind/decl:x/' '8:15: *unknown node `decl:x`*'
check "json/missing field" damaged $json 's/"nameval"/"v"/' '*field `nameval`; *extract it again'
check "json/unbound variable" damaged $json 's/"expr:rel", "name": "/&un/' '*`un*` is unbound*again'
check "json/unbound global" damaged $json 's/"expr:global", "name": "/&un/' '*`un*` is not defined; *'
check "json/unknown constructor" damaged $json 's/\(:constructor", "name": "\)Pair/\1Duo/' \
    '*constructor `Duo` with 2 fields is not declared; *'
check "json/wrong arity" damaged $json 's/\(:constructor", "name": "\)None/\1Some/' \
    '*`Some` has 0 fields here but 1 at nodes.json:*'
check "json/no such fixpoint" damaged $json 's/"for": *[0-9]/&7/' '*`for` picks none*'
check "json/bad integer" damaged 8.16/prim_numbers.json 's/"int": "/&x/' '*not a decimal integer*'
check "json/bad float" damaged 8.16/prim_numbers.json 's/"float": "/&x/' '*not a float*'
check "json/comment inside" damaged $json '3s|^|// note\n|' '3:1: error: *comment*remove this one'
check "json/escapes from another tool" bad a.json '{"used_modules":[],"name":"x\\u0027"}' \
    '1:29: error: another tool rewrote this dump*.yaml*'
check "json/escaped quote from another tool" bad a.json '{"used_modules":[],"name":"a\\"b"}' \
    '1:29: error: another tool rewrote this dump*'
check "json/columns count characters" bad a.json '{"λλ": ]' '1:8: error: expected a value*'

scheme=8.16/nodes.scm
check "scheme/extra bracket" damaged $scheme '4s/^/)/' '4:1: error: this `)` closes nothing*'
check "scheme/NUL" bad a.scm '(define x \0)' '1:11: error: a NUL byte*'
check "scheme/unbound" damaged $scheme 's/(define fst /(define other /' '*`fst` is not defined; *JSON*'
check "scheme/lost integers" rejects '*prim_numbers.scm:*lost a primitive literal*JSON instead' \
    "$dumps/8.16/prim_numbers.scm"
check "scheme/pasted text" rejects '*custom.scm:*Extract directive*JSON*' "$dumps/9.2/custom.scm"
check "sexp/defined twice" bad a.sexp '(define x `(A))\n(define x `(B))' \
    '2:9: error: `x` is already defined at a.sexp:1:9; *'
check "sexp/cyclic values" bad a.sexp '(define a b) (define b a)' '1:*defined in terms of itself*'
check "sexp/match without branches" bad a.sexp '(define x (match x))' '1:11: *has no branch*'
check "sexp/early catch-all" bad a.sexp '(define f (lambda (x) (match x (_ x) (0 x))))' \
    '1:23: *catch-all branch before its last*'
check "sexp/primitive's operands" bad a.sexp '(define x (%+ 1))' '1:12: *`%+` takes 2 operands*'
check "sexp/unknown builtin" bad a.sexp '(define x %no)' '1:11: *no builtin `%no`; *'
check "sexp/equal tags" bad a.sexp "(inductive t () (a) (|'a'|))" '1:22: *same Erlang term; *'
check "sexp/malformed directive" bad a.sexp '(define |m:f(%0| __) (define g |m:f(%0|)' \
    '1:9: error: the directive `m:f(%0` is malformed: expected `)` at its end; write*'
check "sexp/one directive, two arities" bad a.sexp \
    '(declare m:f %Z) (define m:f __) (declare m:f (-> %Z %Z)) (define m:f __) (define f m:f)' '1:67: *differ in arity*'
check "sexp/one directive, with and without an effect" bad a.sexp \
    '(declare m:f %Z) (define m:f __) (declare m:f (%process %Z)) (define m:f __) (define f m:f)' '1:70: *effects*'
check "sexp/a directive that is also a name" bad a.sexp \
    '(module List) (define rev __) (module top List) (define List.rev 1) (define f List.rev)' \
    '1:57: error: `List.rev` is already defined at a.sexp:1:23, so*'
check "sexp/unknown lazy type" bad a.sexp '(inductive t () (A)) (lazy u)' '1:22: *declares the type `u`*'

check "yaml/syntax" bad a.yaml 'what: [module\nname: x' '2:5: error: bad YAML: *'
check "yaml/cyclic alias" bad a.yaml 'a: &a [*a]' '1:8: error: the alias `a` refers to no finished*'
check "yaml/base64" bad a.yaml 'a: !!binary AAAA' '1:4: error: `!!binary`*'

exploding_aliases() {
    { echo 'a0: &a0 [x]' && seq 60 | awk '{ printf "a%d: &a%d [*a%d, *a%d]\n", $1, $1, $1 - 1, $1 - 1 }'; } >a.yaml
    rejects 'a.yaml:*: error: the aliases in this YAML expand*' a.yaml
}
check "yaml/exploding aliases" exploding_aliases

files=("$dumps"/8.16/separate/{modules,BinInt,BinNums,Datatypes}.json)
check "files/one is missing" rejects '*BinInt.json:*`BinPos.json`, which is missing; pass all*' \
    "${files[@]}"
check "files/one is given twice" rejects '*already a dump of the file `BinNums`*once' \
    "$dumps"/8.16/separate/{*,BinNums}.json

# Dumps that the Coq on the PATH makes of testdata/diagnostics/Program.v, once for all cases.
# extracted LIBRARY: prints a folder that holds NAME.json and NAME.scm for each definition.
extracted() {
    local folder=$SCRATCH/$1 language name
    if [[ ! -d $folder ]]; then
        mkdir "$folder"
        [[ $1 != ExtrErlang ]] || make -s -C "$ROOT" theories >&2
        cp "$ROOT/testdata/diagnostics/Program.v" "$folder"
        for language in JSON Scheme; do
            echo "Require Import ${1/#ExtrErlang/Erlang.ExtrErlang}. Extraction Language $language."
            for name in basic connectives numbers text integers impossible; do
                echo "Extraction \"$name\" $name."
            done
            echo "Redirect \"fragment_$language\" Extraction numbers."
        done >>"$folder/Program.v"
        (cd "$folder" && coqc -w none -Q "$ROOT/build/theories" Erlang Program.v >&2)
    fi
    echo "$folder"
}

# runs LIBRARY DUMP EXPECTED EXPRESSION
runs() {
    translate -o m.core "$(extracted "$1")/$2"
    compile_core m.core
    same "$3" "$(erl_value "$4")"
}

# refused LIBRARY DUMP PATTERN
refused() { rejects "*/$2:*:*: error: $3" "$(extracted "$1")/$2"; }

# Scheme dumps hold directives in full only from Rocq 9.0 on.
runs_or_needs_json() {
    if [[ $(coqc --print-version) == 8.* ]]; then refused "$1" "$2" '*extract to JSON instead'; else runs "$@"; fi
}

connectives=('[false,true,false,true]' 'm:connectives(true, false)')
check "ExtrOcamlBasic/JSON" runs ExtrOcamlBasic basic.json \
    "{{ok,[true,false]},{'Some',false}}" 'm:basic({true, false})'
check "ExtrOcamlBasic/JSON connectives" runs ExtrOcamlBasic connectives.json "${connectives[@]}"
check "ExtrOcamlBasic/Scheme connectives" runs_or_needs_json ExtrOcamlBasic connectives.scm \
    "${connectives[@]}"
check "ExtrErlang/Scheme numbers" runs_or_needs_json ExtrErlang numbers.scm 41 'm:numbers(7)'
check "ExtrErlang/Scheme integers" runs_or_needs_json ExtrErlang integers.scm 52 'm:integers(-7)'
check "ExtrErlang/Scheme text" runs_or_needs_json ExtrErlang text.scm true 'm:text("ab")'
check "ExtrErlang/Scheme matches" runs_or_needs_json ExtrErlang basic.scm \
    "{{ok,[true,false]},{'Some',false}}" 'm:basic({true, false})'

for pair in OcamlNatInt:numbers OcamlString:text OcamlZBigInt:integers HaskellBasic:connectives; do
    check "Extr${pair%:*}/JSON" refused "Extr${pair%:*}" "${pair#*:}.json" \
        'the constructor `*` is an Extract Inductive directive for another language; load*'
    check "Extr${pair%:*}/Scheme" refused "Extr${pair%:*}" "${pair#*:}.scm" '*Extract*directive*'
done

assert_false() {
    runs Extraction "impossible.$1" "{'O',unimplemented_axiom}" \
        "{m:impossible('O'), try m:impossible({'S', 'O'}) catch error:{Why, _} -> Why end}" 2>warnings
    contains 'warning: the axiom `assert false`' warnings
}
check "assert false/JSON" assert_false json
check "assert false/Scheme" assert_false scm
check "a bare Extraction/JSON" refused Extraction fragment_JSON.out '*bare `Extraction x.`*use*'
check "a bare Extraction/Scheme" refused Extraction fragment_Scheme.out '*bare `Extraction x.`*'

names() {
    cp "$ROOT/testdata/diagnostics/Names.v" .
    printf '%s\n' 'Require Extraction.' "$1" >>Names.v
    coqc -w none Names.v
    translate -o m.core ./*."$2"
    compile_core m.core
    same "[[945],'O','When','Nil_','Lower\\'','When',m]" "$(erl_value "
        [atom_to_list(m:'\x{3bb}x'()), m:'f\\''('O'), m:'receive'(), m:end_(), m:$3(),
         m:'module_info.1'(), m:module_info(module)]")"
}
roots="λx f' receive end_ module_info Upper"
check "names/JSON" names "Extraction Language JSON. Extraction \"d\" $roots." json upper
check "names/Scheme" names "Extraction Language Scheme. Extraction \"d\" $roots." scm upper
check "names/per file" names "Extraction Language JSON. Separate Extraction $roots." json "'Upper'"
