/* The arena, vectors, tables, text, names and source positions. */
#include "support/table.h"
#include "tests/unit/unit.h"

typedef VECTOR(size_t) Numbers;

static Numbers count_to(size_t count) {
    Numbers numbers = {0};
    while (numbers.count < count)
        PUSH(numbers, numbers.count + 1);
    return numbers;
}

TEST(memory_is_zeroed_and_aligned) {
    for (size_t size = 1; size < 50000000; size = 7 * size + 1) {
        char *memory = arena_alloc(size);
        assert_int_equal((uintptr_t)memory % sizeof(void *), 0);
        assert_int_equal(memory[0] | memory[size / 2] | memory[size - 1], 0);
        memory[0] = memory[size - 1] = 1;
    }
}

TEST(pushing_to_a_slice_leaves_the_original) {
    Numbers numbers = count_to(4), middle = SLICE(numbers, 1, 3);
    PUSH(middle, 9);
    assert_memory_equal(middle.items, ((size_t[]){2, 3, 9}), 3 * sizeof(size_t));
    assert_int_equal(LAST(numbers), 4);
}

TEST(loops_break_continue_and_see_new_items) {
    Numbers numbers = count_to(3);
    size_t digits = 0;
    EACH (n, numbers) {
        if (n == 1)
            PUSH(numbers, 7);
        if (n == 2)
            continue;
        digits = 10 * digits + n;
    }
    EACH_REVERSED (n, numbers) {
        if (n_index == 1)
            break;
        digits = 10 * digits + n;
    }
    assert_int_equal(digits, 13773);
}

TEST(tables_keep_their_entries_as_they_grow) {
    Table table = {0};
    Numbers keys = count_to(10000);
    assert_null(table_get(&table, &keys));
    EACH (key, keys)
        table_put(&table, &keys.items[key_index], &keys.items[keys.count - key]);
    EACH (key, keys)
        assert_ptr_equal(table_get(&table, &keys.items[key_index]), &keys.items[keys.count - key]);
    assert_int_equal(table_count(&table, &keys), 1);
    assert_int_equal(table_count(&table, &keys), 2);
}

TEST(formatting_crosses_every_capacity) {
    for (int width = 1; width < 300; width++) {
        Text text = {0};
        text_add_char(&text, '<');
        text_format(&text, "%*d", width, 7);
        assert_int_equal(strlen(text.data), width + 1);
        assert_int_equal(text.data[text.length - 1], '7');
    }
}

TEST(equal_names_are_one_pointer) {
    Name first = name_of("n1");
    for (int i = 0; i < 20000; i++)
        assert_ptr_not_equal(name_format("n1%d", i), first);
    assert_ptr_equal(name_from("n12", 2), first);
}

TEST(utf8_is_written_and_checked) {
    static const uint32_t edges[] = {0x7f, 0x80, 0x7ff, 0x800, 0xffff, 0x10000, 0x10ffff};
    static const char *const bad[] = {"\x80",         "\xc0\x80",         "\xe2\x82",
                                      "\xed\xa0\x80", "\xf4\x90\x80\x80", "\xff"};
    Text text = {0};
    for (size_t i = 0; i < LENGTH(edges); i++)
        text_add_utf8(&text, edges[i]);
    assert_string_equal(text.data, "\x7f\xc2\x80\u07ff\u0800\uffff\U00010000\U0010ffff");
    assert_true(is_utf8(text.data));
    for (size_t i = 0; i < LENGTH(bad); i++)
        assert_false(is_utf8(bad[i]));
}

TEST(places_count_lines_and_characters) {
    const Source *first = source_of("\xef\xbb\xbf"
                                    "ab\r\nλc"),
                 *second = source_of("\nx");
    assert_string_equal(diag_place(source_location(first, strchr(first->text, 'c'))), "test:2:2");
    assert_string_equal(diag_place(source_location(first, first->text + 1)), "test:1:2");
    assert_string_equal(diag_place(source_location(second, second->text + 2)), "test:2:2");
    assert_string_equal(diag_place(NOWHERE), "miniml2core");
}

TEST(places_may_be_asked_in_any_order) {
    Text text = {0};
    while (text.length < 30000)
        text_add(&text, "abcdefg\n");
    const Source *source = source_of(text.data);
    for (size_t i = 0, offset = 0; i < 100; i++, offset = (offset + 12288) % 29999)
        assert_string_equal(diag_place(source_location(source, source->text + offset)),
                            name_format("test:%zu:%zu", offset / 8 + 1, offset % 8 + 1));
}

TEST(quotations_are_one_short_line) {
    assert_string_equal(diag_quote("λ\n\x1b"), "`λ\\n\\x1b`");
    assert_string_equal(diag_quote("\xff"), "`\\xff`");
    Text long_text = {0};
    while (long_text.length < 1000)
        text_add(&long_text, "λ");
    assert_true(ends_with(diag_quote(long_text.data), "λ...`"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(memory_is_zeroed_and_aligned),
        cmocka_unit_test(pushing_to_a_slice_leaves_the_original),
        cmocka_unit_test(loops_break_continue_and_see_new_items),
        cmocka_unit_test(tables_keep_their_entries_as_they_grow),
        cmocka_unit_test(formatting_crosses_every_capacity),
        cmocka_unit_test(equal_names_are_one_pointer),
        cmocka_unit_test(utf8_is_written_and_checked),
        cmocka_unit_test(places_count_lines_and_characters),
        cmocka_unit_test(places_may_be_asked_in_any_order),
        cmocka_unit_test(quotations_are_one_short_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
