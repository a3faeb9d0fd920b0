# Sums up one route of tests/libraries/run, and fails if a module that Coq dumped did not load.
# A line holds: module, outcome, the translator's user and system seconds, the compiler's
# milliseconds, whether --lazy or --strict was needed, whether types mismatched, and any reason.

function reason(    text, i) {
    for (i = 8; i <= NF; i++) text = text " " $i
    return substr(text, 1, 160)
}

function slowest(title, seconds,    text, total, i, module, worst) {
    for (module in seconds) total += seconds[module]
    for (i = 0; i < 3 && length(seconds); i++) {
        worst = ""
        for (module in seconds) if (worst == "" || seconds[module] > seconds[worst]) worst = module
        text = text sprintf(", %s %.2f s", worst, seconds[worst])
        delete seconds[worst]
    }
    printf "%s: %.1f s in all%s\n", title, total, text
}

{ count[$2]++ }
$2 == "undumped" { print "Coq cannot dump " $1 ":" reason() }
$2 == "faulty" { print "FAIL " $1 ":" reason() }
$2 == "loaded" { translating[$1] = $3 + $4; compiling[$1] = $5 / 1000 }
$6 { undecided++; print "needs --lazy or --strict: " $1 }
$7 { mismatched++; print "types mismatch: " $1 }

END {
    slowest("translator", translating)
    slowest("erlc", compiling)
    printf "== %s: %d modules, %d not dumped by Coq, %d without code, %d loaded, %d failed; ", route, NR,
        count["undumped"], count["empty"], count["loaded"], count["faulty"]
    printf "%d needed --lazy or --strict, %d had a type mismatch\n", undecided, mismatched
    exit count["faulty"] > 0
}
