#!/usr/bin/env bash
# Dumps beyond the VM's limits compile without a warning and give the right answers, and dumps
# beyond the translator's limits are refused. tests/limits/generate.awk has the shapes.
source "$(dirname "$0")/../lib.sh"

erlc -Werror -o "$SCRATCH" "$ROOT/tests/limits/limits.erl"

generate() { awk -v shape="$1" -v n="$2" -f "$ROOT/tests/limits/generate.awk"; }

# holds OPTIMISATION SHAPE:SIZE...: one erlc and one erl for all, since starting them takes longest.
holds() {
    local test checks=()
    for test in "${@:2}"; do
        generate "${test%:*}" "${test#*:}" | translate "$1" -o "${test%:*}.core"
        checks+=("limits:check(${test/:/, })")
    done
    compile_core ./*.core
    same ok "$(IFS=, && erl_value "${checks[*]}" -pa "$SCRATCH")"
}

# both NAME SHAPE:SIZE...
both() {
    check "$1" holds -O1 "${@:2}"
    check "$1 -O0" holds -O0 "${@:2}"
}

both "300 parameters" {,closure_}parameters:300
both "300 captured variables" {,fixpoint_}captures:300
both "300 fields" fields:300
both "1,100 live values" live_values:1100 list_pattern:1100
both "long and deep constants" {constant_list,deep_constant}:100000
both "long and deep terms" {variable_list,deep_variable}:10000 computed_list:1100
both "deep and wide patterns" {deep_pattern,native_pattern}:1000 constructors:2000
both "thousands of definitions" {functions,values,mutual_functions}:2000
both "long chains" {lets,calls,conditions,binds,lambdas,fixpoints}:500
both "exponential sharing" shared_{lets,values,calls,types}:100
both "exponentially many shapes of one value" wide_choices:40
both "tail calls" loop_{of_lets,of_binds,of_parameters,through_closure}:300

long_names() {
    local long
    long=$(printf 'λx%.0s' {1..150})
    cat >input.sexp <<END
(inductive ${long}t () (A${long}a) (A${long}b ${long}t))
(define ${long}f (lambda (${long}x) (lambda (${long}y) \`(A${long}b ,${long}x))))
(define ${long}g (lambda (x) (match x ((A${long}a) x) ((A${long}b y) (${long}g y)))))
(define ${long}v (${long}g (${long}f \`(A${long}a) __)))
(define run (lambda (_) (match ${long}v ((A${long}a) \`(A${long}a)) ((A${long}b y) __))))
END
    translate "$1" -o m.core input.sexp
    compile_core m.core
    same '{true,4}' "$(erl_value '{m:run(x) =/= '"'__'"', length([F || {F, _} <- m:module_info(exports), F =/= module_info])}')"
}
check "300-character names" long_names -O1
check "300-character names -O0" long_names -O0

export_of_one_list() {
    generate parameters 300 | translate -e wide -o m.core
    compile_core m.core
    same '{true,badarg}' "$(erl_value 'L = lists:seq(1, 300),
        {m:wide(L) =:= L, try m:wide(tl(L)) catch error:Why -> Why end}')"
}
check "an export of more than 255 arguments takes them in a list" export_of_one_list

# repeat COUNT TEXT
repeat() { awk -v n="$1" -v text="$2" 'BEGIN { while (n--) printf "%s", text }'; }

too_deep() {
    { printf '%s' "$2" && repeat "$(($4 + 2))" "$3"; } >"$1"
    refuses 1 "nesting exceeds this format's limit of $4 levels" translate "$1"
}
check "JSON past the nesting limit" too_deep deep.json '{"a":' '[' 1000000
check "an S-expression past the nesting limit" too_deep deep.scm '' '(' 1000000
check "YAML past the nesting limit" too_deep deep.yaml '' '[' 12000

# The sanitizers need far more address space than the translator does.
within_kilobytes() (ulimit -v "$1" && "$ROOT/build/miniml2core" "${@:2}")

just_within_the_limit() {
    generate deep_constant 999990 | within_kilobytes 4000000 -o m.core
    same 999990 "$(grep -o "{'S', " m.core | wc -l)"
}
check "a term just within the nesting limit, in 4 GB of address space" just_within_the_limit

out_of_room() {
    repeat 999000 '(' >deep.sexp
    refuses 1 'too large for the memory that this process may use' within_kilobytes 200000 deep.sexp
    { echo '(' && repeat 5000000 'x '; } >wide.sexp
    refuses 1 'out of memory' within_kilobytes 200000 wide.sexp
    within_kilobytes 200000 -o m.core "$ROOT/testdata/dumps/9.2/literals.json"
}
check "too little memory is an error, not a crash" out_of_room
