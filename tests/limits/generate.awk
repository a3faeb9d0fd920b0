# Writes a dump that is extreme in one way: awk -v shape=SHAPE -v n=SIZE -f generate.awk
# Each defines `run`, which takes a function f from Erlang, so that nothing is known in advance.
# tests/limits/limits.erl has the answers.

# Prints the text with i in place of `$` and i - 1 in place of `^`.
function put(text, i) {
    while (match(text, /[$^]/)) {
        printf "%s%d", substr(text, 1, RSTART - 1), i - (substr(text, RSTART, 1) == "^")
        text = substr(text, RSTART + 1)
    }
    print text
}

function each(text,    i) { for (i = 1; i <= n; i++) put(text, i) }

function nest(opening, centre, closing,    i) {
    each(opening); print centre
    for (i = n; i >= 1; i--) put(closing, i)
}

function all(before, text, after) { print before; each(text); print after }

function list(element) { nest("`(Cons ," element " ,", "`(Nil)", ")") }

function run() { print "(declare run (-> #unknown #unknown)) (define run (lambda (f)" }

function bind_all() { all("(let* (", "(a$ (f $))", ")") }

# Counts down from (f 0) in a tail call; the caller prints the step, which ends in `next_round`.
function loop() {
    print "(define loop (lambdas (f i) (#if (%< i 1) `(Done)"
    next_round = "(loop f (%- i 1))"
}
function end_loop() { print ")))"; run(); print "(loop f (f 0))" }

BEGIN {
    print "(inductive list ('a) (Nil) (Cons 'a (list 'a)))"
    print "(inductive nat () (O) (S nat))"
    print "(inductive option ('a) (Some 'a) (None))"
    print "(inductive prod ('a 'b) (Pair 'a 'b))"
    print "(inductive done () (Done))"
    print "(define bind (lambdas (m k) (match m ((Some x) (k x)) ((None) `(None)))))"

    if (shape == "parameters") {
        all("(define wide (lambdas (", "a$", ")"); list("a$"); print "))"
        run(); all("(@ wide", "(f $)", ")")
    } else if (shape == "closure_parameters") {
        run(); all("(@ (f (lambdas (", "a$", ")"); list("a$"); all("))", "(f $)", ")")
    } else if (shape == "captures") {
        run(); bind_all(); print "((f (lambda (_)"; list("a$"); print ")) 0))"
    } else if (shape == "fixpoint_captures") {
        run(); bind_all(); print "(letrec ((go (lambda (i) (#if (%< i 1)"; list("a$")
        print "(go (%- i 1)))))) (go (f 3))))"
    } else if (shape == "fields") {
        all("(inductive wide () (Wide", "%Z", "))")
        all("(define fields (lambda (r) (match r ((Wide", "a$", ")"); list("a$"); print "))))"
        run(); all("(fields (f `(Wide", ",(f $)", ")))")
    } else if (shape == "live_values") {
        run(); bind_all(); list("a$"); print ")"
    } else if (shape == "constant_list") {
        run(); list("$")
    } else if (shape == "computed_list") {
        run(); list("(f $)")
    } else if (shape == "variable_list") {
        run(); print "(let ((x (f 7)))"; list("x"); print ")"
    } else if (shape == "deep_constant") {
        run(); nest("`(S ,", "`(O)", ")")
    } else if (shape == "deep_variable") {
        run(); nest("`(S ,", "(f `(O))", ")")
    } else if (shape == "deep_pattern") {
        run(); print "(let ((a0 (f"; nest("`(S ,", "`(O)", ")"); print ")))"
        nest("(match a^ ((O) `(None)) ((S a$)", "`(Some ,a" n ")", "))"); print ")"
    } else if (shape == "native_pattern") {
        run(); print "(let ((a0 (f " n ")))"
        nest("(match a^ ((%O) 0) ((%S a$)", "(%+ a" n " " n ")", "))"); print ")"
    } else if (shape == "list_pattern") {
        run(); print "(let ((r0 (f"; list("$"); print ")))"
        each("(match r^ ((Nil) `(Nil)) ((Cons a$ r$)"); list("a$"); each("))"); print ")"
    } else if (shape == "constructors") {
        all("(inductive big ()", "(C$)", ")")
        all("(define number (lambda (c) (match c", "((C$) $)", ")))")
        run(); print "(number (f `(C" n ")))"
    } else if (shape == "functions") {
        print "(define d0 (lambda (f) 0))"; each("(define d$ (lambda (f) (%+ (f 1) (d^ f))))")
        run(); print "(d" n " f)"
    } else if (shape == "values") {
        print "(define d0 0)"; each("(define d$ (%+ 1 d^))"); run(); print "d" n
    } else if (shape == "mutual_functions") {
        print "(define d0 (lambda (i) (#if (%< i " n ") (d" n " i) i)))"
        each("(define d$ (lambda (i) (d^ (%+ i 1))))"); run(); print "(d0 (f 0))"
    } else if (shape == "lets") {
        run(); all("(let* ((a0 0)", "(a$ (f (%+ a^ 1)))", ") a" n ")")
    } else if (shape == "calls") {
        run(); nest("(f (%+ 1", "0", "))")
    } else if (shape == "binds") {
        run(); print "(let ((a0 0))"
        nest("(bind (f `(Some ,(%+ a^ 1))) (lambda (a$)", "`(Some ,a" n ")", "))"); print ")"
    } else if (shape == "lambdas") {
        run(); print "(let ((a0 0))"
        nest("((f (lambda (b) (let ((a$ (%+ a^ b)))", "a" n, "))) 1)"); print ")"
    } else if (shape == "fixpoints") {
        run(); print "(let ((a0 (f 0)))"
        nest("((letrec ((go (lambda (a$) (#if (%< a$ $) (go (%+ a$ 1))", "a" n, ")))) go) a^)")
        print ")"
    } else if (shape == "conditions") {
        run(); all("(let* ((a0 0)", "(a$ (#if (%< (f a^) $) (%+ a^ 1) 0))", ") a" n ")")
    } else if (shape == "wide_choices") {
        print "(inductive digits () (End)"; for (k = 0; k < 10; k++) print "(D" k " digits)"; print ")"
        for (k = 0; k < 10; k++) choices = choices " (" k " `(D" k " ,a^))"
        run(); all("(let* ((a0 `(End))", "(a$ (match (f 7)" choices "))", ") (f a" n "))")
    } else if (shape == "shared_lets") {
        run(); all("(let* ((a0 `(Done))", "(a$ `(Pair ,a^ ,a^))", ") a" n ")")
    } else if (shape == "shared_values") {
        print "(define d0 `(Done))"; each("(define d$ `(Pair ,d^ ,d^))"); run(); print "d" n
    } else if (shape == "shared_calls") {
        print "(define twice (lambda (x) `(Pair ,x ,x)))"; run(); nest("(twice", "`(Done)", ")")
    } else if (shape == "shared_types") {
        print "(type t0 () done)"; each("(type t$ () (prod t^ t^))")
        print "(declare same (-> t" n " t" n ")) (define same (lambda (x) x))"
        run(); all("(let* ((a0 (f `(Done)))", "(a$ `(Pair ,a^ ,a^))", ") (same a" n "))")
    } else if (shape == "loop_of_lets") {
        loop(); bind_all(); print "(match (f"; list("a$")
        print ") ((Nil) `(Done)) (_ " next_round ")))"; end_loop()
    } else if (shape == "loop_of_binds") {
        loop(); nest("(bind (f `(Some ,i)) (lambda (_)", next_round, "))"); end_loop()
    } else if (shape == "loop_of_parameters") {
        all("(define loop (lambdas (f i", "a$", ") (#if (%< i 1) `(Done)")
        all("(loop f (%- i 1)", "(f a$)", "))))"); run(); all("(loop f (f 0)", "$", ")")
    } else if (shape == "loop_through_closure") {
        loop(); all("(@ (f (lambdas (", "a$", ") " next_round "))"); each("i"); print ")"
        end_loop()
    } else {
        exit 2
    }
    print "))"
}
