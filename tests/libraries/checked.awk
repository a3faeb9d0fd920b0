# Sums up the reports of --check on one library. It fails if a root disagrees, or if one is refused
# for any reason but that Coq cannot extract it. A root may have a second line, for its instance.

/^[^ ]/ { root = substr($1, 1, length($1) - 1); found[root]; showing = 0 }
/ inputs agreed$/ { compared[root]; inputs += $(NF - 4) }
/^  timed out/ { slow++ }
/: DISAGREES$/ { compared[root]; disagreements++; showing = 1 }
/: refused: .*Coq cannot extract/ { obstacle[root] = "Coq cannot extract it"; next }
/: refused: / { refused++; showing = 1 }
/^[^ ].*: not tested: / {
    reason = $0
    sub(/^[^:]+: not tested: /, "", reason)
    sub(/: .*/, "", reason)
    gsub(/`[^`]*`/, "T", reason)
    obstacle[root] = reason
}
showing

END {
    for (root in obstacle) if (!(root in compared)) reasons[obstacle[root]]++
    for (reason in reasons) printf "%6d not tested: %s\n", reasons[reason], reason | "sort -rn"
    close("sort -rn")
    printf "== %s: %d modules, %d roots, %d compared on %d inputs; ", library, modules, length(found),
        length(compared), inputs
    printf "%d inputs timed out, %d roots disagreed, %d were refused\n", slow, disagreements, refused
    exit disagreements + refused > 0
}
