# Sums up the reports of --check on one library. It fails if a root disagrees, or if one is refused
# for any reason but that Coq cannot extract it.

/^[^ ]/ { roots++; showing = 0 }
/ inputs agreed$/ { compared++; inputs += $2 }
/^  timed out/ { slow++ }
/: DISAGREES$/ { compared++; disagreements++; showing = 1 }
/: refused: .*Coq cannot extract/ { reasons["Coq cannot extract it"]++; next }
/: refused: / { refused++; showing = 1 }
/^[^ ]+: not tested: / {
    reason = $0
    sub(/^[^ ]+: not tested: /, "", reason)
    sub(/: .*/, "", reason)
    gsub(/`[^`]*`/, "T", reason)
    reasons[reason]++
}
showing

END {
    for (reason in reasons) printf "%6d not tested: %s\n", reasons[reason], reason | "sort -rn"
    close("sort -rn")
    printf "== %s: %d modules, %d roots, %d compared on %d inputs; ", library, modules, roots, compared, inputs
    printf "%d inputs timed out, %d roots disagreed, %d were refused\n", slow, disagreements, refused
    exit disagreements + refused > 0
}
