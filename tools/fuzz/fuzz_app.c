/* The command line and the settings file. */
#include <stdlib.h>
#include <string.h>

#include "app/player/settings.h"
#include "app/player/settings_edit.h"
#include "fuzz.h"

enum { MAX_ARGUMENTS = 32 };

/* The input has an argument on each line. */
static void run_options(const uint8_t *bytes, size_t size)
{
    char name[] = "arclander";
    char *text = buffer_copy(bytes, size), *arguments[MAX_ARGUMENTS + 1] = {name};
    int count = 1;
    for (char *next = text; next && count < MAX_ARGUMENTS; count++) {
        arguments[count] = next;
        next = strchr(next, '\n');
        if (next) {
            *next++ = '\0';
        }
    }
    Options options = options_default();
    ArcError error = {""};
    if (options_parse(&options, count, arguments, &error)) {
        FUZZ_CHECK(options.outputs.digest.count <= MAX_DIGEST_RANGES);
    } else {
        FUZZ_CHECK(error.message[0] != '\0');
    }
    free(text);
}

static void seed_options(Buffer *seeds)
{
    fuzz_add_text(seeds, "Game\n--headless\n--frames=10\n--digest\n0x8000:16,&9000:4\n--fps\n50");
    fuzz_add_text(seeds, "--memory\n2\n--clock\n24\n--seconds\n1.5\n--scale\n3\n--\n-file");
}

static void run_settings(const uint8_t *bytes, size_t size)
{
    Options options = options_default();
    options.settings.file = fuzz_as_file(bytes, size);
    Bindings bindings;
    bindings_init(&bindings);
    Buffer warnings = {0};
    ArcError error = {""};
    if (!settings_load(&options.settings, &bindings, &warnings, &error)) {
        fuzz_check_error(&error);
    }
    fuzz_check_printable(buffer_text(&warnings));
    for (Action action = ACTION_FIRST; action < ACTION_FIRST_OF_VIEW; action++) {
        bindings_describe(&bindings, action,
                          (KeyScope){true, true, true, .spares_alt_enter = true});
    }
    if (!error.message[0]) {
        /* Whatever else the file holds, a value that the menu stores is the one that is read. */
        Buffer file = {0};
        buffer_append(&file, bytes, size);
        settings_edit(&file, "volume", "37");
        options.settings.file = fuzz_as_file(file.bytes, file.size);
        FUZZ_CHECK(settings_load(&options.settings, &bindings, &warnings, &error) &&
                   options.settings.volume == 37);
        buffer_free(&file);
    }
    buffer_free(&warnings);
}

static void seed_settings(Buffer *seeds)
{
    fuzz_add_text(seeds, "# Mine\nscale = 3\nfullscreen: yes\nsensitivity = \"1.5\"\nspeed = 2\n"
                         "volume = 50 # half\r\n"
                         "key pause = F6, Ctrl+Alt+P\nkey rewind = none\n");
}

const FuzzTarget fuzz_options = {"options", run_options, seed_options, 512, 2000};
const FuzzTarget fuzz_settings = {"settings", run_settings, seed_settings, 1024, 300};
