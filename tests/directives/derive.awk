# Turns one of the library's files into a Coq file that probes each of its directives, and prints
# Coq's results. It keeps the file's Require and Import lines, so that names mean what they did.
#
#     awk -f derive.awk -v library=DIR -v part=PART arguments.txt DIR/PART.v
#
# With -v stock=1 and any number of files, no directive is loaded, and there is a Scheme dump too.

BEGIN {
    print "From Coq Require Import BinNums List. Require Import Probe. Import ListNotations."
    print "Set Printing Depth 10000000. Set Printing Width 10000000."
}

FILENAME ~ /arguments.txt$/ {
    if (NF && $1 != "#") {
        pattern[++patterns] = $1
        $1 = ""
        term[patterns] = $0
    }
    next
}

FNR == 1 && !stock { print "From Erlang Require Import ExtrErlang " part "." }
{ translate($0) }

END {
    print "Definition probes (seed : Z) : list (list row) := (" probes "nil)%list."
    print "Set Printing Width 20. Extraction Language JSON. Extraction \"dump\" probes chosen_seed."
    if (stock) print "Extraction Language Scheme. Extraction \"dump\" probes chosen_seed."
}

function translate(line,    word, file, loaded) {
    split(line, word, /[ "]+/)
    if (line ~ /^(From|Import) /) {
        if (!stock || line !~ /^From Erlang /) print line
    } else if (word[1] == "Load") {
        file = library "/" word[2] ".v"
        while ((getline loaded < file) > 0) translate(loaded)
        close(file)
    } else if (line ~ /^Extract Inlined Constant [^ ]+ => "%[A-Z][^"]*"\.$/) {
        probe_directive(word[4], word[6])
    } else if (line ~ /Extract.*Constant/ && line !~ /=> "%[a-z0-9]+"\.$/) {
        print "Cannot derive a test from: " line
    }
}

# Copies of a constant share their builtin, so only the first is also called with constants.
function probe_directive(constant, builtin,    call, i) {
    call = "F"
    for (i = 1; i <= patterns; i++) if (constant " " builtin ~ pattern[i]) call = term[i]
    sub(/F/, "@" constant, call)
    probe(constant, builtin, call, "never")
    if (!seen[builtin]++ && !stock) {
        probe(constant, builtin, call, "always")
        probe(constant, builtin, call, "if_last")
    }
}

# Before 8.20, vm_compute disagrees with Coq's kernel and axioms on addmuldiv with a shift above 63.
function probe(constant, builtin, call, fixed,    name) {
    name = "probe_" ++count
    print "Definition " name " : Z -> list row := ltac:(probe (" call ") " fixed ")."
    print "Goal True. idtac \"probe " constant " " builtin " " fixed "\". Abort."
    print "Eval " (builtin ~ /addmuldiv/ ? "lazy" : "vm_compute") " in results (" name " chosen_seed)."
    probes = probes name " seed :: "
}
