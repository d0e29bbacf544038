#include "app/web/address.h"

#include <string.h>

#include "base/bits.h"
#include "lander/tours/tour_file.h"

static bool is_harmless(const OptionRow *row)
{
    static const char *const names[] = {"demo",    "debug",  "at",   "frames",
                                        "seconds", "digest", "ticks"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (strcmp(row->name, names[i]) == 0) {
            return true;
        }
    }
    return row->setting && row->kind != OPTION_TEXT;
}

void address_add(Address *address, const char *name, const char *value)
{
    const OptionRow *row = option_find(option_table, name);
    if (row && (is_harmless(row) || (text_equal(row->name, "tour") && tour_built_in(value)))) {
        bool has_value = *value || row->kind != OPTION_FLAG;
        buffer_printf(&address->text, "--%s%s%s%c", row->name, has_value ? "=" : "", value, 0);
    }
}

bool address_parse(Address *address, Options *options, ArcError *error)
{
    int count = 1;
    for (const char *word = NULL; (word = buffer_next_text(&address->text, word));) {
        if (count > MAX_ADDRESS_OPTIONS) {
            return arc_fail(error, "it has more than %d options", MAX_ADDRESS_OPTIONS);
        }
        address->words[count++] = (char *)word;
    }
    return options_parse(options, count, address->words, error);
}
