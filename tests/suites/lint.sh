#!/usr/bin/env bash
# The code passes each part of `make lint`.
source "$(dirname "$0")/../lib.sh"

TIME_LIMIT=900
for linter in format tidy warnings shell dialyzer; do
    check "lint-$linter" make -s -C "$ROOT" "lint-$linter"
done
