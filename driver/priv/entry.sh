# shellcheck shell=sh
# What coq2beam and core2beam both do before the Erlang VM starts. They set `name` and `root`, the
# checkout or the installed copy of it.
# shellcheck disable=SC2154

export MINIML2CORE="${MINIML2CORE:-$root/build/miniml2core}" ERL_CRASH_DUMP_SECONDS=0

die() {
    echo "$name: error: $1" >&2
    exit 1
}

if [ "$*" = --version ]; then
    version=$("$MINIML2CORE" --version) || exit
    echo "$name ${version#* }"
    exit
fi

command -v erl >/dev/null || die 'erl is not on the PATH; install Erlang/OTP 25 or later'
