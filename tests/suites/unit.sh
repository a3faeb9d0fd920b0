#!/usr/bin/env bash
# The cmocka programs of tests/unit, from the same build as the translator under test.
source "$(dirname "$0")/../lib.sh"

shopt -s nullglob
for source in "$ROOT"/tests/unit/*.c; do
    name=$(basename "$source" .c)
    check "unit/$name" "${MINIML2CORE%/*}/unit/$name"
done
