/* Folding of primitives on literals. Small integers are checked against C's own arithmetic. */
#include "coreerlang/print/syntax.h"
#include "miniml/ir/primitive.h"
#include "tests/unit/unit.h"

#define INT(value) expr_number(value)
#define FOLDED(name, ...) folded(name, EXPRS(__VA_ARGS__))

static const char *folded(const char *name, Exprs operands) {
    Expr *result = primitive_fold(primitive_named(name), operands);
    Text text = {0};
    if (result)
        print_literal(&text, result, 0);
    return result ? text.data : "unfolded";
}

static void assert_gives(const char *name, long a, long b, long expected) {
    assert_string_equal(FOLDED(name, INT(a), INT(b)), name_format("%ld", expected));
}

static void assert_tests(const char *name, long a, long b, bool expected) {
    assert_string_equal(FOLDED(name, INT(a), INT(b)), expected ? "'true'" : "'false'");
}

TEST(small_integers_agree_with_c) {
    for (long a = -9; a <= 9; a++) {
        for (long b = -9; b <= 9; b++) {
            assert_gives("%+", a, b, a + b);
            assert_gives("%-", a, b, a - b);
            assert_gives("%*", a, b, a * b);
            assert_gives("%band", a, b, a & b);
            assert_gives("%bor", a, b, a | b);
            assert_gives("%bxor", a, b, a ^ b);
            assert_tests("%<", a, b, a < b);
            assert_tests("%<=", a, b, a <= b);
            assert_tests("%=", a, b, a == b);
            if (!b)
                continue;
            long modulo = (a % b + b) % b;
            assert_gives("%div", a, b, a / b);
            assert_gives("%rem", a, b, a % b);
            assert_gives("%mod", a, b, modulo);
            assert_gives("%floor_div", a, b, (a - modulo) / b);
        }
    }
}

TEST(integers_are_unbounded) {
    assert_string_equal(FOLDED("%bsl", INT(-1), INT(64)), "-18446744073709551616");
    assert_string_equal(FOLDED("%bsr", INT(-5), INT(100)), "-1");
    assert_string_equal(FOLDED("%-", INT(0), INT(INT64_MIN)), "9223372036854775808");
}

TEST(errors_and_huge_results_are_left_to_run_time) {
    static const char *const divisions[] = {"%div", "%rem", "%mod", "%floor_div"};
    for (size_t i = 0; i < LENGTH(divisions); i++)
        assert_string_equal(FOLDED(divisions[i], INT(1), INT(0)), "unfolded");
    assert_string_equal(FOLDED("%bsl", INT(1), INT(INT64_MAX)), "unfolded");
    assert_string_equal(FOLDED("%+", INT(1), expr_atom("a")), "unfolded");
    assert_string_equal(FOLDED("%+", INT(1), expr_var(var_new(name_of("x")))), "unfolded");
    assert_string_equal(FOLDED("%length", INT(1)), "unfolded");
}

TEST(terms_are_compared_exactly) {
    assert_string_equal(FOLDED("%=", INT(1), expr_float(1)), "'false'");
    assert_string_equal(FOLDED("%=", expr_tuple(EXPRS(INT(1))), expr_tuple(EXPRS(INT(1)))),
                        "'true'");
    assert_string_equal(FOLDED("%is_integer", expr_float(1)), "'false'");
}

TEST(lists_are_measured_and_joined) {
    Expr *list = expr_list(EXPRS(INT(1), INT(2)));
    assert_string_equal(FOLDED("%length", list), "2");
    assert_string_equal(FOLDED("%++", list, list), "[1, 2, 1, 2]");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(small_integers_agree_with_c),
        cmocka_unit_test(integers_are_unbounded),
        cmocka_unit_test(errors_and_huge_results_are_left_to_run_time),
        cmocka_unit_test(terms_are_compared_exactly),
        cmocka_unit_test(lists_are_measured_and_joined),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
