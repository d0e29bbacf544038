#include <stdio.h>

#include "base/bits.h"
#include "base/safe_text.h"
#include "formats/program/catalogue.h"

enum { WIDEST_COLUMN = 48 };

static int width_of(const char *text)
{
    int width = 0;
    for (; *text != '\0'; text++) {
        width += !utf8_is_continuation((uint8_t)*text);
    }
    return width;
}

static void append_row(Buffer *table, const Entry *entry, int path_width)
{
    char number[12] = "", words[24] = "-";
    int type = file_words_type(entry->words);
    if (entry->number != 0) {
        snprintf(number, sizeof number, "%u", entry->number);
    }
    if (type != FILE_TYPE_NONE) {
        snprintf(words, sizeof words, "%03X", (unsigned)type);
    } else if (entry->words.present) {
        snprintf(words, sizeof words, "%X-%X", entry->words.load, entry->words.exec);
    }
    buffer_printf(table, "%3s %9zu  %-11s %s", number, entry->contents.size, words, entry->path);
    const char *what = entry->problem ? entry->problem : entry_description(entry);
    if (what || entry->number != 0) {
        buffer_printf(table, "%*s  %s", MAX(path_width - width_of(entry->path), 0), "",
                      what ? what : "a program");
    }
    buffer_append_byte(table, '\n');
}

char *arc_catalogue_listing(const ArcCatalogue *catalogue)
{
    const Collector *collector = &catalogue->collector;
    int path_width = width_of("File");
    for (size_t i = 0; i < collector_count(collector); i++) {
        int width = width_of(collector_entry(collector, i)->path);
        path_width = MAX(path_width, MIN(width, WIDEST_COLUMN));
    }
    Buffer table = {0};
    buffer_printf(&table, "No.     Bytes  Type        %-*s  What it is\n", path_width, "File");
    for (size_t i = 0; i < collector_count(collector); i++) {
        append_row(&table, collector_entry(collector, i), path_width);
    }
    return buffer_release(&table);
}
