# shellcheck shell=bash
# What every suite sources: `check`, which runs one case, and the assertions that cases use.
#
#     source "$(dirname "$0")/../lib.sh"
#
#     maps_a_list() {
#         translate -o map.core "$ROOT/testdata/map.scm"
#         compile_core map.core
#         same '[2,3]' "$(erl_value 'map:map(fun(X) -> X + 1 end, [1,2])')"
#     }
#     check "maps a list" maps_a_list
#
# Environment: ONLY and EXCEPT, regular expressions that select cases by name; TIME_LIMIT, the seconds
# that a case may take; MINIML2CORE, the translator under test; KEEP=1, to keep the scratch folder.

set -euo pipefail
shopt -s inherit_errexit

ROOT=$(realpath "$(dirname "${BASH_SOURCE[0]}")/..")
MINIML2CORE=$(realpath -m "${MINIML2CORE:-$ROOT/build/miniml2core}")
TIME_LIMIT=${TIME_LIMIT:-300}
# Shared by the suite's cases, and removed when it ends.
SCRATCH=$(mktemp -d)

# A sanitizer's report must not look like the status 1 of refused input.
export ASAN_OPTIONS=exitcode=99 UBSAN_OPTIONS=exitcode=99:print_stacktrace=1
export ERL_CRASH_DUMP_SECONDS=0
# An idle scheduler that spins takes its time from the other suites.
export ERL_AFLAGS="+sbwt none +sbwtdcpu none +sbwtdio none ${ERL_AFLAGS:-}"
# Most runs of Coq are over in half a second, of which page faults and the collector would take half.
# So they get huge pages, a smaller minor heap than Coq's own 256 MB, and a lazy major collector.
export GLIBC_TUNABLES=glibc.malloc.hugetlb=1 OCAMLRUNPARAM=s=4M,h=32M,o=2000,O=1000000
# A case that runs make is not part of the make that runs the tests.
unset MAKEFLAGS MAKELEVEL

_failures=0 _case=''

# selected NAME: would `check` run this case? Lets a suite skip the set-up of the others.
selected() { [[ $1 =~ ${ONLY:-} && ! $1 =~ ${EXCEPT:-^$} ]]; }

# check NAME COMMAND...: runs one case in a subshell, in a new empty folder, and stops it at the
# first command that fails. Its output is shown only then. No process that it starts outlives it.
check() {
    local name=$1 folder
    shift
    selected "$name" || return 0
    folder=$(mktemp -d "$SCRATCH/case.XXXXXX")
    set -m
    (
        set +m
        (_time_out &)
        cd "$folder"
        readonly _passed=$folder.passed
        set -E
        trap 'echo "${BASH_SOURCE[0]##*/}:$LINENO: status $?: $BASH_COMMAND" >&2' ERR
        "$@"
        : >"$_passed"
    ) </dev/null &>"$folder.log" &
    _case=$!
    set +m
    wait "$_case" 2>/dev/null || true # on rare occasions bash has lost the status
    _stop_case
    _case=''
    if [[ -e $folder.passed ]]; then
        echo "ok   $name"
    else
        echo "FAIL $name"
        tail -n 40 "$folder.log" | cut -c -400 | sed 's/^/     /'
        _failures=$((_failures + 1))
    fi
}

# Runs in the case's process group, and so ends with it.
_time_out() { sleep "$TIME_LIMIT" && echo "no result after $TIME_LIMIT seconds" && kill -KILL 0; }

_stop_case() { [[ -z $_case ]] || kill -KILL -- "-$_case" 2>/dev/null || true; }

_finish() {
    local status=$?
    _stop_case
    if [[ -n ${KEEP:-} ]]; then echo "kept $SCRATCH"; else rm -rf "$SCRATCH"; fi
    exit $((status || _failures))
}
trap _finish EXIT

# fail MESSAGE: ends the case, naming the line of the suite that led here.
fail() {
    local frame=1
    while [[ ${BASH_SOURCE[frame]} == "${BASH_SOURCE[0]}" ]]; do frame=$((frame + 1)); done
    echo "${BASH_SOURCE[frame]##*/}:${BASH_LINENO[frame - 1]}: $*" >&2
    exit 1
}

# same EXPECTED ACTUAL
same() { [[ $1 == "$2" ]] || fail "expected $1"$'\n'"but got $2"; }

# contains TEXT FILE, lacks TEXT FILE: TEXT is a fixed string.
contains() { grep -qF -- "$1" "$2" || fail "$2 lacks \"$1\":"$'\n'"$(head -n 20 "$2")"; }
lacks() { [[ $(grep -cF -- "$1" "$2") == 0 ]] || fail "$2 must exist without \"$1\""; }

# refuses STATUS TEXT COMMAND...: COMMAND exits with STATUS and says TEXT on standard error, which
# is left in the file `stderr`.
refuses() {
    local status=0
    "${@:3}" 2>stderr || status=$?
    ((status == $1)) || fail "expected status $1 but got $status: $(head -n 20 stderr)"
    contains "$2" stderr
}

# silently COMMAND...: COMMAND succeeds and prints nothing.
silently() {
    local output
    output=$("$@" 2>&1) || fail "$1 failed: $output"
    [[ -z $output ]] || fail "$1 was not silent: $output"
}

# translate ARGUMENT...: the translator, checking its IR after every pass.
translate() { "$MINIML2CORE" --verify "$@"; }

# compile_core FILE.core...: compiles into the current folder; a warning is a failure.
compile_core() { silently erlc "$@"; }

# erl_value EXPRESSIONS [ERL_OPTION...]: prints their value on one line, as ~w does.
erl_value() {
    erl -noshell "${@:2}" -eval "io:format(\"~w~n\", [begin $1 end]), halt()."
}

# block LANGUAGE PAGE: the page's fenced code in that language.
block() { sed -n "/^\`\`\`$1\$/,/^\`\`\`\$/{/^\`\`\`/!p}" "$ROOT/$2"; }

# commit_all FOLDER: makes it a git repository, with its files on the branch main.
commit_all() {
    git -C "$1" init -q -b main
    git -C "$1" add .
    git -C "$1" -c user.name=test -c user.email=test@localhost commit -qm Source
}
