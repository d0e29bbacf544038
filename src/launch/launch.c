#include "launch/launch.h"

#include "base/bits.h"

Launch launch_copy(const Launch *launch)
{
    Launch copy = *launch;
    copy.strings = (Buffer){0};
    const char **named[] = {&copy.image,      &copy.program,     &copy.game_folder, &copy.rom,
                            &copy.disc,       &copy.second_disc, &copy.hard_disc,   &copy.input,
                            &copy.load_state, &copy.moment,      &copy.script,      &copy.symbols,
                            &copy.source,     &copy.patch,       &copy.tour};
    const char **texts[COUNT_OF(named) + MAX_DEFINES];
    size_t count = 0;
    for (size_t i = 0; i < COUNT_OF(named) + copy.defines.count; i++) {
        const char **text =
            i < COUNT_OF(named) ? named[i] : &copy.defines.texts[i - COUNT_OF(named)];
        if (*text) {
            buffer_append(&copy.strings, *text, strlen(*text) + 1);
            texts[count++] = text;
        }
    }
    for (size_t i = 0; i < count; i++) {
        *texts[i] = copy.strings.failed
                        ? ""
                        : buffer_next_text(&copy.strings, i > 0 ? *texts[i - 1] : NULL);
    }
    return copy;
}

void launch_free(Launch *launch)
{
    buffer_free(&launch->strings);
    *launch = (Launch){0};
}

bool launch_has_disc(const Launch *launch)
{
    return launch->disc || launch->second_disc || launch->hard_disc;
}

bool launch_wants_debugger(const Launch *launch)
{
    return launch->debug || launch->script || launch->at > 0 || launch->moment || launch->tour;
}
