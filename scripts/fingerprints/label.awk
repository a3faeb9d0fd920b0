# Turns Coq files into one Coq file that keeps their directives for types, and defines
# known_N as each constant that has a directive. The file `labels` gets that directive's builtin.
#
#     awk -f label.awk -v library=DIR FILE.v...

{ translate($0) }

END {
    print "Set Printing Width 20. Extraction Language JSON. Extraction \"dump\"" roots "."
}

function translate(line,    word, file, loaded) {
    split(line, word, /[ "]+/)
    if (word[1] == "Load") {
        file = library "/" word[2] ".v"
        while ((getline loaded < file) > 0) translate(loaded)
        close(file)
    } else if (line ~ /^Extract Inlined Constant /) {
        print "Definition known_" ++count " := @" word[4] "."
        print "known_" count, word[6] > "labels"
        roots = roots " known_" count
    } else if (line !~ /^From Erlang /) {
        print line
    }
}
