/* UTF-8, through iconv, which refuses what Erlang does: surrogates and values past U+10FFFF. */
#include <endian.h>
#include <errno.h>
#include <iconv.h>
#include <string.h>

#include "support/diag.h"

static iconv_t open_converter(const char *to, const char *from) {
    iconv_t converter = iconv_open(to, from);
    if ((intptr_t)converter == -1)
        diag_error(NOWHERE, "the C library cannot convert %s to %s: %s", from, to, strerror(errno));
    return converter;
}

/* Converts as much as is well-formed and fits. Returns the number of bytes written. */
static size_t convert(iconv_t converter, const char **input, size_t length, void *output,
                      size_t room) {
    char *end = output;
    iconv(converter, (char **)input, &length, &end, &room);
    return (size_t)(end - (char *)output);
}

int32_t utf8_next(const char **string) {
    static iconv_t decoder;
    uint32_t code;
    decoder = decoder ? decoder : open_converter("UTF-32LE", "UTF-8");
    return convert(decoder, string, strnlen(*string, sizeof code), &code, sizeof code)
               ? (int32_t)le32toh(code)
               : -1;
}

bool is_utf8(const char *string) {
    while (*string)
        if (!(*string & 0x80))
            string++;
        else if (utf8_next(&string) < 0)
            return false;
    return true;
}

bool is_latin1(const char *string) {
    while (*string)
        if ((uint32_t)utf8_next(&string) > UINT8_MAX)
            return false;
    return true;
}

size_t utf8_prefix(const char *string, size_t most) {
    size_t length = strnlen(string, most);
    while (length && (string[length] & 0xc0) == 0x80)
        length--;
    return length;
}

void text_add_utf8(Text *text, uint32_t code_point) {
    static iconv_t encoder;
    char bytes[4];
    encoder = encoder ? encoder : open_converter("UTF-8", "UTF-32LE");
    const char *input = (const char *)&(uint32_t){htole32(code_point)};
    text_add_bytes(text, bytes, convert(encoder, &input, sizeof code_point, bytes, sizeof bytes));
}
