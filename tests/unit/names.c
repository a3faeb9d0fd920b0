/* Names on their way from a dump's spelling to Coq's, and on to Erlang's. */
#include "coreerlang/print/syntax.h"
#include "miniml/link/coq_names.h"
#include "tests/unit/unit.h"

static Unit *unit(const char *file) {
    return NEW(Unit, .name = name_of(file ? file : "Main"), .per_file = file != NULL);
}

static Name restored(const char *file, const char *spelling) {
    return coq_name(unit(file), name_of(spelling));
}

TEST(escapes_become_characters) {
    assert_string_equal(restored(NULL, "_UU03bb_x_UU1d539_"), "λx𝔹");
    assert_string_equal(restored(NULL, "a_UUU03bb_"), "a_UU03bb_");
    assert_string_equal(restored(NULL, "_UUd800__UU0041__UU3bb_"), "_UUd800__UU0041__UU3bb_");
}

TEST(prefixes_are_undone_in_per_file_dumps_only) {
    assert_string_equal(restored("modules", "Modules.Coq_low.coq_Up"), "low.Up");
    assert_string_equal(restored("F", "coq_coq_low"), "coq_low");
    assert_string_equal(restored(NULL, "coq_low"), "coq_low");
    assert_string_equal(restored(NULL, "Coq__off"), "_off");
}

TEST(renumbered_names_share_a_stem) {
    assert_string_equal(coq_stem(name_of("Fwd10")), "Fwd");
    assert_string_equal(coq_stem(name_of("Fw0d")), "Fw0d");
}

static int fit(const char *typed, const char *name) {
    return coq_name_fit(typed, unit("BinInt"), name_of(name));
}

TEST(the_fuller_name_fits_better) {
    assert_true(fit("BinInt.Z.add", "Z.add") > fit("Z.add", "Z.add"));
    assert_true(fit("Z.add", "Z.add") > fit("add", "Z.add"));
    assert_true(fit("add", "Z.add") > 0);
    assert_true(fit("Coq.ZArith.BinInt.Z.add", "Z.add") > 0);
    assert_true(fit("coq_Z_UU03bb_", "Zλ") > 0);
    assert_true(fit("a_UUUb", "a_UUb") > 0);
    assert_int_equal(fit("dd", "Z.add"), 0);
    assert_int_equal(fit("Pos.add", "Z.add"), 0);
}

static const char *atom(const char *name) {
    Text out = {0};
    print_atom(&out, name);
    return out.data;
}

TEST(atoms_are_quoted_and_short_enough) {
    assert_string_equal(atom("f'\\λ\n"), "'f\\'\\\\λ\\012'");
    Text name = {0};
    while (name.length < 600)
        text_add(&name, "λ");
    const char *first = atom(name.data), *second = atom(name_format("%sx", name.data));
    assert_string_not_equal(first, second);
    assert_true(is_utf8(first) && strlen(first) <= LONGEST_ATOM + strlen("''"));
}

TEST(variables_are_legal) {
    assert_string_equal(variable_stem(name_of("x'")), "X_");
    assert_string_equal(variable_stem(name_of("_a@1")), "_a_1");
    assert_string_equal(variable_stem(name_of("λ")), "V");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(escapes_become_characters),
        cmocka_unit_test(prefixes_are_undone_in_per_file_dumps_only),
        cmocka_unit_test(renumbered_names_share_a_stem),
        cmocka_unit_test(the_fuller_name_fits_better),
        cmocka_unit_test(atoms_are_quoted_and_short_enough),
        cmocka_unit_test(variables_are_legal),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
