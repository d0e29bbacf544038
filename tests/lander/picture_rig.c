#include "picture_rig.h"

#include <zlib.h>

#include "base/bits.h"
#include "lander/scene/lettering.h"
#include "support/guest.h"

const Shot sharp = {PICTURE_SHARP, SCALE *SCREEN_WIDTH, SCALE *SCREEN_HEIGHT, .is_exact = true};
const Shot smooth = {PICTURE_SMOOTH, 2 * SCREEN_WIDTH, 2 * SCREEN_HEIGHT, .ahead = 0};

ArcProgram game;
ProgramInfo info;

Set watch(ArcMachine *machine, const ProgramInfo *names)
{
    assert_true(arc_video_enable(machine, true));
    Set set = {machine, .renderer = renderer_create(machine, names)};
    assert_non_null(set.renderer);
    return set;
}

Set fly(ArcConfig config, const char *flight, uint64_t frames)
{
    Set set = watch(guest_fly(config, &game.image, flight), &info);
    while (arc_machine_status(set.machine).frames < frames) {
        guest_next_frame(set.machine);
    }
    return set;
}

void strike(Set *set)
{
    renderer_destroy(set->renderer);
    print_free(&set->print);
    arc_machine_destroy(set->machine);
}

const Surface *draw(Set *set, const Shot *shot)
{
    assert_true(renderer_draw(set->renderer, shot, &set->print));
    return &set->print.surface;
}

uint32_t rgb_at(const Surface *surface, int x, int y)
{
    return surface->pixels[y * surface->width + x] & 0xFFFFFF;
}

uint32_t crc_of(const Surface *surface)
{
    return (uint32_t)crc32(0, (const Bytef *)surface->pixels,
                           (uInt)(surface->width * surface->height * 4));
}

static bool is_within_a_pixel(const Surface *surface, int x, int y, uint32_t colour)
{
    for (int row = MAX(y - 1, 0) * SCALE; row < MIN(y + 2, SCREEN_HEIGHT) * SCALE; row++) {
        for (int column = MAX(x - 1, 0) * SCALE; column < MIN(x + 2, SCREEN_WIDTH) * SCALE;
             column++) {
            if (rgb_at(surface, column, row) == colour) {
                return true;
            }
        }
    }
    return false;
}

Tally agreement_of(Set *set, const Shot *shot)
{
    const Surface *surface = draw(set, shot);
    ArcField field;
    assert_true(arc_video_field(set->machine, &field));
    const uint32_t *pixels = field.pixels + field.display.y * field.width + field.display.x;
    double lit = 0, found = 0, sharp_lit = 0;
    for (int y = PLAY_AREA_TOP; y < SCREEN_HEIGHT; y++) {
        for (int x = 0; x < SCREEN_WIDTH; x++) {
            uint32_t colour = pixels[y * field.width + x] & 0xFFFFFF;
            lit += colour != BLACK;
            found += colour != BLACK && is_within_a_pixel(surface, x, y, colour);
            sharp_lit += rgb_at(surface, x * SCALE + SCALE / 2, y * SCALE + SCALE / 2) != BLACK;
        }
    }
    assert_true(lit > 0);
    /* Nor has the plain sharp picture more than the original. */
    assert_true(shot != &sharp || sharp_lit < 1.05 * lit + 50);
    return (Tally){lit, found};
}

Tally agreement(Set *set)
{
    return agreement_of(set, &sharp);
}
