/* The three parsers, seen through a printing of their trees, and the S-expression printer. */
#include "miniml/ir/print.h"
#include "miniml/read/read.h"
#include "miniml/read/tree.h"
#include "tests/unit/unit.h"

/* Symbols are bare, strings are in <>, quoted names in ||, lists in [] and maps in {}. */
static void show(Text *out, Trees trees) {
    static const char *const brackets[][2] = {[TREE_SYMBOL] = {"", ""},
                                              [TREE_QUOTED] = {"|", "|"},
                                              [TREE_STRING] = {"<", ">"},
                                              [TREE_LIST] = {"[", "]"},
                                              [TREE_MAP] = {"{", "}"}};
    EACH (tree, trees) {
        text_format(out, "%s%s%s%s", tree_index ? " " : "", tree->comma ? "," : "",
                    tree->backquote ? "`" : "", brackets[tree->kind][0]);
        if (tree->kind == TREE_LIST || tree->kind == TREE_MAP)
            show(out, tree->items);
        else
            text_add_bytes(out, tree->text.data, tree->text.length);
        text_add(out, brackets[tree->kind][1]);
    }
}

static const char *parsed(Trees (*parse)(const Source *), const char *text) {
    Text out = {0};
    show(&out, parse(source_of(text)));
    return out.data;
}

#define assert_parses(parse, text, trees) assert_string_equal(parsed(parse, text), trees)

TEST(json_strings_double_their_quotes_and_escape_nothing) {
    assert_parses(parse_json, "{\"a\"\"b\": \"\"\"\", \"\": \"c\\\", \"\\n\": \"\n\xff\"}",
                  "{<a\"b> <\"> <> <c\\> <\\n> <\n\xff>}");
    assert_parses(parse_json, "{\"a\": [\"b\\\"]}", "{<a> [<b\\>]}");
}

TEST(json_arrays_may_have_stray_commas) {
    assert_parses(parse_json, "{\"a\": [, 1,, {}, ]}", "{<a> [<1> {}]}");
    assert_refused(parse_json(source_of("{\"a\": [1 2]}")),
                   "test:1:10: error: expected `,` or `]`");
    assert_refused(parse_json(source_of("{\"a\": 1,}")), "expected a key");
}

TEST(json_comments_may_hold_anything) {
    assert_parses(parse_json, "/* a */ \" {\n  } */\n{\"a\": 1}\n{}", "{<a> <1>} {}");
    assert_parses(parse_json, "/* a */ {}", "{}");
}

TEST(json_strings_follow_the_line_ends_of_the_file) {
    assert_parses(parse_json, "{\n\"a\r\nb\": 1}", "{<a\r\nb> <1>}");
    assert_parses(parse_json, "{\r\n\"a\r\nb\rc\": 1}", "{<a\nb\rc> <1>}");
}

TEST(json_indentation_of_any_width_is_skipped) {
    for (int width = 0; width < 40; width++)
        assert_parses(parse_json,
                      name_format("{%*s\"a\":\n%*s1}%*s", width, "", width, "", width, ""),
                      "{<a> <1>}");
}

TEST(sexp_has_marks_comments_and_escapes) {
    assert_parses(parse_sexp, "`(C ,x ,`(D)) ; )\n(a\"b\")", "`[C ,x ,`[D]] [a <b>]");
    assert_parses(parse_sexp, "|a \\| \\x41| \"\\\"\\\\\"", "|a | A| <\"\\>");
    assert_refused(parse_sexp(source_of("(a\n (b \"c)")), "test:2:5: error: this `\"` is never");
}

TEST(sexp_skips_a_wrapped_file_comment) {
    assert_parses(parse_sexp, ";; one\n  two (\n;; This extracted scheme code\n(a)", "[a]");
}

TEST(yaml_gives_the_tree_of_json) {
    assert_parses(parse_yaml, "a: &x [True, 'b', \"\\u03bb\"]\nc: *x\n---\n{}",
                  "{<a> [<True> <b> <λ>] <c> [<True> <b> <λ>]} {}");
    assert_refused(parse_yaml(source_of("λλ: *x")), "test:1:5: error");
}

static const char *reprinted(const char *dump) {
    Units units = {0};
    Text out = {0};
    read_dump(source_of(dump), &units);
    print_unit(&out, units.items[0]);
    return out.data;
}

TEST(printing_keeps_types_and_odd_names) {
    static const char *const forms[] = {
        "(declare f (-> (-> a b) (list 'a) #erased c))",
        "(define f (@ |match| |a b| |\\xce\\xbb| |1| __ -1 (#bytes \"\\\"\\x00\")))"};
    const char *printed = reprinted(name_format("%s %s", forms[0], forms[1]));
    for (size_t i = 0; i < LENGTH(forms); i++)
        assert_non_null(strstr(printed, forms[i]));
}

TEST(printing_keeps_shadowed_variables_apart) {
    const char *printed = reprinted("(define f (lambdas (x x) (let ((g (g x))) g)))");
    assert_non_null(strstr(printed, "(lambdas (x x#2)\n  (let ((g#2 (g x#2)))\n  g#2))"));
    assert_string_equal(reprinted(printed), printed);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(json_strings_double_their_quotes_and_escape_nothing),
        cmocka_unit_test(json_arrays_may_have_stray_commas),
        cmocka_unit_test(json_comments_may_hold_anything),
        cmocka_unit_test(json_strings_follow_the_line_ends_of_the_file),
        cmocka_unit_test(json_indentation_of_any_width_is_skipped),
        cmocka_unit_test(sexp_has_marks_comments_and_escapes),
        cmocka_unit_test(sexp_skips_a_wrapped_file_comment),
        cmocka_unit_test(yaml_gives_the_tree_of_json),
        cmocka_unit_test(printing_keeps_types_and_odd_names),
        cmocka_unit_test(printing_keeps_shadowed_variables_apart),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
