# shellcheck shell=bash
# Has Coq dump a case, a file that defines `run : Z -> list Z`, and keeps the dumps in DUMP_CACHE
# until the case, the Coq library or Coq's version changes. For the suites and the benchmarks.
#
# Coq renumbers names that clash, so the dumps hold `run` under the name `case_root`.

DUMP_CACHE=${DUMP_CACHE:-$ROOT/build/dumps}/coq-$(coqc --print-version | cut -d ' ' -f 1)

# marked TEXT CASE.v: does the case have the comment (* TEXT *)?
marked() { grep -qF "(* $1 *)" "$2"; }

# setting KEY CASE.v: prints VALUE from the case's comment (* KEY: VALUE *), if it has one.
setting() { sed -n "s/^(\* $1: *\(.*[^ ]\) *\*)$/\1/p" "$2"; }

# lazy_options CASE.v: prints the --lazy options that the case's JSON dump needs, one word a line.
lazy_options() { setting lazy "$1" | xargs -r printf -- '--lazy\n%s\n'; }

# deep_coqc ARGUMENT...: Coq recurses as deep as the largest literal.
deep_coqc() { (ulimit -s hard && coqc -w none -noglob "$@" >&2); }

# compiled CASE.v: prints the folder that holds a copy of the case and its .vo file.
compiled() {
    local name folder
    name=$(basename "$1" .v)
    folder=$DUMP_CACHE/$name
    if [[ ! -f $folder/$name.vo ]] || ! cmp -s "$1" "$folder/$name.v"; then
        rm -rf "$folder"
        install -D -m 644 "$1" "$folder/$name.v"
        (cd "$folder" && deep_coqc "$name.v")
    fi
    echo "$folder"
}

_NATIVE=native-$(find "$ROOT/theories" -type f -print0 | sort -z | xargs -0 cat | cksum | cut -d ' ' -f 1)

# _extract CASE.v NAME COMMANDS: prints the folder NAME, in which Coq has run COMMANDS. Loading the
# case is most of the work, so the same Coq goes on to make the native dump.
_extract() {
    local folder work name
    name=$(basename "$1" .v)
    folder=$(compiled "$1")
    if [[ ! -d $folder/$2 ]]; then
        make -s -C "$ROOT" theories >&2
        work=$(mktemp -d "$folder/unfinished.XXXXXX")
        mkdir "$work/native"
        cat >"$work/Root.v" <<END
Require Extraction $name. Definition case_root := $name.run.
Extraction Language JSON. $3
From Erlang Require Import ExtrErlang.
Extraction Language JSON. Extraction "native/dump" case_root.
END
        (cd "$work" && deep_coqc -Q .. '' -Q "$ROOT/build/theories" Erlang Root.v)
        [[ -d $folder/$_NATIVE ]] || mv -T "$work/native" "$folder/$_NATIVE"
        if [[ -d $folder/$2 ]]; then rm -r "$work"; else mv -T "$work" "$folder/$2"; fi
    fi
    echo "$folder/$2"
}

# stock_dumps CASE.v: prints a folder that holds dump.json and dump.scm.
stock_dumps() {
    _extract "$1" stock \
        'Extraction "dump" case_root. Extraction Language Scheme. Extraction "dump" case_root.'
}

# separate_dumps CASE.v: prints a folder that holds a stock JSON dump for each source file.
separate_dumps() { _extract "$1" separate 'Separate Extraction case_root.'; }

# native_dumps CASE.v: prints a folder that holds dump.json, extracted with ExtrErlang.
native_dumps() { _extract "$1" "$_NATIVE" ''; }
