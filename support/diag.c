#include "support/diag.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_QUOTE = 120, MILESTONE_DISTANCE = 4096 };

typedef struct Place {
    size_t line, column;
} Place;

static struct {
    VECTOR(Source *) sources;
    Location end;
    jmp_buf *recovery;
    Text *log;
} diag;

const Source *source_new(const char *path, Bytes contents) {
    size_t skipped = starts_with(contents.data, "\xef\xbb\xbf") ? 3 : 0;
    Source *source = NEW(Source, .path = path, .text = contents.data + skipped,
                         .length = contents.length - skipped, .start = diag.end + 1);
    if (source->length >= (size_t)INT32_MAX - diag.end)
        diag_error(NOWHERE, "%s: the dumps together exceed the limit of 2 GB", path);
    diag.end = source->start + (Location)source->length;
    PUSH(source->milestones, (Place){1, 1});
    PUSH(diag.sources, source);
    return source;
}

Location source_location(const Source *source, const char *position) {
    return source->start + (Location)(position - source->text);
}

/* Counts from the nearest milestone, so that many warnings in a large dump stay cheap. */
static Place place_in(Source *source, size_t offset) {
    size_t wanted = offset / MILESTONE_DISTANCE, known = source->milestones.count - 1;
    size_t nearest = smaller(wanted, known);
    Place place = source->milestones.items[nearest];
    for (size_t i = nearest * MILESTONE_DISTANCE; i < offset;) {
        char c = source->text[i++];
        place.line += c == '\n';
        place.column = c == '\n' ? 1 : place.column + ((c & 0xc0) != 0x80);
        if (i % MILESTONE_DISTANCE == 0)
            PUSH(source->milestones, place);
    }
    return place;
}

const char *diag_place(Location at) {
    EACH_REVERSED (source, diag.sources) {
        if (at >= source->start) {
            Place place = place_in(source, at - source->start);
            return name_format("%s:%zu:%zu", source->path, place.line, place.column);
        }
    }
    return "miniml2core";
}

const char *diag_quote(const char *text) {
    Text quoted = {0};
    bool readable = is_utf8(text);
    text_add_char(&quoted, '`');
    for (; *text && (quoted.length < LONGEST_QUOTE || (readable && (*text & 0xc0) == 0x80));
         text++) {
        unsigned char c = (unsigned char)*text;
        if (c == '\n')
            text_add(&quoted, "\\n");
        else if (c < ' ' || c == 0x7f || (c > 0x7f && !readable))
            text_format(&quoted, "\\x%02x", c);
        else
            text_add_char(&quoted, *text);
    }
    text_add(&quoted, *text ? "...`" : "`");
    return quoted.data;
}

static void report(Location at, const char *severity, const char *format, va_list args) {
    Text message = {0};
    text_format(&message, "%s: %s: ", diag_place(at), severity);
    text_vformat(&message, format, args);
    text_add_char(&message, '\n');
    if (diag.log)
        text_add(diag.log, message.data);
    else
        fputs(message.data, stderr);
}

void diag_error(Location at, const char *format, ...) {
    va_list args;
    va_start(args, format);
    report(at, "error", format, args);
    va_end(args);
    if (diag.recovery)
        longjmp(*diag.recovery, 1);
    exit(EXIT_FAILURE);
}

void diag_warning(Location at, const char *format, ...) {
    va_list args;
    va_start(args, format);
    report(at, "warning", format, args);
    va_end(args);
}

void diag_capture(jmp_buf *recovery, Text *log) {
    diag.recovery = recovery;
    diag.log = log;
}

void diag_release_all(void) {
    memset(&diag, 0, sizeof diag);
    name_release();
    arena_release();
}
