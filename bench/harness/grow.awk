# Prints a Scheme dump of a given size, for measuring how the translator scales.
#
#   shape=definitions   that many recursive functions, each calling the one before
#   shape=depth         one function with matches nested that deep
#   shape=literal       one list of that many elements

function repeat(text, count) { while (count-- > 0) printf "%s", text }

function definitions(i) {
    print "(define f0 (lambdas (n l) l))"
    for (i = 1; i <= size; i++)
        printf "(define f%d (lambdas (n l) (match n ((O) (@ f%d `(S ,n) l))" \
               " ((S m) `(Cons ,m ,(@ f%d m l))))))\n", i, i - 1, i
}

function depth(i) {
    print "(define nested (lambdas (step x0)"
    for (i = 1; i <= size; i++) printf "(match (step x%d) ((Some x%d)\n", i - 1, i
    printf "`(Some ,x%d)", size
    repeat(") ((None) `(None)))\n", size)
    print "))"
}

function literal() {
    print "(define literal"
    repeat("`(Cons ,`(S ,`(O)) ,", size)
    printf "`(Nil)"
    repeat(")", size + 1)
    print ""
}

BEGIN {
    if (shape == "definitions") definitions()
    if (shape == "depth") depth()
    if (shape == "literal") literal()
}
