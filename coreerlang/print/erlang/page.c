#include "coreerlang/print/erlang/page.h"

enum { WIDTH = 100, STEP = 4 };

/* Whether the rest of `open` groups fits on the line, with what follows them up to a break. */
static bool fits(const char *c, size_t open, size_t column) {
    for (; *c && column <= WIDTH; c++) {
        if (*c == *LINE || (!open && (*c == *BREAK || *c == *CUT || *c == *FILL)))
            return !open;
        if (open && (*c == *GROUP || *c == *END))
            open = *c == *GROUP ? open + 1 : open - 1;
        column += (unsigned char)*c >= ' ' || *c == *BREAK || *c == *FILL;
    }
    return column <= WIDTH;
}

void page_set(Text *out, const char *draft) {
    size_t indent = 0, line_start = out->length, unbroken = 0; /* groups that are open and fit */
    for (const char *c = draft; *c; c++) {
        size_t column = out->length - line_start;
        if (*c == *GROUP) {
            unbroken += unbroken || fits(c + 1, 1, column);
        } else if (*c == *END) {
            unbroken -= unbroken > 0;
        } else if (*c == *INDENT || *c == *DEDENT) {
            indent = *c == *INDENT ? indent + STEP : indent - STEP;
        } else if ((unsigned char)*c >= ' ') {
            text_add_char(out, *c);
        } else if (unbroken || (*c == *FILL && fits(c + 1, 0, column + 1))) {
            text_add(out, *c == *CUT ? "" : " ");
        } else {
            line_start = out->length + 1;
            text_newline(out, indent);
        }
    }
}
