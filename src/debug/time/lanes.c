#include "debug/time/lanes.h"

#include "debug/engine/engine.h"
#include "debug/time/shares.h"
#include "debug/time/sweep.h"

/* Each sweep copies the machine, so in play it waits for this many new frames. */
enum { FRAMES_WORTH_A_SWEEP = 12 };

typedef struct {
    Expression values[LANES_MAX_VALUES], conditions[LANES_MAX_MARKS];
    bool has_value[LANES_MAX_VALUES];
    Breakpoint points[LANES_MAX_MARKS];
    size_t mark_count;
    bool has_shares;
} Question;

struct Lanes {
    Debugger *debugger;
    HistoryFollower follower;
    Buffer asked; /* the request, as text */
    unsigned names_serial;
    Question question;

    /* From frame `first`. Those up to `known` are complete; the sweep fills in the rest, and one
     * that it has not reached has no end. */
    ARRAY(LaneFrame) frames;
    uint64_t first, known;
    Sweep *sweep;
};

/* ---- On any thread. Each writes only its own frames. ---- */

typedef struct {
    const Lanes *lanes;
    ArcMachine *copy;
    LaneFrame frame;
    Shares *shares;
    BreakEntry marks[LANES_MAX_MARKS];
    BreakTable watchpoints; /* those of the marks that are */
} LanePiece;

static void mark_if_due(LanePiece *piece, size_t mark, uint64_t instruction)
{
    const Expression *condition = &piece->lanes->question.conditions[mark];
    uint32_t holds = 0;
    if (!piece->frame.marks[mark] && expression_evaluate(condition, piece->copy, &holds, NULL) &&
        holds) {
        piece->frame.marks[mark] = instruction;
        piece->marks[mark].point.enabled = false; /* a frame has one mark at most */
    }
}

static void note_visit(void *context, uint32_t address)
{
    LanePiece *piece = context;
    for (size_t i = 0; i < piece->lanes->question.mark_count; i++) {
        const Breakpoint *point = &piece->marks[i].point;
        if (point->kind == BREAK_EXECUTE && point->address == address) {
            mark_if_due(piece, i, instant_next_instruction(instant_of(piece->copy)));
        }
    }
}

/* As in a search backwards, the condition is of after the access, and the place is before it. */
static void note_accesses(LanePiece *piece)
{
    for (size_t i = 0; i < piece->lanes->question.mark_count; i++) {
        if (piece->marks[i].is_triggered) {
            mark_if_due(piece, i, instant_of(piece->copy).instructions);
        }
        piece->marks[i].is_triggered = false;
    }
    piece->watchpoints.is_triggered = false;
}

static void begin(void *own, const void *context, ArcMachine *copy)
{
    LanePiece *piece = own;
    const Lanes *lanes = piece->lanes = context;
    piece->copy = copy;
    ArcWatch *watch = arc_watch_begin(arc_machine_cpu(copy),
                                      &(ArcWatcher){"lanes", piece, .reached = note_visit});
    for (size_t i = 0; i < lanes->question.mark_count; i++) {
        BreakEntry *mark = &piece->marks[i];
        mark->point = lanes->question.points[i];
        if (mark->point.kind == BREAK_EXECUTE) {
            arc_watch_address(watch, mark->point.address, true);
        } else {
            mark->shadow = mark->point.kind == BREAK_CHANGE ? calloc(1, mark->point.length) : NULL;
            piece->watchpoints.entries[piece->watchpoints.count++] = mark;
        }
    }
    breakpoints_watch(&piece->watchpoints, copy);
    if (lanes->question.has_shares) {
        piece->shares = shares_begin(copy, lanes->debugger->symbols);
    }
}

static bool at_stop(void *own, ArcStop stop)
{
    LanePiece *piece = own;
    const Lanes *lanes = piece->lanes;
    note_accesses(piece);
    if (stop != ARC_STOP_FRAME) {
        return true;
    }
    ArcStatus status = arc_machine_status(piece->copy);
    LaneFrame *frame = &piece->frame;
    frame->end = status.frame_end;
    frame->ticks = (uint32_t)MIN(status.frame_end / ARC_TICK - status.previous_frame_end / ARC_TICK,
                                 UINT32_MAX);
    for (size_t i = 0; i < LANES_MAX_VALUES; i++) {
        frame->has_value[i] =
            lanes->question.has_value[i] &&
            expression_evaluate(&lanes->question.values[i], piece->copy, &frame->values[i], NULL);
    }
    if (piece->shares) {
        shares_end_frame(piece->shares, frame->shares);
    }
    if (status.frames > lanes->known && status.frames - lanes->first < lanes->frames.count) {
        lanes->frames.items[status.frames - lanes->first] = *frame;
    }
    *frame = (LaneFrame){0};
    for (size_t i = 0; i < lanes->question.mark_count; i++) {
        piece->marks[i].point.enabled = true;
    }
    breakpoints_read_memory(&piece->watchpoints, piece->copy);
    return true;
}

static void release(void *own)
{
    LanePiece *piece = own;
    shares_end(piece->shares);
    for (size_t i = 0; i < LANES_MAX_MARKS; i++) {
        free(piece->marks[i].shadow);
    }
}

/* ---- What is known ---- */

static void keep_until(Lanes *lanes, uint64_t frame)
{
    sweep_destroy(lanes->sweep);
    lanes->sweep = NULL;
    lanes->known = MIN(lanes->known, frame);
    lanes->frames.count =
        lanes->known >= lanes->first ? (size_t)(lanes->known + 1 - lanes->first) : 0;
}

/* A change at a frame's very end alters what that frame ends with. */
static void note_drop(void *context, bool is_whole)
{
    Lanes *lanes = context;
    uint64_t frames = arc_machine_status(lanes->debugger->machine).frames;
    keep_until(lanes, is_whole ? 0 : frames - MIN(frames, 1));
}

Lanes *lanes_create(Debugger *debugger)
{
    Lanes *lanes = calloc(1, sizeof *lanes);
    if (lanes) {
        lanes->debugger = debugger;
        lanes->first = 1;
        lanes->follower = (HistoryFollower){.dropped = note_drop, .context = lanes};
        history_follow(debugger->history, &lanes->follower, true);
    }
    return lanes;
}

void lanes_destroy(Lanes *lanes)
{
    if (lanes) {
        history_follow(lanes->debugger->history, &lanes->follower, false);
        sweep_destroy(lanes->sweep);
        array_free(&lanes->frames);
        buffer_free(&lanes->asked);
        free(lanes);
    }
}

static const char *condition_of(const LaneMark *mark)
{
    return mark->condition && *mark->condition ? mark->condition : "1";
}

static void compile(Question *question, const LaneRequest *request, const Symbols *symbols)
{
    memset(question, 0, sizeof *question);
    for (size_t i = 0; i < request->value_count; i++) {
        question->has_value[i] =
            expression_compile(&question->values[i], request->values[i], symbols, NULL);
    }
    for (size_t i = 0; i < request->mark_count; i++) {
        const LaneMark *mark = &request->marks[i];
        question->points[i] = (Breakpoint){
            .kind = mark->kind, .address = mark->address, .length = mark->length, .enabled = true};
        if (!expression_compile(&question->conditions[i], condition_of(mark), symbols, NULL)) {
            expression_compile(&question->conditions[i], "0", symbols, NULL);
        }
    }
    question->mark_count = request->mark_count;
    question->has_shares = request->has_shares;
}

void lanes_ask(Lanes *lanes, const LaneRequest *request)
{
    Buffer asked = {0};
    buffer_printf(&asked, "%u %d\n", lanes->debugger->names_serial, request->has_shares);
    for (size_t i = 0; i < request->value_count; i++) {
        buffer_printf(&asked, "%s\n", request->values[i]);
    }
    for (size_t i = 0; i < request->mark_count; i++) {
        const LaneMark *mark = &request->marks[i];
        buffer_printf(&asked, "@%X %d %X %s\n", (unsigned)mark->address, (int)mark->kind,
                      (unsigned)mark->length, condition_of(mark));
    }
    if (strcmp(buffer_text(&asked), buffer_text(&lanes->asked)) != 0) {
        keep_until(lanes, 0);
        compile(&lanes->question, request, lanes->debugger->symbols);
        lanes->names_serial = lanes->debugger->names_serial;
    }
    buffer_free(&lanes->asked);
    lanes->asked = asked;
}

bool lanes_range(const Lanes *lanes, uint64_t *first, uint64_t *last)
{
    HistoryFrames frames = history_frames(lanes->debugger->history);
    *first = frames.first_whole;
    *last = frames.last;
    return *first <= *last;
}

static void forget_before(Lanes *lanes, uint64_t first)
{
    size_t gone = first >= lanes->first ? (size_t)MIN(first - lanes->first, lanes->frames.count)
                                        : lanes->frames.count;
    lanes->frames.count -= gone;
    if (lanes->frames.count > 0) {
        memmove(lanes->frames.items, lanes->frames.items + gone,
                lanes->frames.count * sizeof(LaneFrame));
    }
    lanes->first = first;
    lanes->known = first - 1 + lanes->frames.count;
}

static void start_sweep(Lanes *lanes)
{
    uint64_t first = 0, last = 0;
    uint64_t worth = debugger_is_running(lanes->debugger) ? FRAMES_WORTH_A_SWEEP : 1;
    if (!lanes_range(lanes, &first, &last) || last < lanes->known + worth) {
        return;
    }
    forget_before(lanes, first);
    if (last > lanes->known && array_extend(&lanes->frames, (size_t)(last - lanes->known))) {
        SweepPlan plan = {lanes->known + 1, last,   sizeof(LanePiece), lanes, begin,
                          at_stop,          release};
        lanes->sweep = sweep_start(lanes->debugger->history, &plan);
    }
    if (!lanes->sweep) {
        keep_until(lanes, lanes->known);
    }
}

bool lanes_advance(Lanes *lanes, double seconds)
{
    if (lanes->asked.size == 0 || lanes->names_serial != lanes->debugger->names_serial) {
        keep_until(lanes, 0);
        return false;
    }
    if (!lanes->sweep) {
        start_sweep(lanes);
    }
    if (lanes->sweep && !sweep_advance(lanes->sweep, seconds)) {
        lanes->known = lanes->first - 1 + lanes->frames.count;
        keep_until(lanes, lanes->known);
        start_sweep(lanes);
    }
    return lanes->sweep != NULL;
}

double lanes_progress(const Lanes *lanes)
{
    if (!lanes->sweep) {
        return 1;
    }
    double known = (double)(lanes->known + 1 - lanes->first), all = (double)lanes->frames.count;
    return (known + (all - known) * sweep_progress(lanes->sweep)) / all;
}

const LaneFrame *lanes_frame(const Lanes *lanes, uint64_t frame)
{
    const LaneFrame *found =
        frame >= lanes->first ? array_at(&lanes->frames, frame - lanes->first) : NULL;
    return found && found->end ? found : NULL;
}
