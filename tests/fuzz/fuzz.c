/* A libFuzzer target that takes its input through the whole pipeline, checking the IR after each
 * pass. Refusing an input is fine; a crash, a hang, runaway memory or a failed round trip is not.
 * FUZZ_FORMAT says what the input is: json, sexp, yaml or directive. */
#include <stdlib.h>
#include <string.h>

#include "translator/pipeline.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed);
size_t LLVMFuzzerCustomCrossOver(const uint8_t *data, size_t size, const uint8_t *donor,
                                 size_t donor_size, uint8_t *out, size_t room, unsigned seed);
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t room);

/* Each @ gives way to the text of a directive: on a constant, a constructor, a type, an axiom. */
static const char *const DIRECTIVE_DUMPS[] = {
    "(declare @ (-> %N (-> %N %N) %N)) (define @ __) (define f (lambda (x) (@ x (lambda (y) y))))",
    "(inductive t () (A) (@ t t)) (define f (lambda (x) (match x ((@ a b) `(@ ,b ,a)) (_ x))))",
    "(inductive @ () (A) (B @)) (declare f (-> @ @)) (define f (lambda (x) `(B ,x)))",
    "(define @ (error \"AXIOM TO BE REALIZED\")) (define f (lambda (x) (@ x)))",
};

static Bytes dump_around(const char *template, Bytes directive) {
    Text dump = {0};
    for (const char *c = template; *c; c++) {
        text_add_bytes(&dump, *c == '@' ? "|" : c, 1);
        for (size_t i = 0; *c == '@' && i < directive.length; i++)
            text_format(&dump, "\\x%02x", (unsigned char)directive.data[i]);
        text_add(&dump, *c == '@' ? "|" : "");
    }
    return (Bytes){dump.data, dump.length};
}

/* NULL if the dump is refused. */
static const char *translate(const char *path, Bytes dump, Emit emit, bool optimise) {
    static jmp_buf refused;
    static Text log;
    log = (Text){0};
    diag_capture(&refused, &log);
    if (setjmp(refused))
        return NULL;
    Options options = {.module = "m", .emit = emit, .optimise = optimise, .verify = true};
    Sources sources = {0};
    PUSH(sources, source_new(path, dump));
    return pipeline_run(sources, &options).main.data;
}

/* What --emit=sexp writes must give the same module as the dump itself. */
static void check_round_trip(const char *path, Bytes dump, const char *sexp) {
    const char *direct = translate(path, dump, EMIT_CORE, false);
    const char *again = translate("again", (Bytes){sexp, strlen(sexp)}, EMIT_CORE, false);
    if (direct && (!again || strcmp(direct, again) != 0))
        abort();
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const char *format = getenv("FUZZ_FORMAT");
    Text copy = {0};
    text_add_bytes(&copy, (const char *)data, size);
    Bytes input = {copy.data, size};
    uint64_t choices = hash_bytes(input.data, size) >> 32;
    if (format && strcmp(format, "directive") == 0)
        input = dump_around(DIRECTIVE_DUMPS[choices / 64 % LENGTH(DIRECTIVE_DUMPS)], input);
    const char *path = format && strcmp(format, "yaml") == 0 ? "input.yaml" : "input";
    Emit emit = choices / 4 % 16 <= EMIT_TYPES ? (Emit)(choices / 4 % 16) : EMIT_CORE;
    const char *output = translate(path, input, emit, choices % 4);
    if (output && emit == EMIT_SEXP)
        check_round_trip(path, input, output);
    diag_release_all();
    return 0;
}

/* Changing bytes mostly breaks the syntax, so most mutations move whole words and brackets. */
typedef struct {
    size_t start, end;
} Span;

static bool is_among(const char *set, uint8_t c) { return c && strchr(set, c); }

/* A bracketed term or a word, at or after a random place. */
static Span pick(const uint8_t *data, size_t size, bool bracketed, unsigned *seed) {
    static const char SEPARATORS[] = " \n\"`,(){}[]";
    size_t start = size ? (size_t)rand_r(seed) % size : 0;
    if (!bracketed) {
        while (start && !is_among(SEPARATORS, data[start - 1]))
            start--;
        size_t end = start;
        while (end < size && !is_among(SEPARATORS, data[end]))
            end++;
        return (Span){start, end};
    }
    while (start < size && !is_among("({", data[start]))
        start++;
    size_t end = start;
    for (int depth = 0; end < size && (depth || end == start); end++)
        depth += is_among("({", data[end]) - is_among(")}", data[end]);
    return (Span){start - (start && data[start - 1] == '`'), end};
}

size_t LLVMFuzzerCustomCrossOver(const uint8_t *data, size_t size, const uint8_t *donor,
                                 size_t donor_size, uint8_t *out, size_t room, unsigned seed) {
    bool bracketed = rand_r(&seed) % 3;
    Span hole = pick(data, size, bracketed, &seed),
         part = pick(donor, donor_size, bracketed, &seed);
    if (rand_r(&seed) % 8 == 0)
        hole.end = hole.start;
    size_t length = part.end - part.start, total = size - (hole.end - hole.start) + length;
    if (total > room)
        return 0;
    memcpy(out, data, hole.start);
    memcpy(out + hole.start, donor + part.start, length);
    memcpy(out + hole.start + length, data + hole.end, size - hole.end);
    return total;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed) {
    if (seed % 3 == 0 || !size)
        return LLVMFuzzerMutate(data, size, room);
    uint8_t *old = arena_copy(data, size);
    size = LLVMFuzzerCustomCrossOver(old, size, old, size, data, room, seed);
    arena_release();
    return size;
}
