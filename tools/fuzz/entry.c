/* libFuzzer's entry points. It leaves alone the options that start with two dashes:
 *
 *     arclander-fuzz --target=NAME [libFuzzer's options] [CORPUS or FILE...]
 *     arclander-fuzz --target=NAME --seed=FOLDER     writes its seeds, and prints its size limit
 *     arclander-fuzz                                 lists the targets
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "fuzz.h"
#include "host/file.h"

int LLVMFuzzerInitialize(int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

static const FuzzTarget *target;

static const char *option(char **arguments, const char *prefix)
{
    for (; *arguments; arguments++) {
        if (text_starts_with(*arguments, prefix)) {
            return *arguments + strlen(prefix);
        }
    }
    return NULL;
}

static bool write_seeds(const char *folder, ArcError *error)
{
    Buffer *seeds = fuzz_seeds(target);
    bool ok = file_make_folder(folder, error);
    for (size_t i = 0; ok && seeds[i].bytes; i++) {
        Buffer path = {0};
        buffer_printf(&path, "%s/seed-%zu", folder, i);
        ok = file_write(buffer_text(&path), seeds[i].bytes, seeds[i].size, error);
        buffer_free(&path);
    }
    fuzz_free_seeds(seeds);
    return ok;
}

int LLVMFuzzerInitialize(int *argc, char ***argv)
{
    (void)argc;
    const char *name = option(*argv, "--target="), *folder = option(*argv, "--seed=");
    for (const FuzzTarget *const *each = fuzz_targets; *each; each++) {
        if (!name) {
            puts((*each)->name);
        } else if (strcmp(name, (*each)->name) == 0) {
            target = *each;
        }
    }
    if (!name) {
        exit(0);
    }
    ArcError error;
    bool ok = target ? !folder || write_seeds(folder, &error)
                     : arc_fail(&error, "there is no target \"%s\"", name);
    if (!ok) {
        fprintf(stderr, "%s\n", error.message);
        exit(1);
    }
    if (folder) {
        printf("%zu\n", target->max_size);
        exit(0);
    }
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    target->run(bytes, size);
    return 0;
}
