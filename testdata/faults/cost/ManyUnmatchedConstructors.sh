# A Scheme dump matches many constructors, and builds as many others. Four times as many take about four times the memory.
peak() {
    {
        echo '(define run (lambda (e) (match e ((Leaf) `(End))'
        for i in $(seq "$1"); do echo "((In$i a b) \`(Out$i ,(run a) ,(run b)))"; done
        echo ')))'
    } > tree.scm
    env time -o peak -f %M "${MINIML2CORE:-$ROOT/build/miniml2core}" -o m.core tree.scm
    cat peak
}
small=$(peak 400)
large=$(peak 1600)
test "$large" -lt $((6 * small))
