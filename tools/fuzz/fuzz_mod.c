/* Mods, which come from strangers. */
#include <zlib.h>

#include "demo/demo.h"
#include "fuzz.h"
#include "lander/mod.h"
#include "lander/program_info.h"
#include "launch/choose.h"

/* Whatever one half of the input is, a patch must make it from the other. */
static void check_round_trip(ByteRun source, ByteRun target)
{
    Buffer patch = {0}, made = {0};
    BpsSpanArray spans = {0};
    Bps bps;
    bps_write(source, target, "", &patch);
    FUZZ_CHECK(bps_parse(&bps, (ByteRun){patch.bytes, patch.size}, NULL) &&
               image_has_checksum(&(ArcImage){.bytes = source.bytes, .size = source.size},
                                  bps.source_size, bps.source_crc) &&
               bps_apply(&bps, source, &made, &spans, NULL));
    FUZZ_CHECK(made.size == target.size && memcmp(made.bytes, target.bytes, made.size) == 0);
    array_free(&spans);
    buffer_free(&patch);
    buffer_free(&made);
}

static void check_names(const ArcProgram *program)
{
    ProgramInfo info;
    ProgramClues clues = {&program->image, .mod_names = program_mod_names(program)};
    FUZZ_CHECK(info_open_with(&info, &clues, NULL, NULL));
    for (size_t i = 0; i < symbols_count(&info.symbols); i++) {
        fuzz_check_printable(symbols_item(&info.symbols, i)->name);
    }
    info_close(&info);
}

/* The input lacks the last checksum, which would turn nearly every mutation away. */
static void run_mod(const uint8_t *bytes, size_t size)
{
    if (size > 0) {
        check_round_trip((ByteRun){bytes, size / 2}, (ByteRun){bytes + size / 4, size - size / 4});
    }
    Buffer patch = {0};
    buffer_append(&patch, bytes, size);
    buffer_append_le32(&patch, (uint32_t)crc32_z(0, patch.bytes, size));
    ArcProgram program;
    ArcError error = {""};
    FUZZ_CHECK(choose_demo(&program, NULL));
    if (mod_apply(&program, &patch, "input", &error)) {
        check_names(&program);
    } else {
        fuzz_check_error(&error);
    }
    arc_program_close(&program);
    buffer_free(&patch);
}

static void seed_mod(Buffer *seeds)
{
    const ArcImage *demo = demo_image();
    Buffer build = {0}, patch = {0};
    buffer_append(&build, demo->bytes, 400);
    buffer_append_text(&build, "new!new!new!new!new!new!new!new!");
    buffer_append(&build, demo->bytes + 400, demo->size - 400);
    bps_write((ByteRun){demo->bytes, demo->size}, (ByteRun){build.bytes, build.size},
              "arclander mod 1\nat 8000 8000\nlabel extra 8190\nconstant N 3\ndrop quit\n", &patch);
    buffer_truncate(&patch, patch.size - 4);
    fuzz_add_seed(seeds, patch);
    buffer_free(&build);
}

const FuzzTarget fuzz_mod = {"mod", run_mod, seed_mod, 1024, 300};
