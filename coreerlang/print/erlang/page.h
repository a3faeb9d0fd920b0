/* Line breaking. A printer writes a draft with these marks in it, and page_set chooses the breaks.
 *
 *     GROUP "f(" INDENT CUT "A," BREAK "B" DEDENT CUT ")" END
 *
 * gives `f(A, B)` if that fits on the line, and else a line for each part. The marks are control
 * characters, which are escaped in whatever else is printed. */
#pragma once

#include "support/text.h"

#define GROUP "\x01" /* its own breaks are all taken, or none of them */
#define END "\x02"
#define INDENT "\x03"
#define DEDENT "\x04"
#define BREAK "\x05" /* a space, or a new line */
#define CUT "\x06"   /* nothing, or a new line */
#define FILL "\x07"  /* a space, or a new line if the next word does not fit */
#define LINE "\n"    /* a new line, which breaks every group around it */

void page_set(Text *out, const char *draft);
