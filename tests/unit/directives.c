/* The text of Extract directives. */
#include "coreerlang/print/syntax.h"
#include "miniml/link/directive.h"
#include "tests/unit/unit.h"

static Foreign *foreign(const char *text) { return directive_foreign(name_of(text), NOWHERE); }

TEST(texts_are_told_apart) {
    static const struct {
        const char *text;
        TextKind kind;
    } cases[] = {
        {"f'", TEXT_NAME},
        {"%Nat.add", TEXT_BUILTIN},
        {"lists:reverse", TEXT_FOREIGN},
        {"lists~reverse", TEXT_FOREIGN},
        {"'a b':f", TEXT_FOREIGN},
        {"f(%0)", TEXT_FOREIGN},
        {"(assert false)", TEXT_AXIOM},
        {"Stdlib.Int.succ", TEXT_OTHER},
        {"(+)", TEXT_OTHER},
        {"(:)", TEXT_OTHER},
        {"x::y", TEXT_OTHER},
        {"fun (x : int) -> x", TEXT_OTHER},
        {"", TEXT_OTHER},
        {"(f:int->int)", TEXT_OTHER},
        {"\\x->x:[]", TEXT_OTHER},
        {"sprintf \"%04d\"", TEXT_OTHER},
    };
    for (size_t i = 0; i < LENGTH(cases); i++)
        if (directive_kind(cases[i].text, false) != cases[i].kind)
            fail_msg("wrong kind for %s", cases[i].text);
    assert_int_equal(directive_kind("BinInt.Z.add", true), TEXT_NAME);
}

TEST(literals_are_closed_erlang_terms) {
    static const char *const literals[] = {"0", "(-1)", "{}", "[1, {a}]", "1.5", "\"a\"", "false"};
    static const char *const others[] = {"max_int", "[1;2]", "0.", "{", "%0", "1 + 1", "()", ""};
    for (size_t i = 0; i < LENGTH(literals); i++)
        assert_non_null(directive_literal(name_of(literals[i])));
    for (size_t i = 0; i < LENGTH(others); i++)
        assert_null(directive_literal(name_of(others[i])));
}

static const char *call(const char *text) {
    Foreign *f = foreign(text);
    return name_format("%s %s %d", f->module, f->function, f->arity);
}

TEST(calls_name_a_module_a_function_and_perhaps_an_arity) {
    assert_string_equal(call("lists~reverse"), "lists reverse -1");
    assert_string_equal(call(" lists : seq/2 "), "lists seq 2");
    assert_string_equal(call("Elixir.File.Stat:valid?"), "Elixir.File.Stat valid? -1");
    assert_string_equal(call("'a\\'b':'c d'()"), "a'b c d 0");
    assert_string_equal(call("erlang:=</2"), "erlang =< 2");
    assert_string_equal(call("erlang://2"), "erlang / 2");
}

TEST(templates_place_arguments_among_constants) {
    Foreign *f = foreign("m:f(%2, {ok, [1, -2.5 | x], \"a\\n\"}, %0)");
    assert_int_equal(f->arity, 3);
    assert_int_equal(directive_written_arity(f), 3);
    assert_true(expr_is_var(f->args.items[0], f->holes.items[2]));
    assert_true(expr_is_var(f->args.items[2], f->holes.items[0]));
    Text constant = {0};
    print_literal(&constant, f->args.items[1], 0);
    assert_string_equal(constant.data, "{'ok', [1, -2.5 | 'x'], [97, 10]}");
}

TEST(a_string_in_a_template_means_what_it_does_in_erlang) {
    Text constant = {0};
    print_literal(&constant, foreign("m:f(\"aλ😀\")")->args.items[0], 0);
    assert_string_equal(constant.data, "[97, 955, 128512]");
}

TEST(malformed_calls_are_quoted) {
    assert_refused(foreign("m:"), "`m:` is malformed: expected a function's name at its end");
    assert_refused(foreign("M:f"), "expected a module's name at `M:f`");
    assert_refused(foreign("m:f(X)"), "expected a constant or %N at `X)`");
    assert_refused(foreign("m:f(%0), halt()"), "unexpected text at `, halt()`");
    assert_refused(foreign("m:f(\"a)"), "expected a closing quote");
    assert_refused(foreign("m:f(%255)"), "a number up to 254");
    assert_refused(foreign("m:f/256"), "a number up to 255");
    assert_refused(foreign("m:f(1.0e999)"), "no literal for the float");
}

static const char *shape(const char *text, size_t arity) {
    static const char *const kinds[] = {
        [SHAPE_TUPLE] = "tuple", [SHAPE_NIL] = "nil", [SHAPE_CONS] = "cons"};
    Shape found;
    return !directive_shape(text, arity, &found) ? "none"
           : found.tag                           ? found.tag
                                                 : kinds[found.kind];
}

TEST(constructors_take_their_shape_from_the_text) {
    assert_string_equal(shape("error", 1), "error");
    assert_string_equal(shape("'a b'", 0), "a b");
    assert_string_equal(shape("()", 0), "ok");
    assert_string_equal(shape("", 2), "tuple");
    assert_string_equal(shape("[]", 0), "nil");
    assert_string_equal(shape("( :: )", 2), "cons");
    assert_string_equal(shape("( :: )", 1), "none");
    assert_string_equal(shape("0", 0), "none");
    assert_string_equal(shape("Stdlib.Int.succ", 1), "none");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(texts_are_told_apart),
        cmocka_unit_test(calls_name_a_module_a_function_and_perhaps_an_arity),
        cmocka_unit_test(templates_place_arguments_among_constants),
        cmocka_unit_test(a_string_in_a_template_means_what_it_does_in_erlang),
        cmocka_unit_test(malformed_calls_are_quoted),
        cmocka_unit_test(constructors_take_their_shape_from_the_text),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
