#include "debug/gdb/gdb.h"

#include <stdlib.h>
#include <string.h>

#include "base/bits.h"
#include "base/number.h"
#include "debug/engine/engine.h"

enum { PACKET_SIZE = 0x4000, CPSR = 16, REGISTER_COUNT = 17, INTERRUPT = 0x03 };

/* The CPSR has the interrupt masks this much lower than R15 does. */
enum { MASK_SHIFT = 20 };

/* GDB's own numbers, which are not the host's. */
enum { SIGNAL_INT = 2, SIGNAL_TRAP = 5, SIGNAL_SEGV = 11, SIGNAL_STOP = 17 };

typedef enum { BETWEEN_PACKETS, IN_PACKET, AT_CHECKSUM, IN_CHECKSUM } Framing;
typedef enum { AWAITS_NOTHING, AWAITS_STOP, AWAITS_COMMAND } Awaits;

struct GdbStub {
    Debugger *debugger;
    GdbState state;
    Awaits awaits;
    bool is_reversing, omits_acks;
    unsigned first_breakpoint; /* those from this number on belong to the connection */

    Framing framing;
    char packet[PACKET_SIZE + 1];
    size_t length; /* more than PACKET_SIZE if it is too long */
    uint8_t sum;
    int checksum;

    Buffer reply, last_sent, output;
};

/* ---- Replies ---- */

static void reply(GdbStub *stub, const char *text)
{
    buffer_append_text(&stub->reply, text);
}

static void reply_result(GdbStub *stub, bool ok)
{
    reply(stub, ok ? "OK" : "E01");
}

static void reply_hex(GdbStub *stub, const uint8_t *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++) {
        buffer_printf(&stub->reply, "%02x", bytes[i]);
    }
}

static void send_reply(GdbStub *stub)
{
    unsigned sum = 0;
    for (size_t i = 0; i < stub->reply.size; i++) {
        sum += stub->reply.bytes[i];
    }
    buffer_set(&stub->last_sent, "$%s#%02x", buffer_text(&stub->reply), sum & 0xFF);
    buffer_append_text(&stub->output, buffer_text(&stub->last_sent));
    buffer_truncate(&stub->reply, 0);
}

/* Shows the debugger's output on GDB's console. */
static void send_console(GdbStub *stub)
{
    enum { PIECE = 1024 };
    Buffer *text = debugger_output(stub->debugger);
    for (size_t sent = 0; sent < text->size; sent += PIECE) {
        reply(stub, "O");
        reply_hex(stub, text->bytes + sent, MIN(PIECE, text->size - sent));
        send_reply(stub);
    }
    buffer_truncate(text, 0);
}

/* ---- Reading packets: each moves `*text` on ---- */

/* A hex number, and then the character `end`, which may be '\0'. */
static bool read_number(const char **text, char end, uint32_t *value)
{
    uint64_t number = 0;
    const char *after = number_scan_digits(*text, 16, &number);
    if (!after || *after != end || number > UINT32_MAX) {
        return false;
    }
    *text = after + (end != '\0');
    *value = (uint32_t)number;
    return true;
}

/* Exactly `size` bytes in hex, and nothing after them. */
static bool read_bytes(const char *text, uint8_t *bytes, size_t size)
{
    if (strlen(text) != 2 * size) {
        return false;
    }
    for (size_t i = 0; i < size; i++) {
        int high = number_digit(text[2 * i]), low = number_digit(text[2 * i + 1]);
        if (high < 0 || low < 0) {
            return false;
        }
        bytes[i] = (uint8_t)(16 * high + low);
    }
    return true;
}

/* ---- Registers and memory ---- */

static uint32_t get_register(const GdbStub *stub, unsigned number)
{
    uint32_t value = arc_cpu_register(stub->debugger->cpu, MIN(number, PC));
    if (number == CPSR) {
        return (value & (ARC_PSR_FLAGS | ARC_PSR_MODE)) |
               (value & (ARC_PSR_I | ARC_PSR_F)) >> MASK_SHIFT;
    }
    return number == PC ? value & ARC_PC_MASK : value;
}

/* Writing what is there already must not drop the future. */
static bool put_register(GdbStub *stub, unsigned number, uint32_t value)
{
    uint32_t old = arc_cpu_register(stub->debugger->cpu, MIN(number, PC));
    if (number == CPSR) {
        value = (old & ARC_PC_MASK) | (value & (ARC_PSR_FLAGS | ARC_PSR_MODE)) |
                (value << MASK_SHIFT & (ARC_PSR_I | ARC_PSR_F));
    } else if (number == PC) {
        value = (old & ARC_PSR_MASK) | (value & ARC_PC_MASK);
    }
    return value == old || debugger_set_register(stub->debugger, MIN(number, PC), value, NULL);
}

static void reply_register(GdbStub *stub, unsigned number)
{
    uint8_t bytes[4];
    write_le32(bytes, get_register(stub, number));
    reply_hex(stub, bytes, sizeof bytes);
}

static void read_registers(GdbStub *stub, const char *text)
{
    (void)text;
    for (unsigned i = 0; i < REGISTER_COUNT; i++) {
        reply_register(stub, i);
    }
}

static void write_registers(GdbStub *stub, const char *text)
{
    uint8_t bytes[4 * REGISTER_COUNT];
    bool ok = read_bytes(text, bytes, sizeof bytes);
    for (unsigned i = 0; ok && i < REGISTER_COUNT; i++) {
        ok = put_register(stub, i, read_le32(bytes + 4 * i));
    }
    reply_result(stub, ok);
}

static void read_register(GdbStub *stub, const char *text)
{
    uint32_t number = 0;
    if (read_number(&text, '\0', &number) && number < REGISTER_COUNT) {
        reply_register(stub, number);
    } else {
        reply_result(stub, false);
    }
}

static void write_register(GdbStub *stub, const char *text)
{
    uint32_t number = 0;
    uint8_t bytes[4];
    reply_result(stub, read_number(&text, '=', &number) && number < REGISTER_COUNT &&
                           read_bytes(text, bytes, 4) &&
                           put_register(stub, number, read_le32(bytes)));
}

/* Gives as much as is memory. */
static void read_memory(GdbStub *stub, const char *text)
{
    uint32_t address = 0, length = 0, done = 0;
    uint8_t byte = 0;
    bool ok = read_number(&text, ',', &address) && read_number(&text, '\0', &length);
    for (; ok && done < MIN(length, PACKET_SIZE / 2) &&
           arc_machine_peek(stub->debugger->machine, address + done, &byte, 1);
         done++) {
        reply_hex(stub, &byte, 1);
    }
    if (done == 0) {
        reply_result(stub, false);
    }
}

static void write_memory(GdbStub *stub, const char *text)
{
    uint32_t address = 0, length = 0;
    uint8_t bytes[PACKET_SIZE / 2];
    reply_result(stub, read_number(&text, ',', &address) && read_number(&text, ':', &length) &&
                           length <= sizeof bytes && read_bytes(text, bytes, length) &&
                           (length == 0 ||
                            debugger_set_memory(stub->debugger, address, bytes, length, NULL)));
}

/* ---- Breakpoints ---- */

static bool read_breakpoint(const char *text, Breakpoint *point)
{
    static const BreakKind kinds[] = {BREAK_EXECUTE, BREAK_EXECUTE, BREAK_WRITE, BREAK_READ,
                                      BREAK_ACCESS};
    uint32_t type = 0;
    *point = (Breakpoint){.enabled = true};
    if (!read_number(&text, ',', &type) || type >= COUNT_OF(kinds)) {
        return false;
    }
    point->kind = kinds[type];
    return read_number(&text, ',', &point->address) && read_number(&text, '\0', &point->length);
}

/* Returns its number, or 0. */
static unsigned find_breakpoint(const GdbStub *stub, const Breakpoint *wanted)
{
    const Breakpoint *point = NULL;
    for (size_t i = 0; (point = debugger_breakpoint(stub->debugger, i)); i++) {
        if (point->number >= stub->first_breakpoint && point->kind == wanted->kind &&
            point->address == wanted->address && point->length == wanted->length) {
            return point->number;
        }
    }
    return 0;
}

static void insert_breakpoint(GdbStub *stub, const char *text)
{
    Breakpoint point;
    reply_result(stub, read_breakpoint(text, &point) &&
                           (find_breakpoint(stub, &point) ||
                            debugger_add_breakpoint(stub->debugger, &point, NULL)));
}

static void remove_breakpoint(GdbStub *stub, const char *text)
{
    Breakpoint point;
    bool ok = read_breakpoint(text, &point);
    if (ok) {
        debugger_delete_breakpoint(stub->debugger, find_breakpoint(stub, &point));
    }
    reply_result(stub, ok);
}

/* ---- Running ---- */

/* GDB expects an ARM to stop short of a watched access, and then steps over that itself. */
static void reply_watchpoint(GdbStub *stub, const DebugStop *stop)
{
    Debugger *debugger = stub->debugger;
    const BreakEntry *entry = breakpoints_find(debugger, stop->breakpoint);
    BreakKind kind = entry ? entry->point.kind : BREAK_WRITE;
    Instant now = instant_of(debugger->machine);
    history_seek_instruction(debugger->history, now.instructions + (stub->is_reversing ? 2 : 0));
    const char *prefix = kind == BREAK_READ ? "r" : kind == BREAK_ACCESS ? "a" : "";
    buffer_printf(&stub->reply, "T%02x%swatch:%x;", SIGNAL_TRAP, prefix, (unsigned)stop->address);
}

static void reply_stop(GdbStub *stub)
{
    const DebugStop *stop = debugger_stop(stub->debugger);
    int signal = SIGNAL_TRAP;
    switch (stop->kind) {
    case DEBUG_STOP_WATCHPOINT: reply_watchpoint(stub, stop); return;
    case DEBUG_STOP_EXIT:
    case DEBUG_STOP_LIMIT:
        reply(stub, "W00");
        stub->state = GDB_FINISHED;
        return;
    case DEBUG_STOP_INTERRUPT: signal = SIGNAL_INT; break;
    case DEBUG_STOP_FAULT: signal = SIGNAL_SEGV; break;
    case DEBUG_STOP_STARVED: signal = SIGNAL_STOP; break;
    default: break;
    }
    buffer_printf(&stub->reply, "T%02x%s", signal,
                  stop->kind == DEBUG_STOP_HISTORY_START ? "replaylog:begin;" : "");
}

/* Sends the reply that GDB awaits, if it is ready. */
static void answer_if_stopped(GdbStub *stub)
{
    if (stub->awaits == AWAITS_NOTHING || debugger_is_running(stub->debugger)) {
        return;
    }
    DebugStopKind kind = debugger_stop(stub->debugger)->kind;
    if (stub->awaits == AWAITS_COMMAND || kind == DEBUG_STOP_FAULT || kind == DEBUG_STOP_STARVED) {
        send_console(stub);
    }
    buffer_truncate(debugger_output(stub->debugger), 0);
    if (stub->awaits == AWAITS_COMMAND) {
        reply(stub, "OK");
    } else {
        reply_stop(stub);
    }
    send_reply(stub);
    stub->awaits = AWAITS_NOTHING;
}

static void await_stop(GdbStub *stub, bool is_reversing)
{
    stub->awaits = AWAITS_STOP;
    stub->is_reversing = is_reversing;
}

/* A signal, or an address to resume at, means nothing here and is ignored. */
static void resume(GdbStub *stub, const char *text)
{
    (void)text;
    debugger_resume(stub->debugger);
    await_stop(stub, false);
}

static void step(GdbStub *stub, const char *text)
{
    (void)text;
    debugger_pursue(stub->debugger,
                    &(Goal){.instruction = debugger_instruction(stub->debugger) + 1});
    await_stop(stub, false);
}

static void reverse_resume(GdbStub *stub, const char *text)
{
    (void)text;
    debugger_reverse(stub->debugger);
    await_stop(stub, true);
}

static void reverse_step(GdbStub *stub, const char *text)
{
    (void)text;
    debugger_travel(stub->debugger, instant_of(stub->debugger->machine).instructions, "");
    await_stop(stub, true);
}

static void detach(GdbStub *stub, const char *text)
{
    (void)text;
    reply(stub, "OK");
    stub->state = GDB_DETACHED;
}

static void kill_program(GdbStub *stub, const char *text)
{
    (void)text;
    reply(stub, "OK");
    stub->state = GDB_FINISHED;
}

/* ---- Queries ---- */

static void monitor(GdbStub *stub, const char *text)
{
    Debugger *debugger = stub->debugger;
    uint8_t line[PACKET_SIZE / 2 + 1] = {0};
    ArcError error;
    if (!read_bytes(text, line, strlen(text) / 2)) {
        reply_result(stub, false);
        return;
    }
    debugger->is_remote = true;
    if (!debugger_execute(debugger, (const char *)line, &error)) {
        debugger_print(debugger, "%s\n", error.message);
    }
    debugger->is_remote = false;
    stub->awaits = AWAITS_COMMAND;
}

static void describe_target(GdbStub *stub, const char *text)
{
    static const char *const last_names[] = {"sp\" type=\"data_ptr", "lr", "pc\" type=\"code_ptr",
                                             "cpsr"};
    uint32_t offset = 0, length = 0;
    if (!read_number(&text, ',', &offset) || !read_number(&text, '\0', &length)) {
        reply_result(stub, false);
        return;
    }
    LOCAL_BUFFER xml = {0};
    buffer_append_text(&xml, "<?xml version=\"1.0\"?><target><architecture>armv2</architecture>"
                             "<osabi>none</osabi><feature name=\"org.gnu.gdb.arm.core\">");
    for (unsigned i = 0; i < REGISTER_COUNT; i++) {
        if (i < SP) {
            buffer_printf(&xml, "<reg name=\"r%u\" bitsize=\"32\"/>", i);
        } else {
            buffer_printf(&xml, "<reg name=\"%s\" bitsize=\"32\"/>", last_names[i - SP]);
        }
    }
    buffer_append_text(&xml, "</feature></target>");
    size_t start = MIN(offset, xml.size), size = MIN(length, xml.size - start);
    buffer_printf(&stub->reply, "%c%.*s", start + size < xml.size ? 'm' : 'l', (int)size,
                  buffer_text(&xml) + start);
}

static void stop_acks(GdbStub *stub, const char *text)
{
    (void)text;
    reply(stub, "OK");
    stub->omits_acks = true;
}

/* A packet that is not here gets the empty reply, which means "not supported". */
static const struct {
    const char *prefix;
    void (*obey)(GdbStub *stub, const char *text);
    const char *reply;
} packets[] = {
    {"qSupported", NULL,
     "PacketSize=4000;QStartNoAckMode+;qXfer:features:read+;ReverseStep+;ReverseContinue+;"
     "vContSupported+"},
    {"qXfer:features:read:target.xml:", describe_target, NULL},
    {"QStartNoAckMode", stop_acks, NULL},
    {"qAttached", NULL, "0"},
    {"qRcmd,", monitor, NULL},
    {"?", NULL, "T05"},
    {"H", NULL, "OK"},
    {"g", read_registers, NULL},
    {"G", write_registers, NULL},
    {"p", read_register, NULL},
    {"P", write_register, NULL},
    {"m", read_memory, NULL},
    {"M", write_memory, NULL},
    {"Z", insert_breakpoint, NULL},
    {"z", remove_breakpoint, NULL},
    {"vCont?", NULL, "vCont;c;C;s;S"},
    {"vCont;c", resume, NULL},
    {"vCont;C", resume, NULL},
    {"vCont;s", step, NULL},
    {"vCont;S", step, NULL},
    {"c", resume, NULL},
    {"C", resume, NULL},
    {"s", step, NULL},
    {"S", step, NULL},
    {"bc", reverse_resume, NULL},
    {"bs", reverse_step, NULL},
    {"D", detach, NULL},
    {"k", kill_program, NULL},
    {"vKill", kill_program, NULL},
};

static void obey_packet(GdbStub *stub)
{
    /* GDB sends nothing but an interrupt while it waits, so this one has given up. */
    debugger_pause(stub->debugger);
    stub->awaits = AWAITS_NOTHING;
    for (size_t i = 0; i < COUNT_OF(packets); i++) {
        size_t length = strlen(packets[i].prefix);
        if (strncmp(stub->packet, packets[i].prefix, length) != 0) {
            continue;
        }
        if (packets[i].obey) {
            packets[i].obey(stub, stub->packet + length);
        } else {
            reply(stub, packets[i].reply);
        }
        break;
    }
    if (stub->awaits == AWAITS_NOTHING) {
        send_reply(stub);
    }
    answer_if_stopped(stub);
}

/* ---- Framing: $packet#checksum ---- */

static void end_packet(GdbStub *stub)
{
    bool is_sound = stub->checksum == stub->sum && stub->length <= PACKET_SIZE;
    if (!stub->omits_acks) {
        buffer_append_text(&stub->output, is_sound ? "+" : "-");
    }
    if (is_sound) {
        stub->packet[stub->length] = '\0';
        obey_packet(stub);
    }
}

static void receive_between_packets(GdbStub *stub, uint8_t byte)
{
    if (byte == INTERRUPT) {
        debugger_pause(stub->debugger);
        answer_if_stopped(stub);
    } else if (byte == '-' && !stub->omits_acks) {
        buffer_append_text(&stub->output, buffer_text(&stub->last_sent));
        buffer_truncate(&stub->last_sent, 0); /* once is enough on a link that loses nothing */
    }
}

static void receive(GdbStub *stub, uint8_t byte)
{
    int digit = number_digit((char)byte);
    if (byte == '$') {
        stub->framing = IN_PACKET;
        stub->length = stub->sum = 0;
    } else if (stub->framing == BETWEEN_PACKETS) {
        receive_between_packets(stub, byte);
    } else if (stub->framing == IN_PACKET && byte == '#') {
        stub->framing = AT_CHECKSUM;
    } else if (stub->framing == IN_PACKET) {
        stub->packet[MIN(stub->length, PACKET_SIZE)] = (char)byte;
        stub->length++;
        stub->sum = (uint8_t)(stub->sum + byte);
    } else if (stub->framing == AT_CHECKSUM) {
        stub->checksum = 16 * digit;
        stub->framing = IN_CHECKSUM;
    } else {
        stub->checksum = digit < 0 ? -1 : stub->checksum + digit;
        stub->framing = BETWEEN_PACKETS;
        end_packet(stub);
    }
}

/* ---- The connection ---- */

GdbStub *gdb_create(Debugger *debugger)
{
    GdbStub *stub = calloc(1, sizeof *stub);
    if (stub) {
        stub->debugger = debugger;
        stub->first_breakpoint = debugger->breakpoints.last_number + 1;
        debugger_pause(debugger);
        buffer_truncate(debugger_output(debugger), 0);
    }
    return stub;
}

void gdb_destroy(GdbStub *stub)
{
    if (!stub) {
        return;
    }
    debugger_pause(stub->debugger);
    for (size_t i = stub->debugger->breakpoints.count; i-- > 0;) {
        unsigned number = debugger_breakpoint(stub->debugger, i)->number;
        if (number >= stub->first_breakpoint) {
            debugger_delete_breakpoint(stub->debugger, number);
        }
    }
    buffer_free(&stub->reply);
    buffer_free(&stub->last_sent);
    buffer_free(&stub->output);
    free(stub);
}

void gdb_receive(GdbStub *stub, const uint8_t *bytes, size_t size)
{
    for (size_t i = 0; i < size && stub->state == GDB_CONNECTED; i++) {
        receive(stub, bytes[i]);
    }
}

void gdb_advance(GdbStub *stub)
{
    debugger_advance(stub->debugger, &(ArcLimits){0});
    answer_if_stopped(stub);
}

Buffer *gdb_output(GdbStub *stub)
{
    return &stub->output;
}

GdbState gdb_state(const GdbStub *stub)
{
    return stub->state;
}
