#include "xcheck/trace/verify.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "base/number.h"
#include "xcheck/compare/report.h"
#include "xcheck/compare/step_text.h"
#include "xcheck/compare/subject.h"
#include "xcheck/trace/trace.h"

typedef struct {
    TextReader reader;
    const ArcImage *image;
    const Symbols *symbols;
    Verdict *verdict;
    ArcError *error;

    SafeText title;
    Regions regions;
    Subject *subject; /* NULL until the case has its memory */
    uint64_t number;  /* of instructions in this case */
    /* The latest steps. The one in hand is at `newest`, and has its predecessors in front. */
    Step recent[4 * LEAD_UP];
    size_t newest;
} Replay;

static bool next_hex(char **cursor, uint32_t *value)
{
    const char *word = text_next_word(cursor);
    return word && number_parse_hex(word, value);
}

static bool next_decimal(char **cursor, uint32_t *value)
{
    const char *word = text_next_word(cursor);
    return word && number_parse_u32(word, value);
}

static bool damaged(const Replay *replay, const char *problem)
{
    return text_fail(&replay->reader, replay->error, "the trace is damaged: %s", problem);
}

/* ---- Checks that come first, so that damage is never taken for a fault in the core ---- */

static bool check_version(Replay *replay, char *line)
{
    uint32_t version = 0;
    if (!line || !text_equal(text_next_word(&line), TRACE_MAGIC) ||
        !next_decimal(&line, &version)) {
        return arc_fail(replay->error,
                        "%s is not a trace: it does not begin with '" TRACE_MAGIC "' and a version",
                        replay->reader.name.text);
    }
    return version == TRACE_VERSION ||
           arc_fail(replay->error, "%s is a trace of version %u, and this program reads version %d",
                    replay->reader.name.text, version, TRACE_VERSION);
}

static uint32_t add_line(uint32_t crc, const char *line)
{
    return trace_crc(trace_crc(crc, line, strlen(line)), "\n", 1);
}

static bool check_whole(Replay *replay)
{
    char *line = text_next_line(&replay->reader);
    uint32_t crc = line ? add_line(0, line) : 0, stated = 0;
    if (!check_version(replay, line)) {
        return false;
    }
    while ((line = text_next_line(&replay->reader)) && !text_starts_with(line, "end ")) {
        crc = add_line(crc, line);
    }
    if (!line) {
        return damaged(replay, "it is cut off before its 'end' line");
    }
    text_next_word(&line);
    if (!next_hex(&line, &stated) || stated != crc || text_next_word(&line)) {
        return damaged(replay, "its lines do not match the checksum at its end");
    }
    return !text_next_line(&replay->reader) || damaged(replay, "there is more after its end");
}

static bool check_image(Replay *replay, char *line)
{
    const ArcImage *image = replay->image;
    uint32_t load = 0, size = 0, crc = 0, our_crc = trace_crc(0, image->bytes, image->size);
    if (!text_equal(text_next_word(&line), "image") || !next_hex(&line, &load) ||
        !next_hex(&line, &size) || !next_hex(&line, &crc)) {
        return damaged(replay, "it does not name its image");
    }

    return (load == image->load && size == image->size && crc == our_crc) ||
           arc_fail(replay->error,
                    "%s is a trace of another image: of %u bytes at 0x%X with CRC-32 %08X, not of "
                    "%zu bytes at 0x%X with CRC-32 %08X",
                    replay->reader.name.text, size, load, crc, image->size, image->load, our_crc);
}

/* ---- Setting a case up ---- */

static bool parse_region(char *word, uint32_t lowest, Region *region)
{
    char *size = strchr(word, ':');
    if (size) {
        *size++ = '\0';
    }
    return size && number_parse_hex(word, &region->address) &&
           number_parse_hex(size, &region->size) &&
           (region->address | region->size) % MEMORY_PAGE == 0 && region->address >= lowest &&
           region->address < MEMORY_SIZE && region->size <= MEMORY_SIZE - region->address;
}

static bool begin_memory(Replay *replay, char *line)
{
    Regions *regions = &replay->regions;
    uint32_t lowest = 0;
    regions->count = 0;
    for (char *word; (word = text_next_word(&line)); regions->count++) {
        Region *region = &regions->items[regions->count];
        if (regions->count == MAX_REGIONS || !parse_region(word, lowest, region)) {
            return damaged(replay, "its memory is not a few ranges of whole pages, in order");
        }
        lowest = region->address + region->size;
    }
    replay->subject = subject_create(regions, replay->error);
    if (!replay->subject) {
        return text_fail(&replay->reader, replay->error, "%s", replay->error->message);
    }
    for (uint32_t i = 0; i < replay->image->size; i++) {
        subject_poke(replay->subject, (Store){replay->image->load + i, replay->image->bytes[i], 1});
    }
    replay->number = replay->newest = 0;
    replay->recent[0] = (Step){0};
    subject_set_registers(replay->subject, &replay->recent[0].after);
    return true;
}

static bool parse_items(Replay *replay, char *line, bool advance, Step *step)
{
    const char *wrong = step_text_parse(line, advance, step);
    return !wrong || text_fail(&replay->reader, replay->error,
                               "the trace is damaged: '%s' is not a register, a store or an ending",
                               safe_text(wrong).text);
}

static bool change_state(Replay *replay, char *line, bool is_poke)
{
    Step *latest = &replay->recent[replay->newest];
    Step change = {.after = latest->after};
    if (!parse_items(replay, line, false, &change)) {
        return false;
    }
    if (change.end != STEP_DONE ||
        (is_poke ? memcmp(&change.after, &latest->after, sizeof change.after) != 0
                 : change.store_count != 0)) {
        return damaged(replay, "'poke' takes only stores, and 'set' only registers");
    }
    for (unsigned i = 0; i < change.store_count; i++) {
        subject_poke(replay->subject, change.stores[i]);
    }
    if (!is_poke) {
        latest->after = change.after;
        subject_set_registers(replay->subject, &change.after);
    }
    return true;
}

/* ---- Running it ---- */

static Step *begin_step(Replay *replay)
{
    if (++replay->newest == COUNT_OF(replay->recent)) {
        memmove(replay->recent, &replay->recent[replay->newest - LEAD_UP - 1],
                (LEAD_UP + 1) * sizeof(Step));
        replay->newest = LEAD_UP + 1;
    }
    replay->number++;
    replay->verdict->instructions++;
    return &replay->recent[replay->newest];
}

static bool differs(Replay *replay, const char *how)
{
    replay->verdict->has_difference = true;
    return text_fail(&replay->reader, replay->error,
                     "the core differs from the trace in case '%s', %s", replay->title.text, how);
}

static bool compare(Replay *replay, const char *expected_name, const Step actual[PATH_COUNT])
{
    const Step *expected = &replay->recent[replay->newest];
    Path wrong = subject_first_wrong(expected, actual);
    if (wrong == PATH_COUNT) {
        return true;
    }
    report_difference(&(Difference){replay->symbols, replay->number, expected, replay->newest - 1,
                                    &actual[wrong], expected_name, subject_path_name(wrong)});
    char how[64];
    snprintf(how, sizeof how, "at instruction %" PRIu64, replay->number);
    return differs(replay, how);
}

static bool replay_instruction(Replay *replay, uint32_t address, char *line)
{
    Step *expected = begin_step(replay);
    *expected = (Step){.address = address, .after = expected[-1].after};
    if (address != next_address(&expected->after)) {
        return damaged(replay, "this is not the address that the lines before lead to");
    }
    if (!parse_items(replay, line, true, expected)) {
        return false;
    }
    Step actual[PATH_COUNT];
    subject_step(replay->subject, actual);
    expected->instruction = actual[PATH_GENERAL].instruction;
    return compare(replay, "the trace", actual);
}

static bool replay_fold(Replay *replay, char *line)
{
    uint32_t count = 0, stated = 0, crc = 0;
    if (!next_decimal(&line, &count) || count == 0 || count > TRACE_LONGEST_FOLD ||
        !next_hex(&line, &stated) || text_next_word(&line)) {
        return damaged(replay, "'fold' takes a count from 1 to 8192 and a checksum");
    }
    bool completed = true;
    for (uint32_t i = 0; i < count; i++) {
        Step actual[PATH_COUNT];
        subject_step(replay->subject, actual);
        *begin_step(replay) = actual[PATH_GENERAL];
        if (!compare(replay, subject_path_name(PATH_GENERAL), actual)) {
            return false;
        }
        crc = trace_fold_crc(crc, &actual[PATH_GENERAL]);
        completed &= actual[PATH_GENERAL].end == STEP_DONE;
    }
    if (completed && crc == stated) {
        return true;
    }
    char how[128];
    snprintf(how, sizeof how,
             "between instructions %" PRIu64 " and %" PRIu64
             "; a trace without --compact says where",
             replay->number - count + 1, replay->number);
    return differs(replay, how);
}

static bool end_case(Replay *replay)
{
    Subject *subject = replay->subject;
    bool agreed = !subject || memory_first_difference(subject_memory(subject, PATH_GENERAL),
                                                      subject_memory(subject, PATH_FAST),
                                                      &replay->regions) == NOWHERE;
    subject_destroy(subject);
    replay->subject = NULL;
    return agreed || differs(replay, "where the fast path makes a store too many");
}

static bool replay_line(Replay *replay, char *line)
{
    const char *word = text_next_word(&line);
    uint32_t address = 0;
    if (text_equal(word, "end") || text_equal(word, "case")) {
        bool agreed = end_case(replay);
        replay->title = safe_text(text_trim(line));
        replay->verdict->cases += text_equal(word, "case");
        return agreed;
    }
    if (!replay->subject) {
        return text_equal(word, "memory") && replay->verdict->cases > 0
                   ? begin_memory(replay, line)
                   : damaged(replay, "a case begins with 'case' and 'memory'");
    }
    if (text_equal(word, "set") || text_equal(word, "poke")) {
        return change_state(replay, line, text_equal(word, "poke"));
    }
    if (text_equal(word, "fold")) {
        return replay_fold(replay, line);
    }
    return number_parse_hex(word, &address)
               ? replay_instruction(replay, address, line)
               : damaged(replay, "this is no kind of line that a trace has");
}

static bool replay_all(Replay *replay)
{
    text_next_line(&replay->reader);
    bool ok = check_image(replay, text_next_line(&replay->reader));
    for (char *line; ok && (line = text_next_line(&replay->reader));) {
        ok = replay_line(replay, line);
    }
    subject_destroy(replay->subject);
    return ok && (replay->verdict->instructions > 0 || damaged(replay, "it has no instructions"));
}

static bool read_through(Replay *replay, const char *name, const Buffer *trace,
                         bool (*pass)(Replay *))
{
    if (!text_open(&replay->reader, name, buffer_text(trace), trace->size, replay->error)) {
        return false;
    }
    bool ok = pass(replay);
    text_close(&replay->reader);
    return ok;
}

bool verify_trace(const char *name, const Buffer *trace, const ArcImage *image,
                  const Symbols *symbols, Verdict *verdict, ArcError *error)
{
    Replay replay = {.image = image, .symbols = symbols, .verdict = verdict, .error = error};
    *verdict = (Verdict){0};
    return read_through(&replay, name, trace, check_whole) &&
           read_through(&replay, name, trace, replay_all);
}
