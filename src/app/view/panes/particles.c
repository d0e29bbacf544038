/* The table of live particles. */
#include "app/view/panes/pane.h"
#include "app/view/tour_bar.h"
#include "lander/routines.h"

typedef struct {
    ViewModel *model;
    List list;
    enum { REVEAL_NONE, REVEAL_CURRENT, REVEAL_FOLLOWED } reveals;
} ParticlePane;

enum { KINDS = PARTICLE_OTHER + 1, ALL_KINDS = (1 << KINDS) - 1, ROWS_FOR_ADVICE = 7 };

/* ---- Kinds ---- */

static void count_kinds(const ViewModel *model, unsigned counts[KINDS])
{
    for (size_t i = 0; i < model->glance.particle_count; i++) {
        counts[model->glance.particles[i].kind]++;
    }
}

static unsigned all_but(unsigned kind)
{
    return ALL_KINDS & ~(1U << kind);
}

static void perform(void *state, Action id)
{
    ParticlePane *pane = state;
    if (id != DO_FILTER) {
        return;
    }
    unsigned counts[KINDS] = {0}, *hidden = &pane->model->hidden_kinds, kind = 0;
    count_kinds(pane->model, counts);
    while (*hidden != 0 && *hidden != all_but(kind++)) {
    }
    while (kind < KINDS && counts[kind] == 0) {
        kind++;
    }
    *hidden = kind < KINDS ? all_but(kind) : 0;
    model_reveal(pane->model, PANE_PARTICLES);
}

static void legend(ViewModel *model, SDL_Rect bar)
{
    Ui *ui = &model->ui;
    unsigned counts[KINDS] = {0}, *hidden = &model->hidden_kinds;
    count_kinds(model, counts);
    Pen pen = ui_pen(ui, bar);
    pen_print(&pen, COLOUR_TEXT, "%3zu of %u", model->glance.particle_count,
              model->tools->info.particles.capacity);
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
                is_alone ? "every kind" : "this kind alone",
                view_action_key(model, DO_FILTER).text);
        if (ui_clicked(ui, cells)) {
            *hidden = is_alone ? 0 : all_but(kind);
        }
    }
}

/* ---- Following ---- */

static void follow_bar(ViewModel *model, SDL_Rect bar)
{
    static const Action buttons[] = {DO_BIRTH, DO_NEXT_UPDATE, DO_NEXT_DEATH, DO_LET_GO,
                                     ACTION_NONE};
    const Particle *followed = model->glance.followed;
    ui_fill(&model->ui, bar, COLOUR_BAR);
    if (model->glance.follow != FOLLOW_NONE) {
        view_action_buttons(model, buttons, &bar);
    }
    Pen pen = ui_pen(&model->ui, bar);
    if (followed) {
        pen_print(&pen, COLOUR_BLUE, "Following the %s in slot %u",
                  particle_kind_name(followed->kind), followed->slot);
    } else if (model->glance.follow == FOLLOW_NONE) {
        pen_print(&pen, COLOUR_DIM, "Click a row's kind to follow it, or a number to see why");
    } else {
        pen_print(&pen, COLOUR_BLUE, "The followed particle %s",
                  model->glance.follow == FOLLOW_UNBORN ? "is not yet born"
                  : model->glance.follow == FOLLOW_DEAD ? "has died"
                                                        : "is changing slots");
    }
}

/* ---- The table ---- */

static void headings(ViewModel *model, SDL_Rect row)
{
    Pen pen = ui_pen(&model->ui, row);
    pen_print(&pen, COLOUR_DIM, "slot    %-7s%8s%8s%8s %7s%7s%7s%5s flags", "kind", "x", "y", "z",
              "vx", "vy", "vz", "life");
    ui_hint(&model->ui, row,
            "Positions are in tiles, with y downwards; velocities in tiles a frame");
}

/* One of the words of its record. */
static void field(ViewModel *model, const Particle *particle, unsigned word, SDL_Rect cells)
{
    Ui *ui = &model->ui;
    if (!ui_hovers(ui, cells)) {
        return;
    }
    uint32_t address = particle->address + 4 * word, value = 0;
    char expression[16];
    SDL_snprintf(expression, sizeof expression, "[0x%X]", (unsigned)address);
    arc_machine_peek_word(model->machine, address, &value);
    ui_outline(ui, cells, ui->line, COLOUR_FAINT);
    ui_hint(ui, cells, "Its %s: &%08X = %s. Click to see why",
            known_particle_field(&model->tools->info, address), (unsigned)value,
            word == PARTICLE_FLAGS ? particles_describe_flags(model->tools->particles, value).text
                                   : variable_meaning(model, address, value).text);
    if (ui_clicked(ui, cells)) {
        model_ask_why(model, expression);
    } else if (ui->event.kind == UI_PRESS && ui->event.button == SDL_BUTTON_RIGHT) {
        popup_value(model, expression);
    }
}

static void particle_row(ParticlePane *pane, const Particle *particle, int index)
{
    Ui *ui = &pane->model->ui;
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
    ViewModel *model = pane->model;
    particle_hint(model, row, particle);
    for (unsigned axis = 0; axis < AXES; axis++) {
        field(model, particle, axis,
              pen_print(&pen, COLOUR_TEXT, "%8.2f", in_tiles(model, particle->position[axis])));
    }
    pen_skip(&pen, 1);
    for (unsigned axis = 0; axis < AXES; axis++) {
        field(model, particle, AXES + axis,
              pen_print(&pen, COLOUR_DIM, "%7.3f", in_tiles(model, particle->velocity[axis])));
    }
    field(model, particle, PARTICLE_LIFE, pen_print(&pen, COLOUR_TEXT, "%5d", (int)particle->life));
    pen_skip(&pen, 1);
    field(model, particle, PARTICLE_FLAGS,
          pen_print(&pen, COLOUR_DIM, "%s",
                    particles_describe_flags(model->tools->particles, particle->flags).text));
    if (tour_lights_particle(model, particle)) {
        tour_mark(model, row);
    }
    if (list_chose(ui, list, index, row)) {
        particle_follow(pane->model, particle);
    } else if (ui_right_clicked(ui, row)) {
        popup_command(pane->model, "Follow it", "follow %u", particle->slot);
        popup_command(pane->model, "Go back to its birth", "follow %u\nbirth", particle->slot);
        popup_show(pane->model, "Show it in Memory", PANE_MEMORY, particle->address);
    }
}

/* Lists the slots that pass the filter, and moves the cursor to one that is to be revealed. */
static int choose_rows(ParticlePane *pane, const Particle *rows[PARTICLES_MAX])
{
    const Glance *glance = &pane->model->glance;
    const Particle *wanted =
        pane->reveals == REVEAL_CURRENT && glance->current ? glance->current : glance->followed;
    int count = 0;
    for (size_t i = 0; i < MIN(glance->particle_count, PARTICLES_MAX); i++) {
        const Particle *particle = &glance->particles[i];
        if ((particle == wanted && (pane->reveals != REVEAL_NONE || glance->is_running)) ||
            (pane->reveals == REVEAL_CURRENT && tour_lights_particle(pane->model, particle))) {
            pane->list.cursor = count;
            pane->list.reveals = true;
        }
        if (particle_is_shown(pane->model, particle)) {
            rows[count++] = particle;
        }
    }
    pane->reveals = REVEAL_NONE;
    return count;
}

static void describe(void *state, SDL_Rect area)
{
    ParticlePane *pane = state;
    Ui *ui = &pane->model->ui;
    if (!model_has_particles(pane->model)) {
        ui_notice(ui, area,
                  "This program is not one whose particles are known. For a rebuilt Lander, "
                  "give its listing with --symbols.");
        return;
    }
    legend(pane->model, cut_top(&area, ui->row + 3 * ui->line));
    if (pane->model->glance.follow != FOLLOW_NONE || area.h >= ROWS_FOR_ADVICE * ui->row) {
        follow_bar(pane->model, cut_bottom(&area, bar_height(ui)));
    }
    headings(pane->model, cut_top(&area, ui->row));
    const Particle *rows[PARTICLES_MAX];
    int count = choose_rows(pane, rows);
    List *list = &pane->list;
    list_begin(ui, list, area, count);
    for (int i = list->top; i < MIN(list->end, count); i++) {
        particle_row(pane, rows[i], i);
    }
    if (pane->model->glance.particle_count == 0) {
        ui_notice(ui, area,
                  model_needs_pilot(pane->model) ? "No particle is alive. Choose Next plume."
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
    if (!pane->model->is_maximised) {
        model_reveal(pane->model, PANE_PARTICLES);
    }
}

const PaneKind particles_pane = {"Particles",        sizeof(ParticlePane),   describe,
                                 .perform = perform, .note_stop = note_stop, .show = show,
                                 .menu = {DO_FILTER}};
