#include "debug/engine/edits.h"

#include "debug/engine/engine.h"

const DebugEdit *debugger_edits(const Debugger *debugger, size_t *count)
{
    *count = debugger->edits.list.size / sizeof(DebugEdit);
    return (const DebugEdit *)debugger->edits.list.bytes;
}

bool debugger_began_at_power_on(const Debugger *debugger)
{
    return debugger->edits.began_at_power_on;
}

static void drop_edits(void *context, bool is_whole)
{
    Debugger *debugger = context;
    Instant newest = history_newest(debugger->history);
    size_t count = 0;
    const DebugEdit *edits = debugger_edits(debugger, &count);
    while (count > 0 && (is_whole || instant_compare(edits[count - 1].instant, newest) > 0)) {
        count--;
    }
    buffer_truncate(&debugger->edits.list, count * sizeof *edits);
    if (is_whole) {
        debugger->edits.began_at_power_on = newest.instructions == 0;
    }
}

void edits_begin(Debugger *debugger)
{
    debugger->edits.follower = (HistoryFollower){.dropped = drop_edits, .context = debugger};
    history_follow(debugger->history, &debugger->edits.follower, true);
    drop_edits(debugger, true);
}

static void add(Debugger *debugger, DebugEdit edit)
{
    edit.instant = instant_of(debugger->machine);
    buffer_append(&debugger->edits.list, &edit, sizeof edit);
}

void edits_note_register(Debugger *debugger, unsigned number, uint32_t value)
{
    add(debugger, (DebugEdit){.is_register = true, .where = number, .value = value});
}

void edits_note_memory(Debugger *debugger, uint32_t address, const uint8_t *bytes, size_t length)
{
    for (uint32_t done = 0, size; done < length; done += size) {
        size = length - done >= 4 ? 4 : 1;
        add(debugger, (DebugEdit){.where = address + done,
                                  .value = size == 4 ? read_le32(bytes + done) : bytes[done],
                                  .size = size});
    }
}
