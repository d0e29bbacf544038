#include "debug/engine/index.h"

#include <stdlib.h>
#include <string.h>

#include "base/safe_text.h"
#include "debug/engine/engine.h"

/* ---- The list ---- */

const Index *debugger_index(const Debugger *debugger)
{
    return &debugger->index;
}

static size_t entry_count(const Index *index)
{
    return index->entries.count;
}

const IndexEntry *index_entry(const Index *index, size_t number)
{
    return number < entry_count(index) ? index->entries.items + number : NULL;
}

static void begin(Debugger *debugger, const char *title, const char *subject)
{
    Index *index = &debugger->index;
    index->entries.count = 0;
    snprintf(index->title, sizeof index->title, "%s%s", title, subject);
    index->left_out = 0;
    index->serial++;
}

static SymbolText name_of(const Debugger *debugger, uint32_t address)
{
    SymbolText name = symbols_describe(debugger->symbols, address);
    if (!*name.text) {
        snprintf(name.text, sizeof name.text, "0x%X", (unsigned)address);
    }
    return name;
}

/* Returns NULL if the list is full. */
static IndexEntry *add(Debugger *debugger, FindingKind kind, uint32_t address, const char *text)
{
    Index *index = &debugger->index;
    IndexEntry *entry = entry_count(index) < INDEX_MAX_FINDINGS ? array_add(&index->entries) : NULL;
    if (!entry) {
        index->left_out++;
        return NULL;
    }
    *entry = (IndexEntry){kind, address, name_of(debugger, address), ""};
    size_t length = MIN(strlen(text), sizeof entry->text - 1);
    while (length > 0 && utf8_is_continuation((uint8_t)text[length])) {
        length--;
    }
    for (size_t i = 0; i < length; i++) {
        entry->text[i] = strchr("\n\t", text[i]) ? ' ' : text[i];
    }
    return entry;
}

/* ---- Names and comments ---- */

/* The words of a phrase may be on two lines, or run together as in a name. */
static bool starts_with_phrase(const char *text, const char *phrase)
{
    for (; *phrase; phrase++) {
        if (*phrase == ' ') {
            text += strspn(text, phrase[1] == '_' ? " \n" : " \n_");
        } else if (text_lower(*text++) != text_lower(*phrase)) {
            return false;
        }
    }
    return true;
}

static const char *find_text(const char *text, const char *part)
{
    for (; *text; text++) {
        if (starts_with_phrase(text, part)) {
            return text;
        }
    }
    return NULL;
}

static void add_name(Debugger *debugger, const Symbol *symbol)
{
    bool is_label = symbol->kind <= SYMBOL_LOCAL;
    const Remark *remark = is_label ? commentary_at(debugger->commentary, symbol->value)
                                    : commentary_of_constant(debugger->commentary, symbol->name);
    FindingKind kind = symbol->kind == SYMBOL_CONSTANT ? FOUND_CONSTANT
                       : is_label && range_contains(debugger->symbols->image, symbol->value)
                           ? FOUND_CODE
                           : FOUND_MEMORY;
    IndexEntry *entry = add(debugger, kind, symbol->value,
                            !remark    ? ""
                            : is_label ? remark->heading
                                       : remark->comment);
    if (entry) {
        memcpy(entry->name.text, symbol->name, sizeof symbol->name);
    }
}

void index_routines(Debugger *debugger, const char *text)
{
    const Symbols *symbols = debugger->symbols;
    begin(debugger, *text ? "Routines with " : "Routines", safe_text(text).text);
    for (size_t i = 0; i < symbols_count(symbols); i++) {
        const Symbol *symbol = symbols_item(symbols, i);
        if (symbol->kind != SYMBOL_LABEL || !range_contains(symbols->image, symbol->value)) {
            continue;
        }
        CodeLine line = debugger_code_line(debugger, symbol->value & ~3U);
        if (!line.is_data && (find_text(symbol->name, text) ||
                              (line.remark && find_text(line.remark->heading, text)))) {
            add_name(debugger, symbol);
        }
    }
}

/* Gives the text from the start of the line that holds `part`; or NULL. */
static const char *passage_with(const char *text, const char *part)
{
    const char *found = find_text(text, part);
    while (found && found > text && found[-1] != '\n') {
        found--;
    }
    return found ? found + strspn(found, " ") : NULL;
}

static void add_remark(Debugger *debugger, const Remark *remark, const char *passage)
{
    if (remark->address != REMARK_NO_ADDRESS) {
        add(debugger, FOUND_CODE, remark->address, passage);
        return;
    }
    char name[SYMBOL_NAME_SIZE];
    snprintf(name, sizeof name, "%.*s", (int)strcspn(remark->code, " "), remark->code);
    const Symbol *symbol = symbols_find(debugger->symbols, name);
    if (symbol) {
        add_name(debugger, symbol);
    }
}

void index_search(Debugger *debugger, const char *text)
{
    begin(debugger, "Names and comments with ", safe_text(text).text);
    for (size_t i = 0; i < symbols_count(debugger->symbols); i++) {
        if (find_text(symbols_item(debugger->symbols, i)->name, text)) {
            add_name(debugger, symbols_item(debugger->symbols, i));
        }
    }
    const Remark *remark = NULL, *last = NULL;
    for (size_t i = 0; (remark = commentary_item(debugger->commentary, i)); i++, last = remark) {
        const char *texts[] = {remark->heading, remark->description, remark->arguments,
                               last && last->comment == remark->comment ? "" : remark->comment};
        const char *passage = NULL;
        for (size_t j = 0; j < COUNT_OF(texts) && !passage; j++) {
            passage = passage_with(texts[j], text);
        }
        const Symbol *label = symbols_at(debugger->symbols, remark->address);
        const char *name = remark->address == REMARK_NO_ADDRESS ? remark->code
                           : label                              ? label->name
                                                                : "";
        const char *in_name = find_text(name, text);
        if (passage && !(in_name && in_name < name + strcspn(name, " "))) {
            add_remark(debugger, remark, passage);
        }
    }
}

/* ---- What was seen to happen ---- */

typedef struct {
    uint32_t address;
    unsigned reads, writes, jumps;
    bool is_listed;
} Site;

typedef struct {
    Debugger *debugger;
    AddressRange range;
    ARRAY(Site) sites;
} Witness;

static Site *find_site(const Witness *witness, uint32_t address)
{
    Site *sites = witness->sites.items;
    for (size_t i = 0; i < witness->sites.count; i++) {
        if (sites[i].address == address) {
            return &sites[i];
        }
    }
    return NULL;
}

static void note_site(Witness *witness, Site seen)
{
    Site *site = find_site(witness, seen.address);
    if (site) {
        site->reads += seen.reads;
        site->writes += seen.writes;
        site->jumps += seen.jumps;
    } else if (witness->sites.count < INDEX_MAX_FINDINGS) {
        array_push(&witness->sites, seen);
    }
}

static bool note_access(void *context, const ArcAccess *access)
{
    Witness *witness = context;
    if (access->address < witness->range.end &&
        access->address + access->size > witness->range.start) {
        note_site(witness, (Site){debugger_pc(witness->debugger), .reads = !access->is_store,
                                  .writes = access->is_store});
    }
    return false;
}

static bool is_call(uint32_t word)
{
    return bits(word, 27, 24) == 0xB;
}

static bool note_jump(void *context, const ArcJump *jump)
{
    Witness *witness = context;
    uint32_t before = 0;
    if (jump->to == witness->range.start) {
        arc_machine_peek_word(witness->debugger->machine, jump->to - 4, &before);
        if (is_call(jump->instruction) || !is_call(before)) { /* or else it is a return */
            note_site(witness, (Site){jump->from, .jumps = 1});
        }
    }
    return false;
}

/* From the start of the last whole frame, or failing that the latest instructions. */
static void replay_lately(Witness *witness, const ArcWatcher *watcher)
{
    enum { FURTHEST = 16000000 };
    Debugger *debugger = witness->debugger;
    Instant now = instant_of(debugger->machine);
    uint64_t frames = arc_machine_status(debugger->machine).frames;
    history_scan(debugger->history,
                 &(Scan){.starts_at_frame = true,
                         .frame = frames - MIN(frames, 1),
                         .start.instructions = now.instructions - MIN(now.instructions, FURTHEST),
                         .end = now,
                         .watcher = *watcher,
                         .address = witness->range.start,
                         .length = witness->range.end - witness->range.start,
                         .accesses = watcher->access ? ARC_WATCH_LOADS | ARC_WATCH_STORES : 0});
}

/* ---- References ---- */

static void add_reference(Witness *witness, const CodeLine *line, const char *remark)
{
    Site *site = find_site(witness, line->address);
    LOCAL_BUFFER text = {0};
    buffer_printf(&text, "%s%s", line->text, remark);
    if (site) {
        site->is_listed = true;
        const char *const verbs[] = {"read", "written", "taken"};
        const unsigned counts[] = {site->reads, site->writes, site->jumps};
        for (size_t i = 0; i < COUNT_OF(counts); i++) {
            if (counts[i] > 0) {
                buffer_printf(&text, "  (%s %u time%s lately)", verbs[i], counts[i],
                              counts[i] == 1 ? "" : "s");
            }
        }
    }
    add(witness->debugger, FOUND_CODE, line->address, buffer_text(&text));
}

static bool has_word(const char *text, const char *word)
{
    for (size_t length; *text; text += MAX(length, 1)) {
        length = expression_name_length(text);
        if (length == strlen(word) && strncmp(text, word, length) == 0) {
            return true;
        }
    }
    return false;
}

static bool names_any(const CodeLine *line, const Buffer *names)
{
    const char *operands = line->text + strcspn(line->text, " ");
    for (const char *name = NULL; (name = buffer_next_text(names, name));) {
        if (has_word(operands, name)) {
            return true;
        }
    }
    return false;
}

static int compare_entries(const void *left, const void *right)
{
    uint32_t a = ((const IndexEntry *)left)->address, b = ((const IndexEntry *)right)->address;
    return (a > b) - (a < b);
}

/* `entry` is an address that the instruction before may fall into, or 0. */
static void list_references(Witness *witness, const Buffer *names, uint32_t entry)
{
    Debugger *debugger = witness->debugger;
    AddressRange image = debugger->symbols->image;
    for (uint32_t address = image.start & ~3U; address < image.end; address += 4) {
        CodeLine line = debugger_code_line(debugger, address);
        if ((line.code.has_target && range_contains(witness->range, line.code.target)) ||
            names_any(&line, names)) {
            add_reference(witness, &line, "");
        } else if (address + 4 == entry && line.is_memory && !line.is_data &&
                   code_goes_on(line.word)) {
            add_reference(witness, &line, "  (falls into it)");
        }
    }
    const Site *sites = witness->sites.items;
    for (size_t i = 0; i < witness->sites.count; i++) {
        if (!sites[i].is_listed) {
            CodeLine line = debugger_code_line(debugger, sites[i].address);
            add_reference(witness, &line, "");
        }
    }
    array_free(&witness->sites);
    Index *index = &debugger->index;
    if (entry_count(index) > 0) {
        array_sort(&index->entries, compare_entries);
    }
}

void index_callers(Debugger *debugger, uint32_t address)
{
    const Symbol *label = symbols_at(debugger->symbols, address);
    SymbolText name = name_of(debugger, address);
    begin(debugger, "What leads to ", label ? label->name : name.text);
    Witness witness = {debugger, {address, address + 1}, {0}};
    replay_lately(&witness, &(ArcWatcher){"callers", &witness, .jump = note_jump});
    list_references(&witness, &(Buffer){0}, address);
}

void index_touches(Debugger *debugger, uint32_t address, uint32_t length)
{
    enum { MAX_NAMES_SIZE = 4096 };
    begin(debugger, "What touches ", name_of(debugger, address).text);
    Witness witness = {debugger, {address, address + length}, {0}};
    replay_lately(&witness, &(ArcWatcher){"touches", &witness, .access = note_access});
    LOCAL_BUFFER names = {0};
    for (size_t i = 0; i < symbols_count(debugger->symbols) && names.size < MAX_NAMES_SIZE; i++) {
        const Symbol *symbol = symbols_item(debugger->symbols, i);
        if (symbol->kind != SYMBOL_CONSTANT && range_contains(witness.range, symbol->value)) {
            buffer_append(&names, symbol->name, strlen(symbol->name) + 1);
        }
    }
    list_references(&witness, &names, 0);
}

void index_uses(Debugger *debugger, const Symbol *constant)
{
    begin(debugger, "What uses ", constant->name);
    LOCAL_BUFFER names = {0};
    buffer_append(&names, constant->name, strlen(constant->name) + 1);
    list_references(&(Witness){.debugger = debugger}, &names, 0);
}
