#include "xcheck/trace/trace_writer.h"

#include <stdlib.h>

#include "base/text.h"
#include "host/file.h"
#include "xcheck/compare/step_text.h"
#include "xcheck/trace/trace.h"

void trace_open(TraceWriter *trace, const ArcImage *image, bool compact)
{
    *trace = (TraceWriter){.compact = compact};
    buffer_printf(&trace->text, TRACE_MAGIC " %d\nimage %X %zX %08X\n", TRACE_VERSION, image->load,
                  image->size, trace_crc(0, image->bytes, image->size));
}

void trace_close(TraceWriter *trace)
{
    buffer_free(&trace->text);
    free(trace->listed);
    trace->listed = NULL;
}

static void flush_pokes(TraceWriter *trace)
{
    if (trace->poke_count > 0) {
        buffer_append_text(&trace->text, "poke");
        step_text_append_stores(&trace->text, trace->pokes, trace->poke_count);
        buffer_append_byte(&trace->text, '\n');
        trace->poke_count = 0;
    }
}

static void flush_fold(TraceWriter *trace)
{
    if (trace->fold_count > 0) {
        buffer_printf(&trace->text, "fold %u %08X\n", trace->fold_count, trace->fold_crc);
        trace->fold_count = trace->fold_crc = 0;
    }
}

static void flush(TraceWriter *trace)
{
    flush_fold(trace);
    flush_pokes(trace);
}

void trace_begin_case(TraceWriter *trace, const char *title, const Regions *regions)
{
    flush(trace);
    buffer_printf(&trace->text, "case %s\nmemory", title);
    for (unsigned i = 0; i < regions->count; i++) {
        buffer_printf(&trace->text, " %X:%X", regions->items[i].address, regions->items[i].size);
    }
    buffer_append_byte(&trace->text, '\n');
    trace->cases++;
    trace->has_registers = false;
    free(trace->listed);
    trace->listed = calloc(MEMORY_SIZE / 32, 1);
    trace->text.failed |= !trace->listed;
}

void trace_poke(TraceWriter *trace, Store store)
{
    flush_fold(trace);
    trace->pokes[trace->poke_count++] = store;
    if (trace->poke_count == COUNT_OF(trace->pokes)) {
        flush_pokes(trace);
    }
}

void trace_set_registers(TraceWriter *trace, const Registers *registers)
{
    flush(trace);
    buffer_append_text(&trace->text, "set");
    step_text_append_registers(&trace->text, trace->has_registers ? &trace->registers : NULL,
                               registers);
    buffer_append_byte(&trace->text, '\n');
    trace->registers = *registers;
    trace->has_registers = true;
}

static bool is_first_visit(TraceWriter *trace, uint32_t address)
{
    uint8_t *byte = &trace->listed[address / 32];
    bool is_first = !bit(*byte, address / 4 % 8);
    *byte |= (uint8_t)(1U << address / 4 % 8);
    return is_first;
}

void trace_step(TraceWriter *trace, const Step *step)
{
    if (trace->text.failed) {
        return;
    }
    flush_pokes(trace);
    if (!trace->compact || step->end != STEP_DONE || is_first_visit(trace, step->address)) {
        flush_fold(trace);
        buffer_printf(&trace->text, "%X", step->address);
        step_text_append(&trace->text, &trace->registers, step);
        buffer_append_byte(&trace->text, '\n');
    } else {
        trace->fold_crc = trace_fold_crc(trace->fold_crc, step);
        if (++trace->fold_count == TRACE_LONGEST_FOLD) {
            flush_fold(trace);
        }
    }
    trace->registers = step->after;
    trace->instructions++;
}

bool trace_has_room(const TraceWriter *trace, ArcError *error)
{
    if (trace->text.size > TEXT_MAX_SIZE) {
        return arc_fail(error, "the trace would be over %u MB; record less%s",
                        TEXT_MAX_SIZE / MEGABYTE, trace->compact ? "" : ", or add --compact");
    }
    return !trace->text.failed || arc_fail(error, "out of memory");
}

bool trace_save(TraceWriter *trace, const char *path, ArcError *error)
{
    flush(trace);
    buffer_printf(&trace->text, "end %08X\n", trace_crc(0, trace->text.bytes, trace->text.size));
    return trace_has_room(trace, error) &&
           file_write(path, trace->text.bytes, trace->text.size, error);
}
