#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "app/view/panes.h"
#include "formats/file.h"

enum {
    BASE_FONT_SIZE = 12, /* at VIEW_WIDTH x VIEW_HEIGHT */
    SMALLEST_FONT_SIZE = 8,
    /* In milliseconds: how long a command may hold up the window, how long a search may leave the
     * old picture there, and the least time between pictures while running. */
    PATIENCE = 40,
    SEARCH_GRACE = 200,
    LIVE_INTERVAL = 15,
};

/* ---- Size ---- */

static SDL_Rect window_area(const View *view)
{
    SDL_Rect area = {0};
    SDL_GetRendererOutputSize(view->ui.renderer, &area.w, &area.h);
    return area;
}

/* A larger window is given to more text at first, and then to larger text. Going by pixels makes
 * this right on HiDPI screens too, whether or not the desktop says that they are. */
static int font_size(const View *view)
{
    SDL_Rect area = window_area(view);
    int points = 1;
    SDL_GetWindowSize(view->window, &points, NULL);
    double density = (double)area.w / MAX(points, 1);
    double fit = fmin((double)area.w / VIEW_WIDTH, (double)area.h / VIEW_HEIGHT);
    double scale = fmax(0.85 * fit, density * fmin(1, fmax(fit / density, 0.8)));
    double size = scale * (BASE_FONT_SIZE + view->layout.zoom);
    return MAX(SMALLEST_FONT_SIZE, (int)lround(size));
}

static bool fit_font(View *view)
{
    Glyphs *glyphs = &view->ui.glyphs;
    int size = font_size(view);
    return size == glyphs->size || glyphs_load(glyphs, view->ui.renderer, view->font_path, size);
}

/* ---- Keeping up with the machine ---- */

static void note_stop(View *view)
{
    view->stop_serial = debugger_stop(view->debugger)->serial;
    view->stack.cursor = 0;
    view->particles.reveals = REVEAL_CURRENT;
    view->code.cursor = debugger_pc(view->debugger);
    view->code.reveals = true;
    timeline_note_stop(view);
    game_note_stop(view);
    map_note_stop(view);
    memory_note_stop(view);
    chips_note_stop(view);
}

static void catch_up(View *view)
{
    Buffer *output = debugger_output(view->debugger);
    if (output->size > 0) {
        console_print(view, LINE_OUTPUT, buffer_text(output));
        buffer_truncate(output, 0);
        view->is_stale = true;
    }
    bool is_running = debugger_is_running(view->debugger);
    if (!is_running && view->stop_serial != debugger_stop(view->debugger)->serial) {
        note_stop(view);
        view->is_stale = true;
    }
    view->is_stale |= is_running != view->glance.is_running ||
                      arc_machine_status(view->machine).time != view->glance.status.time;
}

static void take_glance(View *view)
{
    Glance *glance = &view->glance;
    *glance = (Glance){.is_running = debugger_is_running(view->debugger),
                       .status = arc_machine_status(view->machine),
                       .pc = debugger_pc(view->debugger),
                       .follow = glance->follow};
    glance->is_searching = glance->is_running && debugger_is_hurrying(view->debugger);
    if (!has_particles(view) || glance->is_searching) {
        return;
    }
    sightings_update(&view->game.sightings, view->tools->particles);
    glance->follow = particles_follow_state(view->tools->particles);
    glance->particles = particles_list(view->tools->particles, &glance->particle_count);
    for (size_t i = 0; i < glance->particle_count; i++) {
        const Particle *particle = &glance->particles[i];
        glance->current = particle->is_current ? particle : glance->current;
        glance->followed = particle->is_followed ? particle : glance->followed;
    }
}

/* ---- Passes ---- */

static void run_pass(View *view, const UiEvent *event)
{
    Ui *ui = &view->ui;
    SDL_Rect window = window_area(view), area = window;
    take_glance(view);
    ui_begin(ui, window, event);
    ui_fill(ui, window, COLOUR_GAP);
    ui->is_covered = view->release_keys != NULL;
    toolbar(view, &area);
    status_bar(view, cut_top(&area, ui->row + 2 * ui->pad));
    SDL_Rect hints = cut_bottom(&area, ui->row + ui->pad);
    if (view->shows_help) {
        help_sheet(view, area);
    } else {
        layout_panes(view, area);
    }
    hint_bar(view, hints);
}

void view_command(View *view, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(view->command, sizeof view->command, format, arguments);
    va_end(arguments);
}

/* A short step is finished at once, so that it feels instant. */
static bool execute(Debugger *debugger, const char *line, ArcError *error)
{
    bool done = debugger_execute(debugger, line, error);
    uint32_t start = SDL_GetTicks();
    while (debugger_is_running(debugger) && debugger_is_hurrying(debugger) &&
           SDL_GetTicks() - start < PATIENCE) {
        debugger_advance(debugger, &(ArcLimits){.field = true});
    }
    return done;
}

bool view_execute(View *view, const char *line, ArcError *error)
{
    catch_up(view);
    console_print(view, LINE_COMMAND, line);
    view->console.rows_back = 0;
    bool done = execute(view->debugger, line, error);
    catch_up(view);
    if (!done) {
        console_print(view, LINE_ERROR, error->message);
    }
    view->drawn_at = SDL_GetTicks();
    return done;
}

void view_execute_quietly(View *view, const char *line)
{
    catch_up(view);
    execute(view->debugger, line, &view->complaint);
    buffer_truncate(debugger_output(view->debugger), 0);
}

void view_offer(View *view, const UiEvent *event)
{
    view_action_resume(view);
    catch_up(view);
    run_pass(view, event);
    prompt_finish(view);
    if (view->action != DO_NOTHING) {
        view_action_perform(view, view->action);
        view->action = DO_NOTHING;
    }
    if (view->command[0]) {
        view_execute(view, view->command, &view->complaint);
        view->command[0] = '\0';
    }
}

void view_copy_pane(View *view)
{
    Buffer transcript = {0}, text = {0};
    view->ui.transcript = &transcript;
    run_pass(view, &(UiEvent){0});
    view->ui.transcript = NULL;
    const char *title = pane_title(view->layout.focus);
    for (const char *line = buffer_text(&transcript); *line; line += strcspn(line, "\n") + 1) {
        if (strncmp(line, title, strlen(title)) == 0 && line[strlen(title)] == ' ') {
            const char *words = line + strlen(title);
            for (int number = 0; number < 3; number++) {
                words += 1 + strcspn(words + 1, " ");
            }
            buffer_append(&text, words + 1, strcspn(words, "\n"));
        }
    }
    SDL_SetClipboardText(buffer_text(&text));
    buffer_free(&transcript);
    buffer_free(&text);
}

static void set_cursor(View *view, SDL_SystemCursor shape)
{
    if (!view->cursors[shape]) {
        view->cursors[shape] = SDL_CreateSystemCursor(shape);
    }
    if (view->cursors[shape] && SDL_GetCursor() != view->cursors[shape]) {
        SDL_SetCursor(view->cursors[shape]);
    }
}

static void draw(View *view)
{
    Ui *ui = &view->ui;
    Buffer transcript = {0};
    ui->transcript = view->transcript_path ? &transcript : NULL;
    run_pass(view, NULL);
    ui->transcript = NULL;
    SDL_RenderSetClipRect(ui->renderer, NULL);
    SDL_SetRenderDrawBlendMode(ui->renderer, SDL_BLENDMODE_NONE);
    set_cursor(view, ui->cursor);
    if (strcmp(buffer_text(&transcript), buffer_text(&view->transcript)) != 0 &&
        !file_write(view->transcript_path, transcript.bytes, transcript.size, &view->complaint)) {
        console_print(view, LINE_ERROR, view->complaint.message);
        view->transcript_path = NULL;
        buffer_free(&transcript);
    }
    buffer_free(&view->transcript);
    view->transcript = transcript;
}

bool view_draw(View *view, const ArcField *live, const char *release_keys, bool force)
{
    view_action_resume(view);
    timeline_follow_slider(view);
    catch_up(view);
    bool is_flown = release_keys != NULL;
    view->is_stale |= is_flown != view->was_flown;
    if (view->was_flown && !is_flown && !debugger_is_running(view->debugger)) {
        input_note_landing(view);
    }
    uint32_t interval = !debugger_is_running(view->debugger)   ? 0
                        : debugger_is_hurrying(view->debugger) ? SEARCH_GRACE
                                                               : LIVE_INTERVAL;
    if (!force && (!view->is_stale || SDL_GetTicks() - view->drawn_at < interval)) {
        return false;
    }
    view->drawn_at = SDL_GetTicks();
    view->is_stale = false;
    view->was_flown = is_flown;
    fit_font(view);
    view->live = live;
    view->release_keys = release_keys;
    draw(view);
    view->live = NULL;
    view->release_keys = NULL;
    return true;
}

/* ---- Life ---- */

View *view_open(SDL_Window *window, SDL_Renderer *renderer, DebugTools *tools, ArcError *error)
{
    View *view = calloc(1, sizeof *view);
    if (!view) {
        arc_fail(error, "not enough memory for the debugger's view");
        return NULL;
    }
    view->window = window;
    view->tools = tools;
    view->debugger = tools->debugger;
    view->machine = debugger_machine(tools->debugger);
    view->ui = (Ui){.renderer = renderer, .mouse = {-1, -1}};
    view->font_path = glyphs_find_font();
    view->transcript_path = getenv("ARCLANDER_VIEW_TEXT");
    view->layout.focus = PANE_CONSOLE;
    view->layout.tab = has_particles(view) ? PANE_PARTICLES : PANE_MEMORY;
    if (!fit_font(view)) {
        arc_fail(error, "cannot draw the debugger's font: %s", SDL_GetError());
        view_close(view);
        return NULL;
    }
    const Symbols *symbols = debugger_symbols(view->debugger);
    view->memory.cursor = symbols->has_workspace ? symbols->workspace : symbols->image.start;
    view->memory.top = view->memory.cursor;
    console_print(view, LINE_NOTE,
                  "The buttons type their commands here. Type help for a list; Tab completes.");
    debugger_show_places(view->debugger, false);
    note_stop(view);
    DebugStopKind kind = debugger_stop(view->debugger)->kind;
    if (kind == DEBUG_STOP_BREAKPOINT || kind == DEBUG_STOP_WATCHPOINT) {
        input_note_landing(view);
    }
    view->is_stale = true;
    return view;
}

void view_close(View *view)
{
    if (!view) {
        return;
    }
    for (size_t i = 0; i < COUNT_OF(view->cursors); i++) {
        if (view->cursors[i]) {
            SDL_FreeCursor(view->cursors[i]);
        }
    }
    if (view->transcript_path) {
        file_write(view->transcript_path, "", 0, NULL);
    }
    debugger_show_places(view->debugger, true);
    game_free(&view->game);
    glyphs_free(&view->ui.glyphs);
    buffer_free(&view->console.log);
    buffer_free(&view->transcript);
    SDL_free(view->font_path);
    free(view);
}
