#!/usr/bin/env bash
# Each optimisation fires. A program in testdata/optimisations exports `run`, may use
# tests/optimisations/library.sexp, and has three comments that hold Erlang expressions:
#
#     ; arguments: [1000]
#     ; answer: 500500
#     ; fact: Words < 100
#
# The fact must hold by default and must not at -O0. It can use:
#     Words        the words that the run allocates
#     Calls        the calls of the module's functions in the run
#     Arity        the most parameters that a function of the module has
#     Closures     the BEAM instructions that make a closure or call an unknown function
#     Count(Atom)  how often the BEAM code mentions an instruction, a BIF or a tag
source "$(dirname "$0")/../lib.sh"

# One VM judges all the programs, since starting it takes longer than they do.
cd "$SCRATCH"
names=()
for file in "$ROOT"/testdata/optimisations/*.sexp; do
    name=$(basename "$file" .sexp)
    selected "$name" || continue
    names+=("$name")
    cat "$file" "$ROOT/tests/optimisations/library.sexp" >"$name.sexp"
    for level in -O0 -O1; do
        translate "$level" -e run -o "$name$level.core" "$name.sexp" 2>>"$name.errors" || true
    done
done
erlc -Werror "$ROOT/tests/optimisations/facts.erl"
erl -noshell -s facts main -extra "${names[@]}"

fires() { same ok "$(cat "$SCRATCH/$1".{errors,verdict})"; }

for name in "${names[@]}"; do check "$name" fires "$name"; done
