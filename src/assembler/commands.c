/* What BASIC would ask of the OS. Saving is only noted, and nothing is ever run. */
#include "assembler/internal.h"
#include "assembler/swis.h"
#include "base/number.h"

/* A load address that starts with &FFF is really a file type and a date. */
static void save(Assembler *as, const char *where, Saving saving)
{
    if (saving.has_load && saving.load >> 20 == 0xFFF) {
        saving.has_load = saving.has_exec = false;
    }
    if (saving.end <= saving.start || saving.end - saving.start > MAX_OUTPUT) {
        asm_refuse(as, where, "this saves from &%X to &%X. Make that from 1 byte to 4 MB",
                   (unsigned)saving.start, (unsigned)saving.end);
    } else {
        saving.statement = as->statement;
        as->run.saving = saving;
    }
}

/* ---- Star commands ---- */

static bool next_number(const char **at, uint32_t *value)
{
    uint64_t number;
    *at += strspn(*at, " &");
    const char *end = number_scan_digits(*at, 16, &number);
    if (!end || number > UINT32_MAX) {
        return false;
    }
    *at = end + strspn(end, " ");
    *value = (uint32_t)number;
    return true;
}

void command_obey(Assembler *as, const char *where, const char *command)
{
    const char *at = command + strspn(command, " *");
    if (asm_is_listing(as) && word_is(word_at(at), "LOAD")) {
        asm_unsupported(as, where, word_of("*LOAD, for which there is INCBIN,"));
    }
    if (!word_is(word_at(at), "SAVE")) {
        return;
    }
    at += strcspn(at, " ");
    at += strspn(at, " ");
    at += strcspn(at, " "); /* the file's name, which is not used */
    Saving saving = {0};
    bool has_start = next_number(&at, &saving.start), is_length = *at == '+';
    at += is_length;
    saving.has_range = has_start && next_number(&at, &saving.end);
    saving.end += is_length ? saving.start : 0;
    saving.has_exec = next_number(&at, &saving.exec);
    saving.has_load = next_number(&at, &saving.load);
    if (!saving.has_range || *at) {
        asm_refuse(as, where, "expected SAVE NAME START END, then perhaps ENTRY and LOAD, in hex");
    } else {
        save(as, where, saving);
    }
}

void command_oscli(Assembler *as)
{
    const char *start = scan_here(as);
    Value text = expression_text(as);
    command_obey(as, start, value_text(as, text));
}

/* ---- SYS and CALL ---- */

enum { OS_CLI = 0x05, OS_FILE = 0x08, OS_SYNCHRONISE = 0x6E, HOURGLASS = 0x406C0, REGISTERS = 10 };

/* Returns false for a call that would read something. */
static bool file_call(Assembler *as, const char *where, const Value *values)
{
    enum {
        SAVE = 0,
        SET_ATTRIBUTES = 4,
        DELETE = 6,
        DIRECTORY = 8,
        STAMP,
        SAVE_TYPED,
        SET_TYPE = 18
    };
    uint32_t words[6];
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        words[i] = value_to_word(as, values[i].number, where);
    }
    uint32_t reason = words[0];
    if (reason == SAVE || reason == SAVE_TYPED) {
        bool has_addresses = reason == SAVE;
        save(as, where,
             (Saving){true, has_addresses, has_addresses, .start = words[4], .end = words[5],
                      .exec = words[3], .load = words[2]});
    }
    return reason <= SET_ATTRIBUTES || reason == DELETE || reason == SET_TYPE ||
           (reason >= DIRECTORY && reason <= SAVE_TYPED);
}

static bool starts_results(Assembler *as)
{
    const char *start = scan_here(as);
    bool is_there = scan_take_keyword(as, "TO");
    as->at = start;
    return is_there;
}

void command_sys(Assembler *as)
{
    const char *start = scan_here(as);
    Value call = expression_value(as);
    uint32_t number = call.is_text ? NONE : value_to_word(as, call.number, start);
    if (call.is_text) {
        asm_charge(as, 200);
        swi_from_name(value_text(as, call), &number);
    }
    number &= ~SWI_X_BIT;
    Word name = scan_since(as, start);
    Value values[REGISTERS] = {{0}};
    for (size_t i = 0; i < REGISTERS && scan_take(as, ","); i++) {
        if (!scan_is_done(as) && *as->at != ',' && !starts_results(as)) {
            values[i] = expression_value(as);
        }
    }
    if (number == OS_CLI && values[0].is_text) {
        command_obey(as, start, value_text(as, values[0]));
    }
    bool is_known = number == OS_FILE ? file_call(as, start, values)
                                      : number == OS_CLI || number == OS_SYNCHRONISE ||
                                            number - HOURGLASS < SWI_CHUNK_SIZE;
    bool has_results = scan_take_keyword(as, "TO");
    if (!is_known || has_results) {
        LOCAL_BUFFER what = {0};
        buffer_set(&what, "%sSYS %.*s",
                   is_known            ? "the result of "
                   : number == OS_FILE ? "this "
                                       : "",
                   name.length, name.start);
        asm_unsupported(as, start, word_of(buffer_text(&what)));
    }
}

/* A program that calls its code more than once, or with arguments, is doing part of the work
 * itself. */
void command_call(Assembler *as)
{
    const char *start = scan_here(as);
    uint32_t entry = expression_word(as);
    bool is_the_program = asm_is_listing(as) && !as->run.saving.has_range;
    if (scan_take(as, ",")) {
        asm_unsupported(as, start, word_of("CALL with parameters"));
    } else if (is_the_program && as->run.has_called) {
        asm_unsupported(as, start, word_of("a second CALL"));
    } else if (is_the_program && as->run.has_set_registers) {
        asm_unsupported(as, start, word_of("CALL with registers from A% to H%"));
    }
    as->run.has_called = true;
    if (!as->run.saving.has_exec) {
        as->run.saving.has_exec = true;
        as->run.saving.exec = entry;
    }
}
