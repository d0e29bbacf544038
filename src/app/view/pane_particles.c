/* The table of live particles. */
#include "app/view/panes.h"

enum { KINDS = PARTICLE_OTHER + 1, ALL_KINDS = (1 << KINDS) - 1 };

Colour particle_colour(ParticleKind kind)
{
    static const Colour colours[KINDS] = {
        [PARTICLE_EXHAUST] = COLOUR_ORANGE, [PARTICLE_BULLET] = COLOUR_WHITE,
        [PARTICLE_ROCK] = COLOUR_RED,       [PARTICLE_SMOKE] = COLOUR_DIM,
        [PARTICLE_DEBRIS] = COLOUR_PURPLE,  [PARTICLE_SPARK] = COLOUR_YELLOW,
        [PARTICLE_SPRAY] = COLOUR_CYAN,     [PARTICLE_OTHER] = COLOUR_GREEN};
    return colours[kind];
}

bool particle_is_shown(const View *view, const Particle *particle)
{
    return !bit(view->particles.hidden_kinds, particle->kind) || particle->is_current ||
           particle->is_followed;
}

void particle_hint(View *view, SDL_Rect area, const Particle *particle)
{
    ui_hint(&view->ui, area, "Slot %u at &%X: %s, life %d, flags &%08X (%s). Click to follow it",
            particle->slot, (unsigned)particle->address, particle_kind_name(particle->kind),
            (int)particle->life, (unsigned)particle->flags,
            particles_describe_flags(view->tools->particles, particle->flags).text);
}

void particle_follow(View *view, const Particle *particle)
{
    view_command(view, "follow %u", particle->slot);
    view->particles.reveals = REVEAL_FOLLOWED;
    if (!view->layout.is_maximised) {
        layout_show(view, PANE_PARTICLES);
    }
}

/* ---- Kinds ---- */

static void count_kinds(const View *view, unsigned counts[KINDS])
{
    for (size_t i = 0; i < view->glance.particle_count; i++) {
        counts[view->glance.particles[i].kind]++;
    }
}

static unsigned all_but(unsigned kind)
{
    return ALL_KINDS & ~(1U << kind);
}

void particles_next_filter(View *view)
{
    unsigned counts[KINDS] = {0}, *hidden = &view->particles.hidden_kinds, kind = 0;
    count_kinds(view, counts);
    while (*hidden != 0 && *hidden != all_but(kind++)) {
    }
    while (kind < KINDS && counts[kind] == 0) {
        kind++;
    }
    *hidden = kind < KINDS ? all_but(kind) : 0;
    layout_show(view, PANE_PARTICLES);
}

static void legend(View *view, SDL_Rect bar)
{
    Ui *ui = &view->ui;
    unsigned counts[KINDS] = {0}, *hidden = &view->particles.hidden_kinds;
    count_kinds(view, counts);
    Pen pen = ui_pen(ui, bar);
    pen_print(&pen, COLOUR_TEXT, "%3zu of %u", view->glance.particle_count,
              view->tools->profile.particles.capacity);
    for (ParticleKind kind = 0; kind <= PARTICLE_OTHER; kind++) {
        bool is_alone = *hidden == all_but(kind);
        if (counts[kind] == 0 && !is_alone) {
            continue;
        }
        pen_skip(&pen, 2);
        SDL_Rect cells = pen_print(&pen, bit(*hidden, kind) ? COLOUR_FAINT : particle_colour(kind),
                                   "%u %s", counts[kind], particle_kind_name(kind));
        cells = inset(cells, -ui->pad, 0);
        if (is_alone || ui_hovers(ui, cells)) {
            ui_outline(ui, cells, ui->line, is_alone ? particle_colour(kind) : COLOUR_FAINT);
        }
        ui_hint(ui, cells, "Click to list and mark %s (%s)",
                is_alone ? "every kind" : "this kind alone", view_action_key(DO_FILTER).text);
        if (ui_clicked(ui, cells)) {
            *hidden = is_alone ? 0 : all_but(kind);
        }
    }
}

/* ---- Following ---- */

static void follow_bar(View *view, SDL_Rect bar)
{
    static const ActionId buttons[] = {DO_BIRTH, DO_NEXT_UPDATE, DO_NEXT_DEATH, DO_LET_GO,
                                       DO_NOTHING};
    const Particle *followed = view->glance.followed;
    ui_fill(&view->ui, bar, COLOUR_BAR);
    view_action_buttons(view, buttons, &bar);
    Pen pen = ui_pen(&view->ui, bar);
    if (followed) {
        pen_print(&pen, COLOUR_BLUE, "Following the %s in slot %u",
                  particle_kind_name(followed->kind), followed->slot);
    } else if (view->glance.follow == FOLLOW_NONE) {
        pen_print(&pen, COLOUR_DIM, "Click a row or a marker to follow it");
    } else {
        pen_print(&pen, COLOUR_BLUE, "The followed particle %s",
                  view->glance.follow == FOLLOW_UNBORN ? "is not yet born"
                  : view->glance.follow == FOLLOW_DEAD ? "has died"
                                                       : "is changing slots");
    }
}

/* ---- The table ---- */

static void headings(View *view, SDL_Rect row)
{
    Pen pen = ui_pen(&view->ui, row);
    pen_print(&pen, COLOUR_DIM, "slot    %-7s%8s%8s%8s %7s%7s%7s%5s flags", "kind", "x", "y", "z",
              "vx", "vy", "vz", "life");
    ui_hint(&view->ui, row,
            "Positions are in tiles, with y downwards; velocities in tiles a frame");
}

static void particle_row(View *view, const Particle *particle, int index)
{
    Ui *ui = &view->ui;
    List *list = &view->particles.list;
    SDL_Rect row = list_row(ui, list, index,
                            particle->is_current    ? COLOUR_CURRENT
                            : particle->is_followed ? COLOUR_SELECTED
                                                    : 0);
    if (particle->is_followed) {
        ui_fill(ui, (SDL_Rect){row.x, row.y, 3 * ui->line, row.h}, COLOUR_BLUE);
    }
    Pen pen = ui_pen(ui, row);
    pen_print(&pen, particle->is_current ? COLOUR_YELLOW : COLOUR_DIM, "%c%3u",
              particle->is_current ? '>' : ' ', particle->slot);
    SDL_Rect swatch = inset(pen_skip(&pen, 4), ui->column, 2 * ui->line);
    ui_fill(ui, swatch, COLOUR_BUTTON_HOVER);
    ui_fill(ui, inset(swatch, ui->line, ui->line), particle->rgb);
    pen_print(&pen, particle_colour(particle->kind), "%-7s", particle_kind_name(particle->kind));
    for (size_t axis = 0; axis < 3; axis++) {
        pen_print(&pen, COLOUR_TEXT, "%8.2f", in_tiles(view, particle->position[axis]));
    }
    pen_skip(&pen, 1);
    for (size_t axis = 0; axis < 3; axis++) {
        pen_print(&pen, COLOUR_DIM, "%7.3f", in_tiles(view, particle->velocity[axis]));
    }
    pen_print(&pen, COLOUR_TEXT, "%5d ", (int)particle->life);
    pen_print(&pen, COLOUR_DIM, "%s",
              particles_describe_flags(view->tools->particles, particle->flags).text);
    particle_hint(view, row, particle);
    if (list_chose(ui, list, index, row)) {
        particle_follow(view, particle);
    } else if (ui_right_clicked(ui, row)) {
        memory_show(view, particle->address);
    }
}

/* Lists the slots that pass the filter, and moves the cursor to one that is to be revealed. */
static int choose_rows(View *view, const Particle *rows[PARTICLES_MAX])
{
    ParticlePane *pane = &view->particles;
    const Glance *glance = &view->glance;
    const Particle *wanted =
        pane->reveals == REVEAL_CURRENT && glance->current ? glance->current : glance->followed;
    int count = 0;
    for (size_t i = 0; i < MIN(glance->particle_count, PARTICLES_MAX); i++) {
        const Particle *particle = &glance->particles[i];
        if (particle == wanted && (pane->reveals != REVEAL_NONE || glance->is_running)) {
            pane->list.cursor = count;
            pane->list.reveals = true;
        }
        if (particle_is_shown(view, particle)) {
            rows[count++] = particle;
        }
    }
    pane->reveals = REVEAL_NONE;
    return count;
}

void particles_pane(View *view, SDL_Rect area)
{
    Ui *ui = &view->ui;
    if (!has_particles(view)) {
        ui_notice(ui, area,
                  "This program is not one whose particles are known. For a rebuilt Lander, "
                  "give its listing with --symbols.");
        return;
    }
    legend(view, cut_top(&area, ui->row + 3 * ui->line));
    follow_bar(view, cut_bottom(&area, bar_height(ui)));
    headings(view, cut_top(&area, ui->row));
    const Particle *rows[PARTICLES_MAX];
    int count = choose_rows(view, rows);
    List *list = &view->particles.list;
    list_begin(ui, list, area, count);
    for (int i = list->top; i < MIN(list->end, count); i++) {
        particle_row(view, rows[i], i);
    }
    if (view->glance.particle_count == 0) {
        ui_notice(ui, area,
                  view_needs_pilot(view)
                      ? "No particle is alive. Press F2, then hold the left button to thrust."
                      : "No particle is alive.");
    }
}
