#include "debug/rig.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "demo/demo.h"

uint32_t machine_digest(ArcMachine *machine)
{
    uint32_t digest = guest_crc(machine, GUEST_START, 0x20000);
    digest = 31 * digest + guest_crc(machine, GUEST_SCREEN, 0x28000);
    for (unsigned i = 0; i < 16; i++) {
        digest = 31 * digest + guest_register(machine, i);
    }
    return 31 * digest + (uint32_t)guest_time(machine);
}

static void note_frame(ArcMachine *machine, Buffer *frames)
{
    buffer_printf(frames, "%" PRIu64 " %08x\n", arc_machine_status(machine).frames,
                  (unsigned)machine_digest(machine));
}

static bool end_frame(void *context, bool again)
{
    Rig *rig = context;
    if (!again && rig->frames.bytes) {
        note_frame(rig->machine, &rig->frames);
    }
    return false;
}

static Rig *create(ArcMachine *machine, const ArcImage *image)
{
    Rig *rig = calloc(1, sizeof *rig);
    assert_non_null(rig);
    rig->machine = machine;
    rig->debugger = debugger_create(machine, &(DebugHost){rig, .frame_ended = end_frame});
    assert_non_null(rig->debugger);
    assert_true(info_open(&rig->info, image, NULL, NULL, &rig->error));
    return rig;
}

static Rig *attach(Rig *rig)
{
    debugger_set_names(rig->debugger, &rig->info.symbols, NULL);
    rig->particles = particles_attach(rig->debugger, &rig->info);
    assert_non_null(rig->particles);
    return rig;
}

Rig *rig_open(ArcMachine *machine, const ArcImage *image)
{
    return attach(create(machine, image));
}

Rig *rig_demo(ArcConfig config)
{
    return rig_open(guest_fly(config, demo_image(), "demo"), demo_image());
}

void rig_read_symbols(Symbols *symbols, const char *text)
{
    TextReader reader;
    ArcError error;
    assert_true(text_open(&reader, "names", text, strlen(text), &error));
    if (!symbols_read(symbols, &reader, NULL, &error)) {
        fail_msg("%s", error.message);
    }
    text_close(&reader);
}

Rig *rig_program(Code program, const char *names)
{
    Rig *rig = create(guest_create((ArcConfig){0}, program), NULL);
    rig->info.symbols.image.end = GUEST_START + 4 * (uint32_t)program.count;
    if (names) {
        rig_read_symbols(&rig->info.symbols, names);
    }
    return attach(rig);
}

void rig_close(Rig *rig)
{
    particles_detach(rig->particles);
    debugger_destroy(rig->debugger);
    info_close(&rig->info);
    arc_machine_destroy(rig->machine);
    buffer_free(&rig->frames);
    free(rig);
}

const char *rig_do(Rig *rig, const char *commands)
{
    enum { MAX_SLICES = 5000 };
    buffer_truncate(debugger_output(rig->debugger), 0);
    while (*commands) {
        char line[256];
        size_t length = strcspn(commands, ";");
        snprintf(line, sizeof line, "%.*s", (int)length, commands);
        commands += length + (commands[length] != '\0');
        if (!debugger_execute(rig->debugger, line, &rig->error)) {
            fail_msg("'%s': %s", line, rig->error.message);
        }
        for (int slices = 0; debugger_is_running(rig->debugger); slices++) {
            assert_true(slices < MAX_SLICES);
            debugger_advance(rig->debugger, &(ArcLimits){0});
        }
    }
    return buffer_text(debugger_output(rig->debugger));
}

const char *rig_dof(Rig *rig, const char *format, ...)
{
    char commands[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(commands, sizeof commands, format, arguments);
    va_end(arguments);
    return rig_do(rig, commands);
}

const char *rig_refuse(Rig *rig, const char *command)
{
    if (debugger_execute(rig->debugger, command, &rig->error)) {
        fail_msg("'%s' was obeyed", command);
    }
    return rig->error.message;
}

uint32_t rig_value(Rig *rig, const char *expression)
{
    uint32_t value = 0;
    if (!debugger_evaluate(rig->debugger, expression, &value, &rig->error)) {
        fail_msg("'%s': %s", expression, rig->error.message);
    }
    return value;
}

uint64_t rig_instruction(const Rig *rig)
{
    return instant_next_instruction(instant_of(rig->machine));
}

DebugStopKind rig_stop(const Rig *rig)
{
    return debugger_stop(rig->debugger)->kind;
}

/* ---- A disturbed run ---- */

static void disturb(Rig *rig, uint64_t *seed)
{
    static const char *const meddling[] = {
        "backtrace",
        "particles",
        "profile",
        "registers; chips; x/64 sp - 256",
        "reverse-stepi",
        "reverse-nexti",
        "reverse-frame",
        "nexti 20",
        "step-frame",
        "last-pixel 99 99",
        "last-write sp - 4",
        "objects; list",
        "watch sp - 8; continue; continue; reverse-continue; delete",
        "break pc; stepi 3000; reverse-continue; delete",
    };
    switch (random_word(seed) % 4) {
    case 0: rig_dof(rig, "reverse-stepi %u", 1 + random_word(seed) % 900000); break;
    case 1: rig_dof(rig, "stepi %u", 1 + random_word(seed) % 2000000); break;
    default:
        /* A stop in time may fall inside a call to the OS. */
        debugger_resume(rig->debugger);
        ArcTime later = guest_time(rig->machine) + random_word(seed) % (FIELD_TIME / 1000) * 4000;
        debugger_advance(rig->debugger, &(ArcLimits){.time = later});
        debugger_pause(rig->debugger);
    }
    if (arc_machine_status(rig->machine).frames > 2) {
        rig_do(rig, meddling[random_word(seed) % COUNT_OF(meddling)]);
    }
}

void check_disturbed_run(ArcConfig config, const ArcImage *image, const char *flight,
                         uint64_t frames, uint64_t seed)
{
    Rig *rig = rig_open(guest_fly(config, image, flight), image);
    buffer_append_text(&rig->frames, "frames\n");
    unsigned disturbances = 0;
    for (; arc_machine_status(rig->machine).frames < frames; disturbances++) {
        disturb(rig, &seed);
    }
    rig_do(rig, "goto-end; step-frame");
    assert_true(disturbances >= 10);

    Buffer expected = {0};
    buffer_append_text(&expected, "frames\n");
    ArcMachine *plain = guest_fly(config, image, flight);
    while (arc_machine_status(plain).frames < arc_machine_status(rig->machine).frames) {
        guest_next_frame(plain);
        note_frame(plain, &expected);
    }
    assert_string_equal(buffer_text(&rig->frames), buffer_text(&expected));
    assert_int_equal(machine_digest(rig->machine), machine_digest(plain));
    buffer_free(&expected);
    arc_machine_destroy(plain);
    rig_close(rig);
}
