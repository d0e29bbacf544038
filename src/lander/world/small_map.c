#include "lander/world/small_map.h"

#include "base/bits.h"
#include "lander/routines.h"
#include "lander/standing.h"

enum { REACH = 40 }; /* in tiles, each way */

/* In the game's pixels. */
#define SIDE 52.0
#define MARGIN 4.0
#define BELOW_FUEL 22.0

enum { FRAME = 0x323947, SHIP = 0xFFD75E, PAD = 0x74B6FF, STANDING = 0xFFFFFF };

typedef struct {
    Surface *surface;
    ScreenPoint centre;
    double half, tile; /* in pixels */
    double x, z;       /* of the ship, in tiles */
} Sheet;

/* A square, so many tiles from the ship. One that is beyond the map is held at its edge. */
static void paint_mark(const Sheet *sheet, double x, double z, double tiles, uint32_t colour)
{
    double half = tiles * sheet->tile / 2, most = sheet->half - half;
    ScreenPoint at = {x * sheet->tile, -z * sheet->tile};
    double out = MAX(fabs(at.x), fabs(at.y)), shrink = out > MAX(most, 0) ? most / out : 1;
    at = (ScreenPoint){sheet->centre.x + at.x * shrink, sheet->centre.y + at.y * shrink};
    surface_fill_box(sheet->surface, (ScreenPoint){at.x - half, at.y - half},
                     (ScreenPoint){at.x + half, at.y + half}, colour);
}

static void paint_objects(const Sheet *sheet, const Vista *vista)
{
    const uint8_t *objects = vista_world(vista)->objects.items;
    int ship_x = (int)floor(sheet->x), ship_z = (int)floor(sheet->z);
    for (int z = ship_z - REACH + 2; z < ship_z + REACH - 1; z++) {
        for (int x = ship_x - REACH + 2; x < ship_x + REACH - 1; x++) {
            uint8_t byte = objects[(uint8_t)z * MAP_WIDTH + (uint8_t)x];
            if (byte < MAP_FIRST_RUIN && survey_object(vista->survey, x, z, byte)) {
                paint_mark(sheet, x + 0.5 - sheet->x, z + 0.5 - sheet->z, 1.25, STANDING);
            }
        }
    }
}

static double within(const Sheet *sheet, double tiles)
{
    return MAX(-sheet->half, MIN(tiles * sheet->tile, sheet->half));
}

/* Only land is told from sea, so a row is a few boxes. */
static void paint_ground(const Sheet *sheet, const Vista *vista, const uint32_t colours[256])
{
    enum { LAND = 0x1C4A22, SEA = 0x14205A };
    unsigned row = vista_plain_row(survey_map(vista->survey));
    int first = (int)floor(sheet->x) - REACH - 1, end = first + 2 * REACH + 2;
    for (int z = (int)floor(sheet->z) - REACH; z <= (int)floor(sheet->z) + REACH; z++) {
        for (int x = first, start = first; x <= end; x++) {
            uint32_t colour = colours[survey_colour(vista->survey, x, z, row)];
            if (x < end && bits(colour, 7, 0) > bits(colour, 15, 8)) {
                continue;
            }
            if (start < x) {
                surface_fill_box(
                    sheet->surface,
                    (ScreenPoint){sheet->centre.x + within(sheet, start + 0.5 - sheet->x),
                                  sheet->centre.y - within(sheet, z + 1 - sheet->z)},
                    (ScreenPoint){sheet->centre.x + within(sheet, x + 0.5 - sheet->x),
                                  sheet->centre.y - within(sheet, z - sheet->z)},
                    SEA);
            }
            start = x + 1;
        }
    }
    paint_mark(sheet, 0, 0, 2 * REACH, LAND);
}

void small_map_paint(const Vista *vista, const Easel *easel)
{
    double half = SIDE / 2 * easel->scale, edge = half + MAX(1, easel->scale / 3);
    Vector ship = vector_times(vector_add(vista_origin(vista), vista->middle), 1 / TILE);
    Sheet sheet = {easel->surface,
                   {easel->surface->width - MARGIN * easel->scale - half,
                    easel->corner.y + BELOW_FUEL * easel->scale + half},
                   half,
                   half / REACH,
                   ship.x,
                   ship.z};
    double pad = LANDER_LAUNCHPAD_TILES / 2.0;
    paint_mark(&sheet, 0, 0, 3, SHIP);
    paint_objects(&sheet, vista);
    paint_mark(&sheet, remainder(pad - ship.x, MAP_WIDTH), remainder(pad - ship.z, MAP_WIDTH),
               2 * pad, PAD);
    paint_ground(&sheet, vista, easel->colours);
    surface_fill_box(sheet.surface, (ScreenPoint){sheet.centre.x - edge, sheet.centre.y - edge},
                     (ScreenPoint){sheet.centre.x + edge, sheet.centre.y + edge}, FRAME);
}
