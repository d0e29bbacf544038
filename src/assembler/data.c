/* READ and RESTORE. */
#include "assembler/internal.h"

static bool find_item(Assembler *as)
{
    DataPointer *data = &as->run.data;
    for (; !data->at && data->statement < (uint32_t)as->statements.count; data->statement++) {
        as->work++;
        if (role_at(as, data->statement) == ROLE_DATA) {
            data->at = statement_at(as, data->statement)->text + strlen("DATA");
            break;
        }
    }
    return data->at != NULL;
}

/* Text needs no quotes, and then runs up to the next comma. */
static Value bare_text(Assembler *as)
{
    char text[MAX_TEXT_LENGTH + 1];
    const char *start = as->at, *end = start + strcspn(start, ",");
    size_t length = 0;
    while (as->at < end) {
        uint32_t character;
        as->at += utf8_decode((const uint8_t *)as->at, (size_t)(end - as->at), &character);
        if (length < sizeof text) {
            text[length++] = (char)character;
        }
    }
    return value_of_text(as, text, length, start);
}

static Value read_item(Assembler *as, bool is_text)
{
    DataPointer data = as->run.data;
    Bookmark bookmark = asm_visit(as, data.statement);
    as->at = data.at;
    Value value = *scan_here(as) != '"' && is_text ? bare_text(as) : expression_value(as);
    as->at += strcspn(as->at, ",");
    asm_charge(as, (size_t)(as->at - data.at) + 8);
    as->run.data = *as->at ? (DataPointer){data.statement, as->at + 1}
                           : (DataPointer){data.statement + 1, NULL};
    bookmark.is_unsure |= as->is_unsure || as->has_failed;
    asm_return(as, bookmark);
    return value;
}

void data_read(Assembler *as)
{
    do {
        const char *start = scan_here(as);
        Place place = place_read(as);
        bool is_text = *start == '$' || memchr(place.name.start, '$', (size_t)place.name.length);
        Value value = {.is_text = is_text};
        if (find_item(as)) {
            value = read_item(as, is_text);
        } else {
            asm_fail(as, start, "there is no more DATA. To read it on each pass, use RESTORE");
        }
        place_set(as, place, value, NAME_VARIABLE);
    } while (scan_take(as, ","));
}

/* To the start, to a line by its number, or with + to so many lines after this one. */
void data_restore(Assembler *as)
{
    if (scan_take_keyword(as, "ERROR")) {
        return;
    }
    if (scan_take_keyword(as, "DATA")) {
        const Call *call = as->run.call;
        as->run.data = call && call->keeps_data ? call->data : as->run.data;
        return;
    }
    const char *start = scan_here(as);
    bool is_relative = scan_take(as, "+");
    uint32_t number = scan_is_done(as) ? 0 : expression_word(as), index = 0;
    uint32_t line = statement_at(as, as->statement)->line + MAX(number, 1);
    while (*start && index < (uint32_t)as->statements.count &&
           (is_relative ? statement_at(as, index)->line < line
                        : statement_at(as, index)->basic_line < number)) {
        index++;
    }
    asm_charge(as, index);
    as->run.data = (DataPointer){index, NULL};
}
