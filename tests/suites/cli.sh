#!/usr/bin/env bash
# The translator's command line: names, exports, inputs, outputs and exit statuses.
source "$(dirname "$0")/../lib.sh"

dumps=$ROOT/testdata/dumps/8.16
separate=("$dumps"/separate/*.json)

small() { echo '(define one `(One)) (define same (lambda (x) x))' >"${1:-input.sexp}"; }
module_of() { sed -n "s/^module '\(.*\)' \[$/\1/p" "$@"; }
exports_of() { sed -n "/^module /,/'module_info'\/0/s/^    '\(.*\)'\(\/[0-9]*\),$/\1\2/p" | sed /^module_info/d | xargs -d '\n'; }

module_names() {
    small
    translate -m given -o other.core input.sexp
    same given "$(module_of other.core)"
    mkdir a.b
    translate -o a.b/named.core input.sexp >redirected.core
    same named "$(module_of a.b/named.core)"
    translate "${separate[@]}" >redirected.core
    same redirected "$(module_of redirected.core)"
    translate "${separate[@]}" >redirected.txt
    same modules "$(module_of redirected.txt)"
    same input "$(translate "$PWD/input.sexp" | module_of)"
    same input "$(translate <input.sexp | module_of)"
    same main "$(small /dev/stdout | translate | module_of)"
}
check "the module's name follows each rule in turn" module_names

odd_module_name() {
    small
    translate input.sexp >"it's λ.core"
    LC_ALL=C.UTF-8 compile_core "it's λ.core"
    same "'One'" "$(LC_ALL=C.UTF-8 erl_value "(list_to_atom(\"it's \" ++ [955])):one()")"
    refuses 2 'choose one with -m' translate -m a/b input.sexp
    refuses 2 'choose one with -m' translate -m "$(printf 'm%.0s' {1..300})" input.sexp
}
check "a module's name is quoted, or refused if Erlang cannot have it" odd_module_name

chosen_exports() {
    small
    same 'one/0 same/1' "$(translate input.sexp | exports_of)"
    same 'same/1' "$(translate -e same -e same input.sexp | exports_of)"
    same 'id/1 same/1' "$(translate -e id=same -e same input.sexp | exports_of)"
    refuses 1 'there is no definition `other` to export' translate -e other input.sexp
    same 'one/0 one/1' "$(translate -e one -e one=same input.sexp | exports_of)"
    refuses 1 'exported as `one` with arity 0' translate -e one=one -e one input.sexp
    refuses 2 'EXPORT=NAME' translate -e =same input.sexp
}
check "-e chooses and renames exports" chosen_exports

qualified_exports() {
    local name
    for name in Z.add BinInt.Z.add Coq.ZArith.BinInt.Z.add; do
        same add/2 "$(translate -e "$name" "${separate[@]}" | exports_of)"
    done
    same 'Z.add/2 Pos.add/2' "$(translate -e Z.add -e Pos.add "${separate[@]}" | exports_of)"
    refuses 1 'qualify it' translate -e add "${separate[@]}"
}
check "-e takes qualified names" qualified_exports

clashing_exports() {
    cat >input.sexp <<'END'
(module Nat) (define zero __)
(module Peano) (define Peano.Nat.zero __)
(module top Nat Peano) (define zero __)
END
    same 'Nat.zero/0 Peano.Nat.zero/0 zero/0' "$(translate input.sexp | exports_of)"
}
check "without -e, names that clash are qualified until they differ" clashing_exports

unreached_faults() {
    echo '(define good `(One)) (define bad missing)' >input.sexp
    silently translate -e good -o m.core input.sexp
}
check "-e leaves out what the exports do not need, faults included" unreached_faults

standard_input() {
    local file
    for file in "$dumps"/nodes.{json,scm}; do
        translate -m m "$file" >named
        translate -m m <"$file" | cmp named -
        sed '' "$file" | translate -m m -o - - | cmp named -
    done
    translate -m m "${separate[@]}" >named
    cat "${separate[@]}" | translate -m m | cmp named -
    translate -m m "$ROOT/testdata/yaml/map.yaml" >named
    echo --- | cat - "$ROOT/testdata/yaml/map.yaml" | translate -m m | cmp named -
}
check "standard input gives what the files give" standard_input

mixed_formats() {
    translate -m m "${separate[@]}" >from_json
    translate --emit=sexp "$dumps/separate/BinPos.json" >first.sexp
    cp "$dumps/separate/BinNums.json" second.yaml
    translate -m m "$dumps"/separate/{modules,Datatypes}.json second.yaml first.sexp \
        "$dumps/separate/BinInt.json" | cmp from_json -
}
check "dumps of different formats merge" mixed_formats

deterministic() {
    mkdir elsewhere
    cp "$dumps/records.json" elsewhere/copy.json
    translate -m m "$dumps/records.json" >first
    (cd elsewhere && LC_ALL=C.UTF-8 TZ=Asia/Tokyo translate -m m copy.json) | cmp first -
}
check "the output depends on the dump's contents alone" deterministic

# resaved SED_SCRIPT: each format gives the same module after this edit.
resaved() {
    local file
    for file in "$dumps"/{not_json.json,nodes.scm} "$dumps/../9.2/prim_string.json" \
        "$ROOT/testdata/yaml/map.yaml"; do
        sed "$1" "$file" >"edited.${file##*.}"
        translate -m m "$file" >original 2>warnings
        translate -m m "edited.${file##*.}" 2>warnings | cmp original -
    done
}
check "CRLF line ends change nothing" resaved 's/$/\r/'
check "a byte order mark changes nothing" resaved '1s/^/\xef\xbb\xbf/'
check "blank lines around a dump change nothing" resaved '1s/^/\n\n/; $s/$/\n\n/'

bad_usage() {
    small
    refuses 2 'unknown option `--fast`' translate --fast input.sexp
    refuses 2 'unknown option `-x`' translate -x input.sexp
    refuses 2 'the option `-o` needs a value' translate input.sexp -o
    refuses 2 'the option `--lazy` needs a value' translate input.sexp --lazy
    refuses 2 'empty value' translate -m '' input.sexp
    refuses 2 'core, erl, sexp, hrl, types or declarations' translate --emit=beam input.sexp
    refuses 2 'optimisation level' translate -Ofast input.sexp
    refuses 2 'is not one of' translate --skip normalise input.sexp
    refuses 2 'both lazy and strict' translate --lazy t --strict t input.sexp
    refuses 2 'the same file' translate -o m.core --hrl m.core input.sexp
    refuses 2 'would overwrite the dump' translate -o ./input.sexp input.sexp
    contains '(define one' input.sexp
}
check "bad usage has status 2" bad_usage

help_and_version() {
    translate --help >help
    contains 'Usage: miniml2core' help
    grep -oE -- ' --?[a-zA-Z]+' help | while read -r option; do
        contains "\`$option" "$ROOT/docs/miniml2core.md"
    done
    [[ $(translate --version) =~ ^miniml2core\ [0-9]+\.[0-9]+\.[0-9]+$ ]]
}
check "--help names only documented options, and --version a version" help_and_version

# keeps_files TEXT COMMAND...: the command fails, and leaves the folder `out` as it was.
keeps_files() {
    mkdir out
    echo earlier | tee out/m.core >out/m.hrl
    refuses 1 "$@"
    same $'out/m.core:earlier\nout/m.hrl:earlier' "$(grep -r '' out | sort)"
    same 2 "$(find out -type f | wc -l)"
}

with_little_room() (ulimit -f 8 && translate "$@")

both=(-o out/m.core --hrl out/m.hrl)
check "bad input leaves the earlier files" keeps_files 'not a MiniML dump' \
    translate "${both[@]}" "$ROOT/LICENSE"
check "a write that fails midway leaves the earlier files" keeps_files 'cannot write out/m.core' \
    with_little_room "${both[@]}" "$dumps/nodes.scm"
check "a missing folder for one output leaves the other" keeps_files 'No such file or directory' \
    translate -o absent/m.core --hrl out/m.hrl "$dumps/nodes.json"
check "a folder as the output is refused" keeps_files 'name a file' \
    translate -o out "$dumps/nodes.json"

full_disk() {
    refuses 1 'No space left on device; make room' translate "$dumps/nodes.json" >/dev/full
    refuses 1 'No space left on device; make room' translate -m m -o /dev/full "$dumps/nodes.json"
    refuses 1 'No space left on device' translate --help >/dev/full
}
check "a full disk is an error" full_disk

closed_pipe() {
    mkfifo pipe
    # shellcheck disable=SC2094 # opens both ends of the pipe, then closes the one that reads
    exec 3<>pipe 4>pipe 3<&-
    refuses 1 'cannot write to standard output: Broken pipe' translate "$dumps/nodes.json" >&4
}
check "a closed pipe is an error" closed_pipe

links_and_modes() {
    small
    install -m 640 /dev/null target.core
    ln -s target.core link.core
    translate -o link.core input.sexp
    same 'target.core 640 link' "$(readlink link.core) $(stat -c %a target.core) $(module_of target.core)"
    (umask 027 && translate -o new.core input.sexp)
    same 640 "$(stat -c %a new.core)"
    echo earlier >log
    translate -m m -o /dev/stdout input.sexp >>log
    same 'earlier m' "$(head -n 1 log) $(module_of log)"
}
check "-o keeps links, modes and what standard output holds" links_and_modes

terms_for_tools() {
    cat >a.sexp <<'END'
(module A) (inductive |#1:r| () (|#2:ok| %nat) (|#3=Inner.none|)) (type shown () |#1:r|)
(define |"\\λ| (lambda (x) B.coq_Lost)) (define one 1)
(header shown) (attribute empty) (attribute proved |a\|λ| b) (attribute proved c)
END
    translate --emit=declarations -o declarations a.sexp
    same '{erlang,other,true}' "$(erl_value '{ok, [#{directive := R}, _, Odd, _]} = file:consult("declarations"),
        #{name := [$", $\\, 955], directive := D, mentions := M} = Odd, {R, D, M =:= [{missing, "B", "Lost"}]}')"
    translate -e one --layouts layouts --hrl m.hrl -o m.core a.sexp
    contains '{"#1:r","",[{tag,"ok"},{tag,"None"}]}.' layouts
    contains '{ok, non_neg_integer()}' m.hrl
    compile_core m.core
    same '[[],[{[97,124,955],[98]},{[99]}]]' \
        "$(erl_value '[V || {K, V} <- m:module_info(attributes), K =:= empty orelse K =:= proved]')"
}
check "declarations, layouts, header types and attributes" terms_for_tools
