#!/usr/bin/env bash
# What the README and the architecture page show is true.
source "$(dirname "$0")/../lib.sh"

# block LANGUAGE PAGE: the page's fenced code in that language.
block() { sed -n "/^\`\`\`$1\$/,/^\`\`\`\$/{/^\`\`\`/!p}" "$ROOT/$2"; }

session() {
    ln -s "$ROOT/scripts" "$ROOT/examples" .
    block console README.md >shown
    same "$(grep -v '^\$ ' shown)" "$(bash -ec "$(sed -n 's/^\$ //p' shown)")"
}
check "the README's session" session

example_pass() {
    block c docs/architecture.md >pass.c
    contains 'Program *program' pass.c
    silently cc -std=c11 -Wall -Wextra -I "$ROOT" -c pass.c
}
check "the example of a pass compiles" example_pass

every_pass() {
    local pass passes
    mapfile -t passes < <(sed -n 's/^    {"\([a-z]*\)",.*/\1/p' "$ROOT/translator/passes.c")
    ((${#passes[@]} > 10))
    for pass in "${passes[@]}"; do contains "\`$pass\`" "$ROOT/docs/architecture.md"; done
}
check "every pass is described" every_pass
