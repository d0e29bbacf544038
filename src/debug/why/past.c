#include "debug/why/past.h"

#include "cpu/core.h"

enum {
    PASSAGE_LENGTH = 8192,
    PASSAGES = 16,
    LOGS = 12,
    LOG_LEAD = 1 << 18, /* a log runs on by this much, since the next question may be a bit later */
    STEP_EFFORT = 40,   /* stopping after each instruction is about this much slower */
    PROBE_EFFORT = 40000,
    PROBES = 256,
};

typedef struct {
    Executed *steps;
    uint64_t base;       /* the number that steps[0] has, or would have */
    uint64_t first, end; /* those that were recorded */
    uint64_t used;
} Passage;

/* The stores to one page, by the instructions from `first` up to `end`. */
typedef struct {
    uint32_t page;
    uint64_t first, end;
    uint64_t first_frame;
    ARRAY(Store) stores;
} StoreLog;

struct Past {
    History *history;
    ArcMachine *machine;
    AddressRange image;
    uint64_t end, frames; /* the present: its instruction, and how many frames have ended */
    uint64_t effort, uses;
    bool has_failed;
    Passage passages[PASSAGES], *latest;
    StoreLog logs[LOGS];
    unsigned next_log;
    Buffer loaded; /* the image */
    bool has_loaded;
};

Past *past_create(Debugger *debugger)
{
    Past *past = calloc(1, sizeof *past);
    if (past) {
        past->history = debugger_history(debugger);
        past->machine = debugger_machine(debugger);
        past->image = debugger_symbols(debugger)->image;
        past->end = instant_next_instruction(instant_of(past->machine));
        past->frames = arc_machine_status(past->machine).frames;
        past->latest = past->passages;
    }
    return past;
}

void past_destroy(Past *past)
{
    if (!past) {
        return;
    }
    for (size_t i = 0; i < PASSAGES; i++) {
        free(past->passages[i].steps);
    }
    for (size_t i = 0; i < LOGS; i++) {
        array_free(&past->logs[i].stores);
    }
    buffer_free(&past->loaded);
    free(past);
}

uint64_t past_effort(const Past *past)
{
    return past->effort;
}

bool past_has_failed(const Past *past)
{
    return past->has_failed;
}

/* The latest snapshot from before this instruction began, or else the oldest. */
static Instant snapshot_before(const Past *past, uint64_t number)
{
    return history_checkpoint_before(past->history, (Instant){number, .in_call = true});
}

/* ---- Instructions ---- */

typedef struct {
    ArcMachine *machine;
    Passage *passage;
    Executed *pending;
    ArcTime since;
    const ArcStampedInput *event, *events_end;
} Recorder;

static void finish_step(Recorder *recorder, ArcTime now)
{
    const CpuState *cpu = cpu_state(arc_machine_cpu(recorder->machine));
    Executed *step = recorder->pending;
    step->next = cpu->pc | cpu->psr;
    for (unsigned i = 0; i < 15; i++) {
        step->changed |= (uint16_t)((step->r[i] != cpu->r[i]) << i);
    }
    for (; recorder->event != recorder->events_end && recorder->event->stamp <= now;
         recorder->event++) {
        const ArcInput *input = &recorder->event->input;
        if (input->kind == ARC_INPUT_SET_REGISTER && recorder->event->stamp > recorder->since) {
            step->set |= (uint16_t)(1U << input->code % 16U);
        }
    }
    recorder->pending = NULL;
    recorder->passage->end++;
}

/* By the processor's own note of the mapping, since asking MEMC is slow. */
static uint32_t next_word(ArcCpu *cpu)
{
    const CpuState *state = cpu_state(cpu);
    const uint8_t *page = cpu_page(cpu, state->pc, is_privileged(cpu))->memory;
    return state->pipeline_is_stale ? state->pipeline[0].word
           : page                   ? read_le32(page + state->pc % ARC_PAGE_SIZE)
                                    : UINT32_MAX;
}

static void begin_step(Recorder *recorder, const ArcStatus *status)
{
    const CpuState *cpu = cpu_state(arc_machine_cpu(recorder->machine));
    Passage *passage = recorder->passage;
    if (passage->first == passage->end) {
        passage->first = passage->end = status->instructions + 1;
    }
    Executed *step = recorder->pending = &passage->steps[passage->end - passage->base];
    *step = (Executed){.word = next_word(arc_machine_cpu(recorder->machine)),
                       .frame = (uint32_t)status->frames};
    memcpy(step->r, cpu->r, sizeof step->r);
    step->r[15] = cpu->pc | cpu->psr;
    recorder->since = status->time;
}

static bool record(Scan *scan, ArcStop stop)
{
    (void)stop;
    Recorder *recorder = scan->context;
    const Passage *passage = recorder->passage;
    ArcStatus status = arc_machine_status(recorder->machine);
    if (status.in_call) {
        return true;
    }
    if (recorder->pending && status.instructions == passage->end) {
        finish_step(recorder, status.time);
    }
    uint64_t next = status.instructions + 1;
    if (next >= passage->base && next < passage->base + PASSAGE_LENGTH) {
        begin_step(recorder, &status);
    }
    return true;
}

static bool fill_passage(Past *past, Passage *passage, uint64_t base)
{
    Executed *steps = passage->steps ? passage->steps : malloc(PASSAGE_LENGTH * sizeof *steps);
    *passage = (Passage){.steps = steps, .base = base};
    if (!steps) {
        past->has_failed = true;
        return false;
    }
    size_t count = 0;
    Recorder recorder = {past->machine, passage,
                         .event = arc_input_events(past->machine, ARC_AT_TIME, &count)};
    recorder.events_end = count ? recorder.event + count : recorder.event;
    /* It starts one early, since a seek may stop short of an interrupt that is due. */
    Instant start = {.instructions = base - MIN(base, 2)};
    past->effort +=
        base - MIN(base, snapshot_before(past, base).instructions) + STEP_EFFORT * PASSAGE_LENGTH;
    history_scan(past->history,
                 &(Scan){.start = start,
                         .end.instructions = MIN(base + PASSAGE_LENGTH, past->end) - 1,
                         .is_stepwise = true,
                         .stays = true,
                         .at_stop = record,
                         .context = &recorder});
    return true;
}

static Passage *find_passage(Past *past, uint64_t base)
{
    Passage *stalest = past->passages;
    for (Passage *passage = past->passages; passage < past->passages + PASSAGES; passage++) {
        if (passage->steps && passage->base == base) {
            return passage;
        }
        stalest = passage->used < stalest->used ? passage : stalest;
    }
    return fill_passage(past, stalest, base) ? stalest : NULL;
}

const Executed *past_executed(Past *past, uint64_t number)
{
    Passage *passage = past->latest;
    if (number < passage->first || number >= passage->end) {
        passage = number < past->end && number > history_oldest(past->history).instructions
                      ? find_passage(past, number - number % PASSAGE_LENGTH)
                      : NULL;
        if (!passage || number < passage->first || number >= passage->end) {
            return NULL;
        }
        passage->used = ++past->uses;
        past->latest = passage;
    }
    return &passage->steps[number - passage->base];
}

/* ---- Stores ---- */

typedef struct {
    ArcMachine *machine;
    StoreLog *log;
} Logger;

static bool log_store(void *context, const ArcAccess *access)
{
    Logger *logger = context;
    ArcStatus status = arc_machine_status(logger->machine);
    array_push(&logger->log->stores,
               (Store){status.instructions + !status.in_call, (uint32_t)status.frames, *access});
    return false;
}

/* NULL if that instruction is older than the history. */
static const StoreLog *log_holding(Past *past, uint32_t page, uint64_t number)
{
    for (const StoreLog *log = past->logs; log < past->logs + LOGS; log++) {
        if (log->page == page && number >= log->first && number < log->end) {
            return log;
        }
    }
    Instant start = snapshot_before(past, number);
    if (start.instructions >= number) {
        return NULL;
    }
    StoreLog *log = &past->logs[past->next_log++ % LOGS];
    history_seek(past->history, start);
    log->page = page;
    log->first = start.instructions + 1;
    log->end = MIN(number + LOG_LEAD, past->end);
    log->first_frame = arc_machine_status(past->machine).frames;
    log->stores.count = 0;
    Logger logger = {past->machine, log};
    history_scan(past->history, &(Scan){.start = start,
                                        .end.instructions = log->end - 1,
                                        .stays = true,
                                        .watcher = {"why", &logger, .access = log_store},
                                        .address = page * ARC_PAGE_SIZE,
                                        .length = ARC_PAGE_SIZE,
                                        .accesses = ARC_WATCH_STORES});
    past->effort += 2 * (log->end - log->first) + PROBE_EFFORT;
    past->has_failed |= log->stores.failed;
    return log;
}

static size_t count_before(const StoreLog *log, uint64_t number)
{
    size_t low = 0;
    for (size_t high = log->stores.count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (log->stores.items[middle].number < number) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

StoreResult past_last_store(Past *past, StoreSearch *search, Store *store)
{
    for (const StoreLog *log;
         (log = log_holding(past, search->address / ARC_PAGE_SIZE, search->before - 1));) {
        for (size_t i = count_before(log, search->before); i-- > 0;) {
            *store = log->stores.items[i];
            if (store->number >= log->first &&
                store->access.address < search->address + search->size &&
                store->access.address + store->access.size > search->address) {
                return STORE_FOUND;
            }
        }
        search->before = log->first;
        if (log->first_frame < search->frame || log->first < search->floor) {
            return STORE_FURTHER_BACK;
        }
    }
    return STORE_NEVER;
}

/* ---- Snapshots ---- */

static bool held(Past *past, Instant snapshot, const StoreSearch *search, uint32_t value)
{
    uint8_t bytes[4] = {0};
    history_seek(past->history, snapshot);
    past->effort += PROBE_EFFORT;
    return arc_machine_peek(past->machine, search->address, bytes, search->size) &&
           read_le32(bytes) == value;
}

bool past_skip_unchanged(Past *past, StoreSearch *search, uint32_t value)
{
    uint64_t oldest = history_oldest(past->history).instructions;
    uint64_t stride = (search->before - MIN(search->before, oldest)) / PROBES;
    for (;;) {
        Instant snapshot = snapshot_before(past, search->before - 1 - stride);
        if (held(past, snapshot, search, value)) {
            search->before = snapshot.instructions + 1;
            if (snapshot.instructions == oldest) {
                return false;
            }
            stride = MIN(stride, snapshot.instructions);
        } else if (stride > 0) {
            stride = 0;
        } else {
            return true;
        }
    }
}

bool past_is_as_loaded(Past *past, uint32_t address, uint32_t size, uint32_t value)
{
    if (!range_contains(past->image, address) || size > past->image.end - address) {
        return false;
    }
    if (!past->has_loaded) {
        /* By the end of its first frame, a program has been loaded and has unpacked itself. */
        history_seek_frame(past->history, MIN(past->frames, 1));
        if (past->frames == 0) {
            history_seek(past->history, history_oldest(past->history));
        }
        uint32_t length = past->image.end - past->image.start;
        void *bytes = buffer_extend(&past->loaded, length);
        if (bytes && !arc_machine_peek(past->machine, past->image.start, bytes, length)) {
            buffer_free(&past->loaded);
        }
        past->has_loaded = true;
    }
    uint8_t bytes[4];
    write_le32(bytes, value);
    return past->loaded.size > 0 &&
           memcmp(past->loaded.bytes + (address - past->image.start), bytes, size) == 0;
}
