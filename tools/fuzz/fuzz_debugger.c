/* The debugger's commands, its expressions, GDB's packets and source commentary, on the demo. */
#include <stdlib.h>
#include <string.h>

#include "debug/gdb/gdb.h"
#include "demo/demo.h"
#include "fuzz.h"
#include "lander/particles/particles.h"
#include "lander/program_info.h"

enum { MAX_LINES = 8, MAX_SLICES = 3 };

/* The trace command writes to a file that it is told, so the linker sends it here instead. */
/* NOLINTBEGIN(bugprone-reserved-identifier) */
bool __real_trace_start(Debugger *debugger, const char *path, ArcError *error);
bool __wrap_trace_start(Debugger *debugger, const char *path, ArcError *error);

bool __wrap_trace_start(Debugger *debugger, const char *path, ArcError *error)
{
    (void)path;
    return __real_trace_start(debugger, "/dev/null", error);
}
/* NOLINTEND(bugprone-reserved-identifier) */

typedef struct {
    ArcMachine *machine;
    Debugger *debugger;
    ParticleModel *particles;
    GdbStub *stub;
} Rig;

static const ProgramInfo *demo_profile(void)
{
    static ProgramInfo info;
    ArcError warning;
    FUZZ_CHECK(info.title || info_open(&info, demo_image(), NULL, &warning, NULL));
    return &info;
}

static Rig rig_open(void)
{
    Rig rig = {.machine = arc_machine_create(&(ArcConfig){0}, NULL)};
    FUZZ_CHECK(arc_machine_load(rig.machine, demo_image(), NULL));
    rig.debugger = debugger_create(rig.machine, &(DebugHost){0});
    debugger_set_names(rig.debugger, &demo_profile()->symbols, NULL);
    rig.particles = particles_attach(rig.debugger, demo_profile());
    /* No such file can be made, so this passes only if traces are being diverted. */
    FUZZ_CHECK(debugger_execute(rig.debugger, "trace /dev/null/none", NULL));
    FUZZ_CHECK(debugger_execute(rig.debugger, "trace off", NULL));
    return rig;
}

static void rig_close(const Rig *rig)
{
    fuzz_check_printable(buffer_text(debugger_output(rig->debugger)));
    particles_detach(rig->particles);
    debugger_destroy(rig->debugger);
    arc_machine_destroy(rig->machine);
}

static void run_a_little(Debugger *debugger)
{
    for (int i = 0; i < MAX_SLICES && debugger_is_running(debugger); i++) {
        ArcTime now = arc_machine_status(debugger_machine(debugger)).time;
        debugger_advance(debugger, &(ArcLimits){.time = now + 2000 * ARC_MICROSECOND});
    }
}

/* Calls `take` with each of the input's first few lines. */
static void for_each_line(const uint8_t *bytes, size_t size, void (*take)(void *, const char *),
                          void *context)
{
    char *text = buffer_copy(bytes, size), *rest = NULL;
    const char *line = strtok_r(text, "\n", &rest);
    for (int count = 0; line && count < MAX_LINES; count++, line = strtok_r(NULL, "\n", &rest)) {
        take(context, line);
    }
    free(text);
}

/* ---- Commands and expressions ---- */

static void obey(void *context, const char *line)
{
    Debugger *debugger = context;
    Buffer matches = {0};
    FUZZ_CHECK(debugger_complete(debugger, line, &matches) <= strlen(line));
    buffer_free(&matches);
    ArcError error = {""};
    if (!debugger_execute(debugger, line, &error)) {
        fuzz_check_error(&error);
    }
    run_a_little(debugger);
    if (debugger_is_running(debugger)) {
        debugger_interrupt(debugger);
    }
}

static void run_commands(const uint8_t *bytes, size_t size)
{
    Rig rig = rig_open();
    for_each_line(bytes, size, obey, rig.debugger);
    rig_close(&rig);
}

static void seed_commands(Buffer *seeds)
{
    fuzz_add_text(seeds, "routines draw\nsearch ship\nabout hitTarget\ncallers\ntouches score, 8\n"
                         "display [r11]\nstepi\nundisplay 1");
    fuzz_add_text(seeds, "stepi 9\nnexti\nreverse-stepi 3\nreverse-nexti\ngoto 5\ngoto-end\nbt");
    fuzz_add_text(seeds, "break *0x8010 if r0 > 4\ncontinue\ncondition 1\ndisable 1\nenable\n"
                         "reverse-continue\ninfo breakpoints\ndelete 1");
    fuzz_add_text(seeds, "watch [0x10004]\nrwatch 0x8000, 8\nawatch sp\nc\nlast-write 0x10000, 4\n"
                         "until 0x8020\nfinish\nreverse-finish");
    fuzz_add_text(seeds, "set r0 = 5\nset [0x8004] = 0\nset z = 1\nx/4w pc\nlist emitExhaust, 3\n"
                         "print byte[pc]\nregisters\nchips");
    fuzz_add_text(seeds, "particles\nfollow 0\nbirth\nnext-plume\nnext-update\nobjects\nprofile\n"
                         "last-pixel 1 2 shown");
    fuzz_add_text(seeds, "help x\necho hi\ntrace a\nstep-frame\nreverse-frame\ngoto-frame 1\n"
                         "assert 1\nquit");
}

/* An expression changes nothing, so one rig serves them all. */
static void run_expression(const uint8_t *bytes, size_t size)
{
    static Rig rig;
    rig = rig.debugger ? rig : rig_open();
    char *text = buffer_copy(bytes, size);
    uint32_t value;
    ArcError error = {""};
    if (!debugger_evaluate(rig.debugger, text, &value, &error)) {
        fuzz_check_error(&error);
    }
    free(text);
}

static void seed_expression(Buffer *seeds)
{
    fuzz_add_text(seeds, "([pc + 4] >> 8 & 0xFF) * -3 / 2 % &10 != byte[emitExhaust] << 1");
    fuzz_add_text(seeds, "!z && r0 <= ~sp || (lr ^ 1 | 2) == frame - particleCount");
}

/* ---- GDB ---- */

static void send_bytes(const Rig *rig, const void *bytes, size_t size)
{
    gdb_receive(rig->stub, bytes, size);
    run_a_little(rig->debugger);
    if (debugger_is_running(rig->debugger)) {
        gdb_receive(rig->stub, (const uint8_t *)"\3", 1);
    } else {
        gdb_advance(rig->stub);
    }
    buffer_free(gdb_output(rig->stub));
}

static void send_packet(void *context, const char *payload)
{
    unsigned sum = 0;
    for (const char *at = payload; *at != '\0'; at++) {
        sum += (uint8_t)*at;
    }
    Buffer packet = {0};
    buffer_printf(&packet, "$%s#%02x+", payload, sum & 0xFF);
    send_bytes(context, packet.bytes, packet.size);
    buffer_free(&packet);
}

/* Each line is sent as a good packet, and then the whole input as it is. */
static void run_gdb(const uint8_t *bytes, size_t size)
{
    Rig rig = rig_open();
    rig.stub = gdb_create(rig.debugger);
    for_each_line(bytes, size, send_packet, &rig);
    send_bytes(&rig, bytes, size);
    gdb_destroy(rig.stub);
    rig_close(&rig);
}

static void seed_gdb(Buffer *seeds)
{
    fuzz_add_text(seeds, "qSupported:swbreak+\nqXfer:features:read:target.xml:0,40\n?\ng\np19\n"
                         "P0=01000000\nQStartNoAckMode\nk");
    fuzz_add_text(seeds, "m8000,10\nM9000,2:abcd\nX9000,2:}]a\nvCont;s\nbs\nqRcmd,72656773\nD");
    fuzz_add_text(seeds, "Z0,8010,4\nZ2,10000,4\nc\nz2,10000,4\nvCont;c\nbc\nz0,8010,4");
    fuzz_add_text(seeds, "+$g#67-$?#3f");
}

/* ---- Commentary ---- */

static void run_commentary(const uint8_t *bytes, size_t size)
{
    TextReader reader;
    if (!text_open(&reader, "input", bytes, size, NULL)) {
        return;
    }
    Symbols symbols = {.image = {0x8000, 0x8020}};
    symbols_add(&symbols, "Start", 0x8000, SYMBOL_LABEL);
    symbols_add(&symbols, "Next", 0x8008, SYMBOL_LABEL);
    symbols_add(&symbols, "End", 0x8010, SYMBOL_LABEL);
    symbols_sort(&symbols);
    ArcError warning = {""}, error = {""};
    Commentary *commentary =
        commentary_read(&reader, &symbols, size % 2 ? demo_image() : NULL, &warning, &error);
    fuzz_check_printable(commentary ? warning.message : error.message);
    for (uint32_t address = 0x8000; address < 0x8020; address += 4) {
        const Remark *remark = commentary_at(commentary, address);
        if (remark) {
            fuzz_check_printable(remark->code);
            fuzz_check_printable(remark->comment);
            fuzz_check_printable(remark->heading);
        }
    }
    commentary_close(commentary);
    symbols_free(&symbols);
    text_close(&reader);
}

static void seed_commentary(Buffer *seeds)
{
    fuzz_add_text(seeds, "@ Begins.\nStart:\n mov r0, #1 @ one\n b Next\nNext: .word 1, 2\n"
                         " .align\nEnd:\n .ascii \"a@b\"\n");
    fuzz_add_text(seeds, "\\ ****\n\\ Name: Start\n\\ Summary: Begins\n\\ ****\n.Start\n"
                         " MOV R0, #1 \\ One\n   \\ and more\n\n B Next\n.Next\n EQUD 1\n"
                         " EQUS \"abc\"\n ALIGN\n.End\n");
}

const FuzzTarget fuzz_commands = {"commands", run_commands, seed_commands, 256, 60};
const FuzzTarget fuzz_expression = {"expression", run_expression, seed_expression, 1024, 2000};
const FuzzTarget fuzz_gdb = {"gdb", run_gdb, seed_gdb, 512, 40};
const FuzzTarget fuzz_commentary = {"commentary", run_commentary, seed_commentary, 1024, 1000};
