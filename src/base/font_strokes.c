#include "base/font_strokes.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/bits.h"

/* As parts of the cell: where the grid begins, and its steps. */
#define LEFT 0.2
#define TOP 0.1
#define STEP_ACROSS 0.1
#define STEP_DOWN 0.083

/* A stroke is a run of points, each a digit across, from 0 to 6, and one down. Capitals start at 0
 * and small letters at 3; both stand on 8, and tails reach 10, which is written as a colon. */
static const char *const letters[] = {
    [' '] = "",
    ['!'] = "3035 3838",
    ['"'] = "2022 4042",
    ['#'] = "2018 5048 0363 0565",
    ['$'] = "61110203145465665707 3038",
    ['%'] = "6008 0010110100 5767685857",
    ['&'] = "681211203041420507183865",
    ['\''] = "3032",
    ['('] = "40222648",
    [')'] = "20424628",
    ['*'] = "3236 1355 1553",
    ['+'] = "3236 0464",
    [','] = "37382:",
    ['-'] = "1454",
    ['.'] = "3838",
    ['/'] = "5018",
    ['0'] = "105061675818070110 3434",
    ['1'] = "123038 1858",
    ['2'] = "01105061635414050868",
    ['3'] = "01105061635424 546567581807",
    ['4'] = "30050666 5358",
    ['5'] = "600003536467581807",
    ['6'] = "50200207185867655404",
    ['7'] = "0060612628",
    ['8'] = "14030110506163541405071858676554",
    ['9'] = "64140301105061664818",
    [':'] = "3333 3838",
    [';'] = "3333 37382:",
    ['<'] = "511457",
    ['='] = "0363 0666",
    ['>'] = "115417",
    ['?'] = "01105061623435 3838",
    ['@'] = "5818070110506165353363",
    ['A'] = "080220406268 0565",
    ['B'] = "080050616354 045465675808",
    ['C'] = "6150100107185867",
    ['D'] = "00406266480800",
    ['E'] = "60000868 0444",
    ['F'] = "600008 0444",
    ['G'] = "61501001071858676434",
    ['H'] = "0008 6068 0464",
    ['I'] = "1050 3038 1858",
    ['J'] = "30606758180706",
    ['K'] = "0008 602404 2468",
    ['L'] = "000868",
    ['M'] = "0800346068",
    ['N'] = "08006860",
    ['O'] = "105061675818070110",
    ['P'] = "08005061645505",
    ['Q'] = "105061664818070110 3569",
    ['R'] = "08005061635404 3468",
    ['S'] = "615010010314546567581807",
    ['T'] = "0060 3038",
    ['U'] = "000718586760",
    ['V'] = "0003386360",
    ['W'] = "0018345860",
    ['X'] = "0068 6008",
    ['Y'] = "003460 3438",
    ['Z'] = "00600868",
    ['['] = "40202848",
    ['\\'] = "1058",
    [']'] = "20404828",
    ['^'] = "133053",
    ['_'] = "0:6:",
    ['`'] = "2042",
    ['a'] = "13536468 65150607184866",
    ['b'] = "00085867645303",
    ['c'] = "631304071868",
    ['d'] = "60681807041363",
    ['e'] = "581807041353646505",
    ['f'] = "60302128 0353",
    ['g'] = "671706041363695:1:",
    ['h'] = "0008 03536468",
    ['i'] = "133338 1858 3030",
    ['j'] = "2343493:1: 4040",
    ['k'] = "0008 532505 2568",
    ['l'] = "1030374858",
    ['m'] = "0803536468 3337",
    ['n'] = "0803536468",
    ['o'] = "135364675818070413",
    ['p'] = "0:035364675808",
    ['q'] = "6:631304071868",
    ['r'] = "0308 05235364",
    ['s'] = "631304155566675808",
    ['t'] = "20273858 0353",
    ['u'] = "0307186863",
    ['v'] = "033863",
    ['w'] = "0318355863",
    ['x'] = "0368 6308",
    ['y'] = "03061767 63695:1:",
    ['z'] = "03630868",
    ['{'] = "504031332435374858 1424",
    ['|'] = "303:",
    ['}'] = "102031334435372818 5444",
    ['~'] = "051424455564",
    [0xB5] = "030: 07184867 6368", /* micro */
    [0xD7] = "1256 1652",          /* times */
};

static FontPoint point_of(const char *digits)
{
    return (FontPoint){LEFT + (digits[0] - '0') * STEP_ACROSS, TOP + (digits[1] - '0') * STEP_DOWN};
}

size_t font_lines(uint32_t character, FontLine lines[FONT_MOST_LINES])
{
    size_t count = 0;
    const char *at = character < COUNT_OF(letters) ? letters[character] : NULL;
    while (at && *at && count < FONT_MOST_LINES) {
        if (at[2] != ' ' && at[2] != '\0') {
            lines[count++] = (FontLine){point_of(at), point_of(at + 2)};
        }
        at += at[2] == ' ' ? 3 : 2;
    }
    return count;
}

static double distance_to_line(FontPoint point, FontPoint from, FontPoint to)
{
    FontPoint line = {to.x - from.x, to.y - from.y}, way = {point.x - from.x, point.y - from.y};
    double square = line.x * line.x + line.y * line.y;
    double along = square > 0 ? (way.x * line.x + way.y * line.y) / square : 0;
    along = MAX(0, MIN(along, 1));
    return hypot(way.x - along * line.x, way.y - along * line.y);
}

void font_draw_strokes(uint32_t character, int width, int height, uint8_t *ink)
{
    FontLine lines[FONT_MOST_LINES];
    double radius = MAX(0.55, FONT_PEN * MIN(width, height));
    memset(ink, 0, (size_t)width * (size_t)height);
    for (size_t i = 0, count = font_lines(character, lines); i < count; i++) {
        FontPoint from = {lines[i].from.x * width, lines[i].from.y * height};
        FontPoint to = {lines[i].to.x * width, lines[i].to.y * height};
        for (int y = 0; y < height; y++) {
            for (int x = 0; x < width; x++) {
                double gap = distance_to_line((FontPoint){x + 0.5, y + 0.5}, from, to) - radius;
                uint8_t level = (uint8_t)(UINT8_MAX * MAX(0, MIN(0.5 - gap, 1)));
                ink[y * width + x] = MAX(ink[y * width + x], level);
            }
        }
    }
}

void font_draw_cell(uint32_t character, uint32_t ink, uint32_t *pixels, size_t stride)
{
    /* The pixel for each line of the grid. Five by seven leaves room between letters. */
    static const uint8_t columns[] = {1, 2, 2, 3, 4, 4, 5};
    static const uint8_t rows[] = {0, 1, 1, 2, 3, 4, 5, 5, 6, 7, 7};
    FontLine lines[FONT_MOST_LINES];
    for (size_t i = 0, count = font_lines(character, lines); i < count; i++) {
        int x = columns[lround((lines[i].from.x - LEFT) / STEP_ACROSS)];
        int y = rows[lround((lines[i].from.y - TOP) / STEP_DOWN)];
        int across = columns[lround((lines[i].to.x - LEFT) / STEP_ACROSS)] - x;
        int down = rows[lround((lines[i].to.y - TOP) / STEP_DOWN)] - y;
        int steps = MAX(1, MAX(abs(across), abs(down)));
        for (int step = 0; step <= steps; step++) {
            double column = x + (double)(across * step) / steps - columns[3];
            long row = lround(y + (double)(down * step) / steps);
            /* Halves go outwards, so that a letter's two sides match. */
            pixels[(size_t)row * stride + (size_t)(columns[3] + lround(column))] = ink;
        }
    }
}
