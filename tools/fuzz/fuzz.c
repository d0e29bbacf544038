#include "fuzz.h"

#include <stdio.h>
#include <stdlib.h>

#include "support/system.h"

extern const FuzzTarget fuzz_application, fuzz_hard_disc, fuzz_start, fuzz_assembler, fuzz_commands,
    fuzz_commentary, fuzz_disc, fuzz_expression, fuzz_file, fuzz_flight, fuzz_gdb, fuzz_machine,
    fuzz_mod, fuzz_moment, fuzz_options, fuzz_settings, fuzz_rom, fuzz_spark, fuzz_state,
    fuzz_symbols, fuzz_text, fuzz_trace, fuzz_zip, fuzz_arcfs, fuzz_packdir, fuzz_squash,
    fuzz_foreign, fuzz_rom_file;

const FuzzTarget *const fuzz_targets[] = {
    &fuzz_file,       &fuzz_zip,      &fuzz_spark,      &fuzz_disc,    &fuzz_application,
    &fuzz_hard_disc,  &fuzz_start,    &fuzz_text,       &fuzz_flight,  &fuzz_moment,
    &fuzz_mod,        &fuzz_symbols,  &fuzz_commentary, &fuzz_options, &fuzz_settings,
    &fuzz_expression, &fuzz_commands, &fuzz_gdb,        &fuzz_trace,   &fuzz_state,
    &fuzz_machine,    &fuzz_rom,      &fuzz_assembler,  &fuzz_arcfs,   &fuzz_packdir,
    &fuzz_squash,     &fuzz_foreign,  &fuzz_rom_file,   NULL,
};

void fuzz_fail(const char *condition, const char *file, int line)
{
    fprintf(stderr, "%s:%d: not true: %s\n", file, line, condition);
    abort();
}

void fuzz_check_printable(const char *text)
{
    for (const uint8_t *at = (const uint8_t *)text; *at != 0; at++) {
        FUZZ_CHECK((*at >= ' ' && *at != 0x7F) || *at == '\n' || *at == '\t');
        FUZZ_CHECK(!(at[0] == 0xC2 && at[1] >= 0x80 && at[1] < 0xA0));
    }
}

void fuzz_check_error(const ArcError *error)
{
    FUZZ_CHECK(error->message[0] != '\0');
    fuzz_check_printable(error->message);
}

const char *fuzz_as_file(const uint8_t *bytes, size_t size)
{
    const char *path = system_temporary_file(bytes, size);
    FUZZ_CHECK(path);
    return path;
}

void fuzz_add_seed(Buffer *seeds, Buffer seed)
{
    buffer_append(seeds, &seed, sizeof seed);
}

void fuzz_add_text(Buffer *seeds, const char *text)
{
    Buffer seed = {0};
    buffer_append_text(&seed, text);
    fuzz_add_seed(seeds, seed);
}

Buffer *fuzz_seeds(const FuzzTarget *target)
{
    Buffer seeds = {0};
    target->seed(&seeds);
    fuzz_add_seed(&seeds, (Buffer){0});
    FUZZ_CHECK(!seeds.failed);
    return buffer_release(&seeds);
}

void fuzz_free_seeds(Buffer *seeds)
{
    for (Buffer *seed = seeds; seed->bytes; seed++) {
        buffer_free(seed);
    }
    free(seeds);
}
