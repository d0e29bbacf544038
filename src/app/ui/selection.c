#include "app/ui/selection.h"

#include "base/bits.h"
#include "base/safe_text.h"

static bool is_before(SDL_Rect cell, SDL_Point point)
{
    return cell.y + cell.h <= point.y || (cell.y <= point.y && cell.x + cell.w / 2 < point.x);
}

bool selection_offer(Selection *selection, SDL_Rect cell, uint32_t character)
{
    SDL_Point centre = {cell.x + cell.w / 2, cell.y + cell.h / 2};
    bool is_selected = selection->is_on && SDL_PointInRect(&centre, &selection->area) &&
                       is_before(cell, selection->anchor) != is_before(cell, selection->head);
    if (is_selected && selection->collects && character != ' ') {
        array_push(&selection->cells, (TextCell){cell.x, cell.y, character});
    }
    return is_selected;
}

static int compare_cells(const void *first, const void *second)
{
    const TextCell *a = first, *b = second;
    return a->y != b->y ? a->y - b->y : a->x - b->x;
}

void selection_take_text(Selection *selection, int column_width, Buffer *text)
{
    const TextCell *cells = selection->cells.items;
    int left = selection->area.x + selection->area.w;
    array_sort(&selection->cells, compare_cells);
    for (size_t i = 0; i < selection->cells.count; i++) {
        left = MIN(left, cells[i].x);
    }
    for (size_t i = 0; i < selection->cells.count; i++) {
        bool starts_row = i > 0 && cells[i].y != cells[i - 1].y;
        int end = i == 0 ? cells[i].x : starts_row ? left : cells[i - 1].x + column_width;
        int gap = MAX(0, cells[i].x - end + column_width / 2) / column_width;
        buffer_printf(text, "%s%*s", starts_row ? "\n" : "", gap, "");
        utf8_append(text, cells[i].character);
    }
    array_free(&selection->cells);
    selection->collects = false;
}
