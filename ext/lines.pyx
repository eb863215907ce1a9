"""Write cut text as UTF-8 lines, with no Python strings made, and find where a stream may split."""

from libc.stdint cimport uint8_t, uint32_t
from libc.string cimport memcpy

from .atoms cimport LOOKAHEAD
from .characters cimport (
    FULL_STOP,
    KIND_SHIFT,
    MARK,
    PREFIX,
    SPACE,
    CharacterTable,
    describe,
)
from .decoder cimport Decoder, Engine, cut_block, cut_some, engine_of
from .memory cimport PyMem_RawFree, reserve
from .text cimport Span, Spans, Text, character_at, view_text
from .workspace cimport Workspace, borrow, give_back

cdef enum:
    MOST_BYTES_PER_CHARACTER = 6  # \u0000
    MOST_BYTES_OF_JSON = 96  # around one token


cdef struct Writer:
    const CharacterTable* table
    const Text* text
    const char* delimiter  # NULL for JSON
    Py_ssize_t delimiter_size
    uint8_t* data
    Py_ssize_t size, capacity
    Py_ssize_t line_start  # negative if the line began in earlier text
    bint line_has_words


cdef inline uint32_t kind_at(
    const CharacterTable* table, const Text* text, Py_ssize_t index
) noexcept nogil:
    return describe(table, character_at(text, index)) >> KIND_SHIFT


cdef inline bint ends_line(uint32_t code) noexcept nogil:
    return code == c"\n" or code == c"\r"


cdef inline uint8_t* put_character(uint8_t* out, uint32_t code) noexcept nogil:
    if 0x800 <= code < 0x10000:
        out[0], out[1], out[2] = 0xE0 | code >> 12, 0x80 | code >> 6 & 0x3F, 0x80 | code & 0x3F
        return out + 3
    if code < 0x80:
        out[0] = code
        return out + 1
    if code < 0x800:
        out[0], out[1] = 0xC0 | code >> 6, 0x80 | code & 0x3F
        return out + 2
    out[0], out[1] = 0xF0 | code >> 18, 0x80 | code >> 12 & 0x3F
    out[2], out[3] = 0x80 | code >> 6 & 0x3F, 0x80 | code & 0x3F
    return out + 4


cdef inline uint8_t* put(uint8_t* out, const char* data, Py_ssize_t size) noexcept nogil:
    memcpy(out, data, size)
    return out + size


cdef uint8_t* put_number(uint8_t* out, Py_ssize_t number) noexcept nogil:
    if number > 9:
        out = put_number(out, number // 10)
    out[0] = c"0" + number % 10
    return out + 1


cdef inline uint8_t* put_json_character(uint8_t* out, uint32_t code) noexcept nogil:
    cdef const char* digits = "0123456789abcdef"
    cdef int i
    if code == c'"' or code == c"\\" or ends_line(code):
        out[0], out[1] = c"\\", c"n" if code == c"\n" else c"r" if code == c"\r" else code
        return out + 2
    # Some readers take the last three for line ends.
    if code < 0x20 or 0xD800 <= code < 0xE000 or code == 0x85 or code == 0x2028 or code == 0x2029:
        out[0], out[1] = c"\\", c"u"
        for i in range(4):
            out[2 + i] = digits[code >> 12 - 4 * i & 15]
        return out + 6
    return put_character(out, code)


cdef uint8_t* put_json(Writer* writer, uint8_t* out, Span span) noexcept nogil:
    cdef Py_ssize_t i
    out = put(out, b",", 1) if writer.line_has_words else put(out, b'{"tokens":[', 11)
    out = put(out, b'{"word":"', 9)
    for i in range(span.start, span.end):
        out = put_json_character(out, character_at(writer.text, i))
    out = put_number(put(out, b'","start":', 10), span.start - writer.line_start)
    out = put_number(put(out, b',"end":', 7), span.end - writer.line_start)
    writer.line_has_words = not ends_line(character_at(writer.text, span.start))
    if writer.line_has_words:
        return put(out, b"}", 1)
    writer.line_start = span.end
    return put(out, b"}]}\n", 4)


cdef int put_spans(Writer* writer, const Spans* spans) except -1 nogil:
    cdef Text text = writer.text[0]
    cdef Py_ssize_t i, k, characters = 0
    cdef Span span
    cdef uint32_t code
    for i in range(spans.count):
        characters += spans.items[i].end - spans.items[i].start
    writer.data = <uint8_t*>reserve(
        writer.data,
        &writer.capacity,
        writer.size + characters * MOST_BYTES_PER_CHARACTER + spans.count * (
            writer.delimiter_size + 1 if writer.delimiter != NULL else MOST_BYTES_OF_JSON
        ),
        1,
    )
    cdef uint8_t* out = writer.data + writer.size
    for i in range(spans.count):
        span = spans.items[i]
        code = character_at(&text, span.start)
        if writer.delimiter == NULL:
            out = put_json(writer, out, span)
        elif code > 0x3000 or describe(writer.table, code) >> KIND_SHIFT < SPACE:
            if writer.delimiter_size == 1:
                out[0] = writer.delimiter[0]
                out += writer.line_has_words
            elif writer.line_has_words:
                out = put(out, writer.delimiter, writer.delimiter_size)
            writer.line_has_words = True
            for k in range(span.start, span.end):
                out = put_character(out, character_at(&text, k))
        elif ends_line(code):
            out = put(out, b"\n", 1)
            writer.line_has_words = False
    writer.size = out - writer.data
    return 0


def write_lines(
    Decoder decoder, string, bytes delimiter, bint search, Py_ssize_t column, bint line_has_words,
    bint whole, bint closes,
):
    cdef const Engine* engine = engine_of(decoder)
    cdef Text text
    view_text(string, &text)
    cdef Writer writer = Writer(
        engine.model.alphabet.characters, &text, NULL, 0, NULL, 0, 0, -column, line_has_words
    )
    if delimiter is not None:
        writer.delimiter, writer.delimiter_size = delimiter, len(delimiter)
    cdef Py_ssize_t start = 0, end
    cdef Workspace* work = borrow()
    try:
        with nogil:
            while start < text.length:
                work.spans.count = 0
                if whole:
                    end = cut_some(engine, &text, start, search, work)
                else:
                    end = cut_block(engine, &text, start, 0, search, work)
                    if work.block.offsets[work.block.count] + LOOKAHEAD > text.length:
                        break
                put_spans(&writer, &work.spans)
                start = end
        output = (<char*>writer.data)[:writer.size] if writer.size else b""
        if closes and not (text.length and ends_line(character_at(&text, text.length - 1))):
            output += b"]}\n" if delimiter is None else b"\n"
        return output, start
    finally:
        give_back(work)
        PyMem_RawFree(writer.data)


def last_break(Decoder decoder, string, Py_ssize_t start):
    cdef const Engine* engine = engine_of(decoder)
    cdef const CharacterTable* table = engine.model.alphabet.characters
    cdef Text text
    cdef Py_ssize_t i
    cdef uint32_t kind
    view_text(string, &text)
    for i in reversed(range(max(start - 1, 0), text.length)):
        kind = kind_at(table, &text, i)
        if not engine.final_kinds >> kind & 1:
            continue
        if kind == FULL_STOP:
            if i + 1 == text.length or kind_at(table, &text, i + 1) == MARK:
                continue
            if i and kind_at(table, &text, i - 1) == PREFIX:
                continue
        elif i + 1 == text.length and character_at(&text, i) == c"\r":
            continue  # a line feed may follow
        return i + 1
    return 0
