/* The table of live particles. */
#include "app/view/panes/pane.h"

typedef struct {
    Desk *desk;
    List list;
    enum { REVEAL_NONE, REVEAL_CURRENT, REVEAL_FOLLOWED } reveals;
} ParticlePane;

enum { KINDS = PARTICLE_OTHER + 1, ALL_KINDS = (1 << KINDS) - 1 };

/* ---- Kinds ---- */

static void count_kinds(const Desk *desk, unsigned counts[KINDS])
{
    for (size_t i = 0; i < desk->glance.particle_count; i++) {
        counts[desk->glance.particles[i].kind]++;
    }
}

static unsigned all_but(unsigned kind)
{
    return ALL_KINDS & ~(1U << kind);
}

static void perform(void *state, ActionId id)
{
    ParticlePane *pane = state;
    if (id != DO_FILTER) {
        return;
    }
    unsigned counts[KINDS] = {0}, *hidden = &pane->desk->hidden_kinds, kind = 0;
    count_kinds(pane->desk, counts);
    while (*hidden != 0 && *hidden != all_but(kind++)) {
    }
    while (kind < KINDS && counts[kind] == 0) {
        kind++;
    }
    *hidden = kind < KINDS ? all_but(kind) : 0;
    desk_reveal(pane->desk, PANE_PARTICLES);
}

static void legend(Desk *desk, SDL_Rect bar)
{
    Ui *ui = &desk->ui;
    unsigned counts[KINDS] = {0}, *hidden = &desk->hidden_kinds;
    count_kinds(desk, counts);
    Pen pen = ui_pen(ui, bar);
    pen_print(&pen, COLOUR_TEXT, "%3zu of %u", desk->glance.particle_count,
              desk->tools->profile.particles.capacity);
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

static void follow_bar(Desk *desk, SDL_Rect bar)
{
    static const ActionId buttons[] = {DO_BIRTH, DO_NEXT_UPDATE, DO_NEXT_DEATH, DO_LET_GO,
                                       DO_NOTHING};
    const Particle *followed = desk->glance.followed;
    ui_fill(&desk->ui, bar, COLOUR_BAR);
    view_action_buttons(desk, buttons, &bar);
    Pen pen = ui_pen(&desk->ui, bar);
    if (followed) {
        pen_print(&pen, COLOUR_BLUE, "Following the %s in slot %u",
                  particle_kind_name(followed->kind), followed->slot);
    } else if (desk->glance.follow == FOLLOW_NONE) {
        pen_print(&pen, COLOUR_DIM, "Click a row or a marker to follow it");
    } else {
        pen_print(&pen, COLOUR_BLUE, "The followed particle %s",
                  desk->glance.follow == FOLLOW_UNBORN ? "is not yet born"
                  : desk->glance.follow == FOLLOW_DEAD ? "has died"
                                                       : "is changing slots");
    }
}

/* ---- The table ---- */

static void headings(Desk *desk, SDL_Rect row)
{
    Pen pen = ui_pen(&desk->ui, row);
    pen_print(&pen, COLOUR_DIM, "slot    %-7s%8s%8s%8s %7s%7s%7s%5s flags", "kind", "x", "y", "z",
              "vx", "vy", "vz", "life");
    ui_hint(&desk->ui, row,
            "Positions are in tiles, with y downwards; velocities in tiles a frame");
}

static void particle_row(ParticlePane *pane, const Particle *particle, int index)
{
    Ui *ui = &pane->desk->ui;
    List *list = &pane->list;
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
        pen_print(&pen, COLOUR_TEXT, "%8.2f", in_tiles(pane->desk, particle->position[axis]));
    }
    pen_skip(&pen, 1);
    for (size_t axis = 0; axis < 3; axis++) {
        pen_print(&pen, COLOUR_DIM, "%7.3f", in_tiles(pane->desk, particle->velocity[axis]));
    }
    pen_print(&pen, COLOUR_TEXT, "%5d ", (int)particle->life);
    pen_print(&pen, COLOUR_DIM, "%s",
              particles_describe_flags(pane->desk->tools->particles, particle->flags).text);
    particle_hint(pane->desk, row, particle);
    if (list_chose(ui, list, index, row)) {
        particle_follow(pane->desk, particle);
    } else if (ui_right_clicked(ui, row)) {
        desk_show(pane->desk, PANE_MEMORY, particle->address);
    }
}

/* Lists the slots that pass the filter, and moves the cursor to one that is to be revealed. */
static int choose_rows(ParticlePane *pane, const Particle *rows[PARTICLES_MAX])
{
    const Glance *glance = &pane->desk->glance;
    const Particle *wanted =
        pane->reveals == REVEAL_CURRENT && glance->current ? glance->current : glance->followed;
    int count = 0;
    for (size_t i = 0; i < MIN(glance->particle_count, PARTICLES_MAX); i++) {
        const Particle *particle = &glance->particles[i];
        if (particle == wanted && (pane->reveals != REVEAL_NONE || glance->is_running)) {
            pane->list.cursor = count;
            pane->list.reveals = true;
        }
        if (particle_is_shown(pane->desk, particle)) {
            rows[count++] = particle;
        }
    }
    pane->reveals = REVEAL_NONE;
    return count;
}

static void describe(void *state, SDL_Rect area)
{
    ParticlePane *pane = state;
    Ui *ui = &pane->desk->ui;
    if (!desk_has_particles(pane->desk)) {
        ui_notice(ui, area,
                  "This program is not one whose particles are known. For a rebuilt Lander, "
                  "give its listing with --symbols.");
        return;
    }
    legend(pane->desk, cut_top(&area, ui->row + 3 * ui->line));
    follow_bar(pane->desk, cut_bottom(&area, bar_height(ui)));
    headings(pane->desk, cut_top(&area, ui->row));
    const Particle *rows[PARTICLES_MAX];
    int count = choose_rows(pane, rows);
    List *list = &pane->list;
    list_begin(ui, list, area, count);
    for (int i = list->top; i < MIN(list->end, count); i++) {
        particle_row(pane, rows[i], i);
    }
    if (pane->desk->glance.particle_count == 0) {
        ui_notice(ui, area,
                  desk_needs_pilot(pane->desk)
                      ? "No particle is alive. Press F2, then hold the left button to thrust."
                      : "No particle is alive.");
    }
}

static void note_stop(void *state)
{
    ((ParticlePane *)state)->reveals = REVEAL_CURRENT;
}

static void show(void *state, uint32_t followed)
{
    (void)followed;
    ParticlePane *pane = state;
    pane->reveals = REVEAL_FOLLOWED;
    if (!pane->desk->is_maximised) {
        desk_reveal(pane->desk, PANE_PARTICLES);
    }
}

const PaneKind particles_pane = {"Particles",        sizeof(ParticlePane),   describe,
                                 .perform = perform, .note_stop = note_stop, .show = show};
