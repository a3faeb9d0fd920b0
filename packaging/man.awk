# Turns a command's --help into its man page. The first paragraph is the synopsis; after it,
# paragraphs with indented lines keep their layout and the others are filled.
# Variables: name, summary, version.

BEGIN {
    RS = ""
    printf ".TH %s 1 \"\" \"miniml2core %s\"\n", toupper(name), version
    printf ".SH NAME\n%s \\- %s\n.SH SYNOPSIS\n", name, summary
}

{
    gsub(/\\/, "\\e")
    gsub(/-/, "\\-")
    gsub(/\n/, "\n\\\\\\&")
    if (NR == 1) sub(/^[Uu]sage: /, "")
    if (NR > 1) print NR == 2 ? ".SH DESCRIPTION" : ".PP"
    printf NR == 1 || /(^|\n\\&) / ? ".nf\n\\&%s\n.fi\n" : "\\&%s\n", $0
}

END {
    print ".SH SEE ALSO"
    print "The manual is in share/doc/miniml2core under the installation prefix."
}
