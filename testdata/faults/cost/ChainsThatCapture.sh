# Each link of a chain uses the one before and one more variable. Four times the links take about four times the code.
fixpoint() {
    echo "(letrec ((f$1 (lambda (l) (match l ((Nil) x$2) ((Cons a r) \`(Pair ,(f$2 a) ,(f$1 r))))))) (let ((x$1 (f$1 x0)))"
}
function_() {
    echo "(let ((f$1 (lambda (y) \`(Pair ,(f0 y) ,(f$2 (f0 \`(Pair ,y ,x$2))))))) (let ((x$1 (f$1 x0)))"
}
partial_call() {
    echo "(let ((f$1 $([ "$1" = 1 ] && echo '(wide x0)' || echo "(f$2 x$2)"))) (let ((x$1 (f0 f$1)))"
}
size() {
    {
        echo "(define wide (lambdas ($(seq -f a%g 0 "$2")) \`(Wide $(seq -f ,a%g 0 "$2"))))"
        echo '(define run (lambdas (f0 x0)'
        for i in $(seq "$2"); do "$1" "$i" $((i - 1)); done
        echo "x$2"
        for _ in $(seq "$2"); do echo '))'; done
        echo '))'
    } > chain.scm
    miniml2core -e run "${@:3}" -o m.core chain.scm
    wc -c < m.core
}
for link in fixpoint function_ partial_call; do
    test "$(size "$link" 800)" -lt $((6 * $(size "$link" 200)))
    test "$(size "$link" 800 -O0)" -lt $((6 * $(size "$link" 200 -O0)))
done
