#include "debug/gdb/debug_info.h"

#include "debug/engine/engine.h"

/* clang-format off */
enum { NO_SECTION, TEXT, SYMTAB, STRTAB, ABBREV, INFO, LINE, SECTIONS };

/* The numbers of the DWARF standard, without its DW_. */
enum { TAG_COMPILE_UNIT = 0x11, TAG_BASE_TYPE = 0x24, TAG_SUBPROGRAM = 0x2E, TAG_VARIABLE = 0x34 };
enum {
    AT_LOCATION = 0x02, AT_NAME = 0x03, AT_BYTE_SIZE = 0x0B, AT_STMT_LIST = 0x10, AT_LOW_PC = 0x11,
    AT_HIGH_PC = 0x12, AT_LANGUAGE = 0x13, AT_COMP_DIR = 0x1B, AT_CONST_VALUE = 0x1C,
    AT_ENCODING = 0x3E, AT_EXTERNAL = 0x3F, AT_TYPE = 0x49,
};
enum {
    FORM_ADDR = 0x01, FORM_DATA2 = 0x05, FORM_DATA4 = 0x06, FORM_STRING = 0x08, FORM_DATA1 = 0x0B,
    FORM_REF4 = 0x13, FORM_SEC_OFFSET = 0x17, FORM_EXPRLOC = 0x18, FORM_FLAG_PRESENT = 0x19,
};
enum { LANG_ASSEMBLER = 0x8001, ATE_SIGNED = 5, ATE_UNSIGNED = 7, OP_ADDR = 3, DWARF_VERSION = 4 };
enum { LNS_COPY = 1, LNS_ADVANCE_PC, LNS_ADVANCE_LINE, LNS_SET_FILE };
enum { LNE_END_SEQUENCE = 1, LNE_SET_ADDRESS };

enum { UNIT = 1, TYPE, ROUTINE, VARIABLE, CONSTANT };
static const uint8_t abbreviations[] = {
    UNIT, TAG_COMPILE_UNIT, true, AT_NAME, FORM_STRING, AT_COMP_DIR, FORM_STRING,
        AT_LANGUAGE, FORM_DATA2, AT_LOW_PC, FORM_ADDR, AT_HIGH_PC, FORM_ADDR,
        AT_STMT_LIST, FORM_SEC_OFFSET, 0, 0,
    TYPE, TAG_BASE_TYPE, false, AT_NAME, FORM_STRING, AT_BYTE_SIZE, FORM_DATA1,
        AT_ENCODING, FORM_DATA1, 0, 0,
    ROUTINE, TAG_SUBPROGRAM, false, AT_NAME, FORM_STRING, AT_EXTERNAL, FORM_FLAG_PRESENT,
        AT_LOW_PC, FORM_ADDR, AT_HIGH_PC, FORM_ADDR, 0, 0,
    VARIABLE, TAG_VARIABLE, false, AT_NAME, FORM_STRING, AT_EXTERNAL, FORM_FLAG_PRESENT,
        AT_TYPE, FORM_REF4, AT_LOCATION, FORM_EXPRLOC, 0, 0,
    CONSTANT, TAG_VARIABLE, false, AT_NAME, FORM_STRING, AT_EXTERNAL, FORM_FLAG_PRESENT,
        AT_TYPE, FORM_REF4, AT_CONST_VALUE, FORM_DATA4, 0, 0,
    0,
};
/* clang-format on */

typedef struct {
    const Debugger *debugger;
    AddressRange image;
    Buffer sections[SECTIONS];
    Buffer files; /* their names, for buffer_next_text */
} Writer;

#define PUT_BYTES(buffer, ...)                                                                     \
    buffer_append(buffer, (const uint8_t[]){__VA_ARGS__}, sizeof((uint8_t[]){__VA_ARGS__}))

static void put_half(Buffer *buffer, uint32_t value)
{
    PUT_BYTES(buffer, (uint8_t)value, (uint8_t)(value >> 8));
}

static void put_words(Buffer *buffer, const uint32_t *words, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        buffer_append_le32(buffer, words[i]);
    }
}

#define PUT_WORDS(buffer, ...)                                                                     \
    put_words(buffer, (const uint32_t[]){__VA_ARGS__}, sizeof((uint32_t[]){__VA_ARGS__}) / 4)

/* Returns where it starts. */
static uint32_t put_string(Buffer *buffer, const char *text)
{
    uint32_t start = (uint32_t)buffer->size;
    buffer_append(buffer, text, strlen(text) + 1);
    return start;
}

/* Signed LEB128. A positive number reads the same as an unsigned one. */
static void put_number(Buffer *buffer, int64_t value)
{
    for (; value < -64 || value >= 64; value >>= 7) {
        buffer_append_byte(buffer, (uint8_t)(value | 0x80));
    }
    buffer_append_byte(buffer, (uint8_t)(value & 0x7F));
}

/* Fills in a word that gives the length of all that now follows it. */
static void set_length(Buffer *buffer, size_t at)
{
    if (!buffer->failed) {
        write_le32(buffer->bytes + at, (uint32_t)(buffer->size - at - 4));
    }
}

static bool is_code(const Writer *writer, uint32_t address)
{
    return range_contains(writer->image, address) && address % 4 == 0 &&
           !debugger_code_line(writer->debugger, address).is_data;
}

/* ---- Lines ---- */

/* From 1. */
static int64_t file_number(Writer *writer, const char *file)
{
    int64_t number = 1;
    const char *known = NULL;
    while ((known = buffer_next_text(&writer->files, known)) && strcmp(known, file) != 0) {
        number++;
    }
    if (!known) {
        put_string(&writer->files, file);
    }
    return number;
}

/* A gap in the code ends one sequence of rows, and the next starts afresh. */
static size_t write_rows(Writer *writer, Buffer *rows)
{
    size_t count = 0;
    uint32_t next = 0;
    int64_t line = 1;
    const Remark *remark = NULL;
    for (size_t i = 0; (remark = commentary_item(writer->debugger->commentary, i)); i++) {
        if (remark->line == 0 || !is_code(writer, remark->address)) {
            continue;
        }
        if (count == 0 || remark->address != next) {
            if (count > 0) {
                PUT_BYTES(rows, 0, 1, LNE_END_SEQUENCE);
            }
            PUT_BYTES(rows, 0, 5, LNE_SET_ADDRESS);
            buffer_append_le32(rows, remark->address);
            line = 1;
        }
        PUT_BYTES(rows, LNS_SET_FILE);
        put_number(rows, file_number(writer, remark->file));
        PUT_BYTES(rows, LNS_ADVANCE_LINE);
        put_number(rows, remark->line - line);
        PUT_BYTES(rows, LNS_COPY, LNS_ADVANCE_PC, 4);
        line = remark->line;
        next = remark->address + 4;
        count++;
    }
    if (count > 0) {
        PUT_BYTES(rows, 0, 1, LNE_END_SEQUENCE);
    }
    return count;
}

static size_t write_lines(Writer *writer)
{
    Buffer *section = &writer->sections[LINE], rows = {0};
    size_t count = write_rows(writer, &rows);
    buffer_append_le32(section, 0);
    put_half(section, DWARF_VERSION);
    buffer_append_le32(section, 0);
    /* Addresses count in bytes, every row is a statement, and no special opcode is used. Then come
     * the numbers of operands of the twelve standard opcodes, and an empty list of folders. */
    PUT_BYTES(section, 1, 1, true, 0, 1, 13);
    PUT_BYTES(section, 0, 1, 1, 1, 1, 0, 0, 0, 1, 0, 0, 1, 0);
    for (const char *file = NULL; (file = buffer_next_text(&writer->files, file));) {
        put_string(section, file);
        PUT_BYTES(section, 0, 0, 0); /* no folder, date or size */
    }
    buffer_append_byte(section, 0);
    set_length(section, 6);
    buffer_append(section, rows.bytes, rows.size);
    set_length(section, 0);
    section->failed |= rows.failed || writer->files.failed;
    buffer_free(&rows);
    return count;
}

/* ---- Names ---- */

static void put_symbol(Writer *writer, const Symbol *symbol, uint32_t size, uint8_t type)
{
    enum { GLOBAL = 0x10, ABSOLUTE = 0xFFF1 };
    Buffer *table = &writer->sections[SYMTAB];
    PUT_WORDS(table, put_string(&writer->sections[STRTAB], symbol->name), symbol->value, size);
    PUT_BYTES(table, (uint8_t)(GLOBAL | type), 0);
    put_half(table, range_contains(writer->image, symbol->value) ? TEXT : ABSOLUTE);
}

static uint32_t put_type(Buffer *info, const char *name, uint8_t size, uint8_t encoding)
{
    uint32_t start = (uint32_t)info->size;
    buffer_append_byte(info, TYPE);
    put_string(info, name);
    PUT_BYTES(info, size, encoding);
    return start;
}

static bool is_byte(const Symbols *symbols, uint32_t address)
{
    return address % 4 != 0 || symbols_at(symbols, address + 1) ||
           symbols_at(symbols, address + 2) || symbols_at(symbols, address + 3);
}

static void write_name(Writer *writer, const Symbol *symbol, uint32_t word, uint32_t byte)
{
    enum { NO_TYPE, OBJECT, FUNCTION };
    const Symbols *symbols = writer->debugger->symbols;
    Buffer *info = &writer->sections[INFO];
    bool is_label = symbol->kind <= SYMBOL_LOCAL && is_code(writer, symbol->value);
    if (is_label && symbol->kind == SYMBOL_LOCAL) {
        put_symbol(writer, symbol, 0, NO_TYPE);
        return;
    }
    buffer_append_byte(info, is_label                          ? ROUTINE
                             : symbol->kind == SYMBOL_CONSTANT ? CONSTANT
                                                               : VARIABLE);
    put_string(info, symbol->name);
    if (is_label) {
        uint32_t end = symbols_routine_range(symbols, symbol->value).end;
        PUT_WORDS(info, symbol->value, end);
        put_symbol(writer, symbol, end - symbol->value, FUNCTION);
    } else if (symbol->kind == SYMBOL_CONSTANT) {
        PUT_WORDS(info, word, symbol->value);
    } else {
        bool is_small = is_byte(symbols, symbol->value);
        buffer_append_le32(info, is_small ? byte : word);
        PUT_BYTES(info, 5, OP_ADDR);
        buffer_append_le32(info, symbol->value);
        put_symbol(writer, symbol, is_small ? 1 : 4, OBJECT);
    }
}

/* In a unit of assembly language, GDB stops at a routine's very first instruction. */
static void write_names(Writer *writer, const char *folder)
{
    enum { SYMBOL_SIZE = 16 };
    Buffer *info = &writer->sections[INFO];
    buffer_extend(&writer->sections[SYMTAB], SYMBOL_SIZE);
    buffer_append_le32(info, 0);
    put_half(info, DWARF_VERSION);
    buffer_append_le32(info, 0); /* where the abbreviations are */
    PUT_BYTES(info, 4, UNIT);
    put_string(info, writer->files.size ? buffer_text(&writer->files) : "program");
    put_string(info, folder);
    put_half(info, LANG_ASSEMBLER);
    PUT_WORDS(info, writer->image.start, writer->image.end, 0);
    uint32_t word = put_type(info, "int", 4, ATE_SIGNED);
    uint32_t byte = put_type(info, "byte", 1, ATE_UNSIGNED);
    for (size_t i = 0; i < symbols_count(writer->debugger->symbols); i++) {
        write_name(writer, symbols_item(writer->debugger->symbols, i), word, byte);
    }
    buffer_append_byte(info, 0);
    set_length(info, 0);
}

/* ---- The file ---- */

static void write_file(Writer *writer, Buffer *elf)
{
    enum { EXECUTABLE = 2, ARM = 40, HEADER_SIZE = 52, SECTION_HEADER_SIZE = 40 };
    enum { PROGBITS = 1, SYMBOL_TABLE, STRING_TABLE, WRITTEN_LOADED_AND_RUN = 7 };
    static const char *const names[SECTIONS] = {
        "", ".text", ".symtab", ".strtab", ".debug_abbrev", ".debug_info", ".debug_line"};
    uint32_t name_offsets[SECTIONS];
    for (unsigned i = 0; i < SECTIONS; i++) {
        name_offsets[i] = put_string(&writer->sections[STRTAB], names[i]);
    }
    buffer_append_text(elf, DEBUG_INFO_START);
    buffer_extend(elf, 8);
    put_half(elf, EXECUTABLE);
    put_half(elf, ARM);
    /* Its version and entry; no segments; the sections' headers next; no flags. */
    PUT_WORDS(elf, 1, debugger_pc(writer->debugger), 0, HEADER_SIZE, 0);
    const uint32_t sizes[] = {HEADER_SIZE, 0, 0, SECTION_HEADER_SIZE, SECTIONS, STRTAB};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        put_half(elf, sizes[i]);
    }
    buffer_extend(elf, SECTION_HEADER_SIZE);
    uint32_t offset = HEADER_SIZE + SECTIONS * SECTION_HEADER_SIZE;
    for (unsigned i = TEXT; i < SECTIONS; i++) {
        uint32_t size = (uint32_t)writer->sections[i].size;
        uint32_t type = i == SYMTAB ? SYMBOL_TABLE : i == STRTAB ? STRING_TABLE : PROGBITS;
        PUT_WORDS(elf, name_offsets[i], type, i == TEXT ? WRITTEN_LOADED_AND_RUN : 0,
                  i == TEXT ? writer->image.start : 0, offset, size);
        /* The symbols' strings, the first that is global, the alignment, and a symbol's size. */
        PUT_WORDS(elf, i == SYMTAB ? STRTAB : 0, i == SYMTAB, 1, i == SYMTAB ? 16 : 0);
        offset += (size + 3) & ~3U;
    }
    for (Buffer *section = writer->sections; section < writer->sections + SECTIONS; section++) {
        buffer_append(elf, section->bytes, section->size);
        buffer_extend(elf, -section->size % 4);
        elf->failed |= section->failed;
        buffer_free(section);
    }
}

size_t debug_info_write(const Debugger *debugger, const char *folder, Buffer *elf)
{
    Writer writer = {debugger, .image = debugger->symbols->image};
    uint32_t size = writer.image.end - writer.image.start;
    void *code = buffer_extend(&writer.sections[TEXT], size);
    if (code) {
        arc_machine_peek(debugger->machine, writer.image.start, code, size);
    }
    put_string(&writer.sections[STRTAB], "");
    buffer_append(&writer.sections[ABBREV], abbreviations, sizeof abbreviations);
    size_t count = write_lines(&writer);
    write_names(&writer, folder);
    write_file(&writer, elf);
    buffer_free(&writer.files);
    return count;
}
