# shellcheck shell=bash
# modules LIBRARY: prints the modules of an installed Coq library. Those that hold directives for
# OCaml or Haskell are left out, since these would leak into the dumps of the others.
modules() {
    local folder
    folder=$(coqc -where)/user-contrib/$1
    [[ $1 != Coq ]] || folder=$(coqc -where)/theories
    find "$folder" -name '*.vo' -printf "$1/%P\n" | sed 's/\.vo$//; y,/,.,' | sort |
        grep -Ev '^Coq.(extraction.Extr(O|Haskell)|micromega.MExtraction)'
}
