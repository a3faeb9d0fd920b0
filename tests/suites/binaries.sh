#!/usr/bin/env bash
# Erlang.Binary, beyond the single operations that the directives suite compares with Coq.
source "$(dirname "$0")/../lib.sh"
source "$ROOT/tests/support/otp.sh"

check "matches on bytes, UTF-8 and the ordered type" passes_by_every_route Bytes \
    sum packets heads samples decoded points encoded texts read expected sorted joined each framed
