/* The command that shows where the time went, in one frame or in many. */
#include <inttypes.h>

#include "base/number.h"
#include "debug/engine/engine.h"
#include "debug/time/job.h"

enum { MAX_ROUTINES = 16 };

typedef struct {
    const Symbols *symbols;
    uint64_t first, last;
    uint32_t routines[MAX_ROUTINES]; /* if there are any, each frame has a row of CSV */
    unsigned routine_count;
} Range;

typedef struct {
    const Range *range;
    ArcMachine *copy;
    Profiler *profiler;
    FrameProfile profile;
    uint64_t ticks, routine_ticks[MAX_ROUTINES]; /* up to the frame before */
    Buffer rows;
} ProfilePiece;

static void write_rows(Buffer *text, const FrameProfile *profile)
{
    static const char bar[] = "####################";
    /* Many frames need wider columns. */
    int more = MAX(0, snprintf(NULL, 0, "%" PRIu64, profile->ticks) - 9);
    buffer_printf(text, "%" PRIu64 " ticks, %" PRIu64 " instructions\n", profile->ticks,
                  profile->instructions);
    buffer_printf(text, "%-32s %*s %*s %*s %6s\n", "Routine", 7 + more, "Calls", 9 + more,
                  "Own ticks", 9 + more, "All ticks", "Own");
    for (unsigned i = 0; i < profile->row_count; i++) {
        const ProfilerRow *row = &profile->rows[i];
        double share = (double)row->own_ticks / (double)MAX(profile->ticks, 1);
        int length = (int)(share * (sizeof bar - 1) + 0.5);
        buffer_printf(text, "%-32s %*" PRIu64 " %*" PRIu64 " %*" PRIu64 " %5.1f%%%s%.*s\n",
                      row->name.text, 7 + more, row->calls, 9 + more, row->own_ticks, 9 + more,
                      row->all_ticks, 100 * share, length ? " " : "", length, bar);
    }
}

/* ---- Many frames ---- */

static void begin(void *own, const void *context, ArcMachine *copy)
{
    ProfilePiece *piece = own;
    piece->range = context;
    piece->copy = copy;
    piece->profiler = profiler_begin(copy, piece->range->symbols, &piece->profile);
}

static void add_row(ProfilePiece *piece)
{
    const FrameProfile *profile = &piece->profile;
    uint64_t ticks = profile->ticks - piece->ticks;
    piece->ticks = profile->ticks;
    buffer_printf(&piece->rows, "%" PRIu64 ",%" PRIu64, arc_machine_status(piece->copy).frames,
                  ticks);
    for (unsigned i = 0; i < piece->range->routine_count; i++) {
        const ProfilerRow *row = profiler_row(profile, piece->range->routines[i]);
        uint64_t spent = (row ? row->all_ticks : 0) - piece->routine_ticks[i];
        uint64_t tenths = (1000 * spent + ticks / 2) / MAX(ticks, 1);
        piece->routine_ticks[i] += spent;
        buffer_printf(&piece->rows, ",%" PRIu64 ",%" PRIu64 ".%" PRIu64, spent, tenths / 10,
                      tenths % 10);
    }
    buffer_append_byte(&piece->rows, '\n');
}

static bool at_stop(void *own, ArcStop stop)
{
    ProfilePiece *piece = own;
    (void)stop;
    if (piece->profiler) {
        profiler_end_frame(piece->profiler);
    }
    if (piece->range->routine_count > 0) {
        add_row(piece);
    }
    return piece->profiler != NULL;
}

static void release(void *own)
{
    ProfilePiece *piece = own;
    profiler_end(piece->profiler);
    buffer_free(&piece->rows);
}

static bool answer(const Sweep *sweep, const void *context, Buffer *text, ArcError *error)
{
    const Range *range = context;
    if (range->routine_count > 0) {
        buffer_append_text(text, "frame,ticks");
        for (unsigned i = 0; i < range->routine_count; i++) {
            SymbolText name = symbols_describe(range->symbols, range->routines[i]);
            if (!*name.text) {
                snprintf(name.text, sizeof name.text, "0x%X", (unsigned)range->routines[i]);
            }
            buffer_printf(text, ",%s,%s %%", name.text, name.text);
        }
        buffer_append_byte(text, '\n');
    }
    ProfilePiece *whole = sweep_piece(sweep, 0), *piece = NULL;
    for (size_t i = 0; (piece = sweep_piece(sweep, i)); i++) {
        if (!piece->profiler || piece->rows.failed) {
            return arc_fail(error, "not enough memory");
        }
        buffer_append(text, piece->rows.bytes, piece->rows.size);
        if (i > 0) {
            profiler_add(&whole->profile, &piece->profile);
        }
    }
    if (range->routine_count == 0) {
        profiler_sort(&whole->profile);
        buffer_printf(text, "Frames %" PRIu64 " to %" PRIu64 ": ", range->first, range->last);
        write_rows(text, &whole->profile);
    }
    return true;
}

/* ---- The command ---- */

/* Two plain numbers in rising order, which as a subtraction would be no frame. */
static bool take_plain_range(Request *request, Range *range)
{
    const char *dash = number_scan(request->rest, &range->first);
    dash = dash ? dash + strspn(dash, " \t") : "";
    const char *end =
        *dash == '-' ? number_scan(dash + 1 + strspn(dash + 1, " \t"), &range->last) : NULL;
    if (!end || range->first > range->last) {
        return false;
    }
    request->rest = end + strspn(end, " \t");
    return true;
}

static bool read_frame(Request *request, uint64_t *frame)
{
    uint32_t value = 0;
    bool ok = request_value(request, &value);
    *frame = value;
    return ok && (value <= INT32_MAX ||
                  arc_fail(request->error, "there is no frame %d", (int)(int32_t)value));
}

static bool read_range(Request *request, Range *range, bool *is_single)
{
    HistoryFrames frames = history_frames(request->debugger->history);
    Request ahead = *request;
    if (request_take(request, "all") || request_take(&ahead, "of")) {
        range->first = frames.first_whole;
        range->last = frames.last;
        return range->first <= range->last ||
               arc_fail(request->error, "the history holds no whole frame");
    }
    if (take_plain_range(request, range)) {
        return true;
    }
    range->first = 0;
    if (!request_is_done(request) && !read_frame(request, &range->first)) {
        return false;
    }
    range->last = range->first;
    *is_single = request_is_done(request);
    return !(request_take(request, "to") || request_take(request, ",")) ||
           read_frame(request, &range->last);
}

static bool read_routines(Request *request, Range *range)
{
    for (bool more = request_take(request, "of"); more; more = request_take(request, ",")) {
        uint32_t address = 0;
        if (range->routine_count == MAX_ROUTINES) {
            return arc_fail(request->error, "at most %d routines can be listed", MAX_ROUTINES);
        }
        if (!request_address(request, &address) ||
            !breakpoints_check_code(address, request->error)) {
            return false;
        }
        const Symbol *routine = symbols_routine(range->symbols, address);
        range->routines[range->routine_count++] = routine ? routine->value : address;
    }
    return request_end(request);
}

static bool check_range(Request *request, Range *range)
{
    HistoryFrames frames = history_frames(request->debugger->history);
    range->first = MAX(range->first, 1);
    if (range->first > range->last) {
        return arc_fail(request->error, "the range must run from an earlier frame to a later");
    }
    if (range->last > frames.last) {
        return arc_fail(request->error,
                        "frame %" PRIu64 " has not ended yet; 'goto-frame %" PRIu64 "' runs to it",
                        range->last, range->last);
    }
    return range->first >= frames.first_whole ||
           arc_fail(request->error,
                    "the start of frame %" PRIu64 " is not in the history, whose first whole frame "
                    "is %" PRIu64,
                    range->first, frames.first_whole);
}

static bool profile_one(Request *request, uint64_t frame)
{
    Debugger *debugger = request->debugger;
    const FrameProfile *profile = profiler_measure(debugger, frame, request->error);
    if (profile && profile->frame) {
        debugger_print(debugger, "Frame %" PRIu64 ": ", profile->frame);
    }
    if (profile) {
        write_rows(&debugger->output, profile);
    }
    return profile != NULL;
}

bool request_profile(Request *request)
{
    LOCAL_BUFFER arguments = {0};
    const char *path = request_redirection(request, &arguments);
    Range range = {.symbols = request->debugger->symbols};
    bool is_single = false;
    bool ok = read_range(request, &range, &is_single) && read_routines(request, &range);
    if (ok && path && range.routine_count == 0) {
        return arc_fail(request->error, "only a profile 'of' some routines can go to a file");
    }
    if (!ok || is_single) {
        return ok && profile_one(request, range.first);
    }
    if (!check_range(request, &range)) {
        return false;
    }
    SweepPlan plan = {
        range.first, range.last, sizeof(ProfilePiece), buffer_copy(&range, sizeof range), begin,
        at_stop,     release};
    return plan.context ? job_start(request, &(JobPlan){"the profile", plan, path, answer})
                        : arc_fail(request->error, "not enough memory");
}
