#!/usr/bin/env bash
# Small programs that a translator can get wrong, from testdata/faults. A case is named KIND/NAME.
#
# NAME.sh runs in an empty folder and must succeed; $ROOT is the checkout, and $PLUGIN the plugin.
# NAME.v has a comment (* build: SHELL *), and may have one (* check: ERLANG *) that must not raise.
# tests/support/measure.erl has the functions that a check can use.
source "$(dirname "$0")/../lib.sh"

export ROOT PATH=$ROOT/scripts:${MINIML2CORE%/*}:$PATH PLUGIN=$ROOT/integrations/coq_build MINIML2CORE
erlc -Werror -o "$SCRATCH" "$ROOT/tests/support/measure.erl"

# comment KEY FILE
comment() { sed -n "s/^(\* $1: \(.*\) \*)$/\1/p" "$2"; }

coq_case() {
    local expressions
    cp "$1" .
    bash -eo pipefail -c "$(comment build "$1")"
    expressions=$(comment check "$1")
    [[ -z $expressions ]] || erl -noshell -pa "$SCRATCH" -s measure main -extra "$expressions"
}

for file in "$ROOT"/testdata/faults/*/*; do
    name=${file#"$ROOT"/testdata/faults/}
    case $file in
    *.v) check "${name%.v}" coq_case "$file" ;;
    *.sh) check "${name%.sh}" bash -euo pipefail "$file" ;;
    esac
done
