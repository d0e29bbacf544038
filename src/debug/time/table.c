/* The command that gives expressions at every frame, or at every visit to an address, as CSV. */
#include <inttypes.h>

#include "debug/engine/engine.h"
#include "debug/engine/watch_list.h"
#include "debug/time/job.h"

enum { MAX_COLUMNS = 32, MAX_ROWS = 1000000 };

typedef struct {
    bool is_at_address, has_condition;
    uint32_t address;
    Expression columns[MAX_COLUMNS], condition;
    unsigned column_count;
    char header[5000];
} Table;

typedef struct {
    const Table *table;
    ArcMachine *copy;
    Buffer rows;
    size_t row_count;
} TablePiece;

static void add_row(void *context, uint32_t address)
{
    (void)address;
    TablePiece *piece = context;
    const Table *table = piece->table;
    uint32_t value = 0;
    if ((table->has_condition &&
         !(expression_evaluate(&table->condition, piece->copy, &value, NULL) && value)) ||
        ++piece->row_count > MAX_ROWS) {
        return;
    }
    buffer_printf(&piece->rows, "%" PRIu64, arc_machine_status(piece->copy).frames);
    for (unsigned i = 0; i < table->column_count; i++) {
        bool has_value = expression_evaluate(&table->columns[i], piece->copy, &value, NULL);
        buffer_printf(&piece->rows, has_value ? ",%d" : ",", (int)(int32_t)value);
    }
    buffer_append_byte(&piece->rows, '\n');
}

static void begin(void *own, const void *context, ArcMachine *copy)
{
    TablePiece *piece = own;
    *piece = (TablePiece){.table = context, .copy = copy};
    if (piece->table->is_at_address) {
        ArcWatch *watch = arc_watch_begin(arc_machine_cpu(copy),
                                          &(ArcWatcher){"table", piece, .reached = add_row});
        piece->rows.failed = !arc_watch_address(watch, piece->table->address, true);
    }
}

static bool at_stop(void *own, ArcStop stop)
{
    TablePiece *piece = own;
    if (stop == ARC_STOP_FRAME && !piece->table->is_at_address) {
        add_row(piece, 0);
    }
    return piece->row_count <= MAX_ROWS;
}

static void release(void *own)
{
    buffer_free(&((TablePiece *)own)->rows);
}

static bool answer(const Sweep *sweep, const void *context, Buffer *text, ArcError *error)
{
    size_t rows = 0;
    const TablePiece *piece = NULL;
    buffer_printf(text, "%s\n", ((const Table *)context)->header);
    for (size_t i = 0; (piece = sweep_piece(sweep, i)); i++) {
        rows += piece->row_count;
        buffer_append(text, piece->rows.bytes, piece->rows.size);
        text->failed |= piece->rows.failed;
    }
    return rows <= MAX_ROWS ||
           arc_fail(error, "a table has at most %d rows; end it with 'if EXPR' to choose some",
                    MAX_ROWS);
}

static bool read_column(Request *request, Table *table, Buffer *header)
{
    const Symbols *symbols = request->debugger->symbols;
    const char *start = request->rest;
    if (table->column_count == MAX_COLUMNS) {
        return arc_fail(request->error, "a table has at most %d expressions", MAX_COLUMNS);
    }
    Expression *column = &table->columns[table->column_count++];
    if (!expression_parse(column, &request->rest, symbols, request->error)) {
        return false;
    }
    size_t length = (size_t)(request->rest - start);
    csv_add_heading(header, start, length);
    LOCAL_BUFFER text = {0};
    buffer_append(&text, start, length);
    return text.failed
               ? arc_fail(request->error, "not enough memory")
               : watch_list_compile(column, text_trim((char *)text.bytes), symbols, request->error);
}

static bool read_table(Request *request, Table *table)
{
    if (request_take(request, "at")) {
        table->is_at_address = true;
        if (!request_address(request, &table->address) ||
            !breakpoints_check_code(table->address, request->error)) {
            return false;
        }
        request_take(request, ",");
    }
    LOCAL_BUFFER header = {0};
    bool ok = read_column(request, table, &header);
    while (ok && request_take(request, ",")) {
        ok = read_column(request, table, &header);
    }
    snprintf(table->header, sizeof table->header, "frame%s", buffer_text(&header));
    table->has_condition = ok && request_take(request, "if");
    return ok &&
           (!table->has_condition ||
            expression_parse(&table->condition, &request->rest, request->debugger->symbols,
                             request->error)) &&
           request_end(request);
}

bool request_table(Request *request)
{
    LOCAL_BUFFER arguments = {0};
    const char *path = request_redirection(request, &arguments);
    Table *table = calloc(1, sizeof *table);
    bool ok = table ? read_table(request, table) : arc_fail(request->error, "not enough memory");
    if (!ok) {
        free(table);
        return false;
    }
    SweepPlan plan = {history_frames(request->debugger->history).ended_before + 1,
                      SWEEP_TO_END,
                      sizeof(TablePiece),
                      table,
                      begin,
                      at_stop,
                      release};
    return job_start(request, &(JobPlan){"the table", plan, path, answer});
}
