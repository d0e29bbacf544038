#include "view/rig.h"

#include <stdio.h>
#include <string.h>

#include "arclander/flight.h"
#include "demo/demo.h"
#include "host/file.h"

int start_sdl(void **state)
{
    (void)state;
    SDL_setenv("SDL_VIDEODRIVER", "dummy", 1);
    SDL_setenv("DBUS_SESSION_BUS_ADDRESS", "disabled:", 1);
    return SDL_Init(SDL_INIT_VIDEO);
}

int stop_sdl(void **state)
{
    (void)state;
    SDL_Quit();
    return 0;
}

void open_rig_on(Rig *rig, const DebugSources *program, const char *flight, SDL_Point size,
                 int density)
{
    ArcMachine *machine = arc_machine_create(&(ArcConfig){0}, NULL);
    assert_true(arc_machine_load(machine, program->image, NULL));
    if (flight) {
        Buffer path = {0};
        ArcFlight input;
        buffer_printf(&path, SOURCE_DIR "/tests/flights/%s.flight", flight);
        assert_true(arc_flight_read(&input, buffer_text(&path), NULL));
        assert_true(arc_flight_queue(&input, machine, NULL));
        arc_flight_free(&input);
        buffer_free(&path);
    }
    *rig = (Rig){.tools.debugger = debugger_create(machine, &(DebugHost){0})};
    assert_true(debug_tools_open_with(&rig->tools, program, NULL));
    rig->window = SDL_CreateWindow("", 0, 0, size.x, size.y, 0);
    rig->surface = SDL_CreateRGBSurfaceWithFormat(0, size.x * density, size.y * density, 32,
                                                  SDL_PIXELFORMAT_RGB888);
    rig->renderer = SDL_CreateSoftwareRenderer(rig->surface);
    bindings_init(&rig->bindings);
    rig->view = view_open(rig->window, rig->renderer, &rig->tools, &rig->bindings, NULL);
    assert_non_null(rig->view);
}

static DebugSources demo(void)
{
    return (DebugSources){demo_image(), .source = SOURCE_DIR "/roms/demo"};
}

void open_rig(Rig *rig, int width, int height, int density)
{
    DebugSources program = demo();
    open_rig_on(rig, &program, NULL, (SDL_Point){width, height}, density);
}

void open_demo_flight(Rig *rig, int width, int height)
{
    DebugSources program = demo();
    open_rig_on(rig, &program, "demo", (SDL_Point){width, height}, 1);
}

void close_rig(Rig *rig)
{
    Debugger *debugger = rig->tools.debugger;
    ArcMachine *machine = debugger_machine(debugger);
    view_close(rig->view);
    SDL_DestroyRenderer(rig->renderer);
    SDL_FreeSurface(rig->surface);
    SDL_DestroyWindow(rig->window);
    debug_tools_close(&rig->tools);
    debugger_destroy(debugger);
    arc_machine_destroy(machine);
}

/* ---- Doing ---- */

ViewRequest send_event(Rig *rig, const SDL_Event *event)
{
    Canvas canvas = {.window = rig->window, .renderer = rig->renderer};
    UiEvent offer = ui_input_translate(&rig->input, &canvas, event, false);
    return offer.kind == UI_NONE ? VIEW_NO_REQUEST
                                 : view_handle_event(rig->view, &offer,
                                                     bindings_find(&rig->bindings, &offer.keysym,
                                                                   (KeyScope){.view_keys = true}));
}

void run_to_a_stop(Debugger *debugger, int most_fields)
{
    for (int i = 0; i < most_fields && debugger_is_running(debugger); i++) {
        debugger_advance(debugger, &(ArcLimits){.field = true});
    }
}

static void settle(Rig *rig)
{
    run_to_a_stop(rig->tools.debugger, 10000);
    assert_false(debugger_is_running(rig->tools.debugger));
    view_draw(rig->view, NULL, NULL, false);
}

void command(Rig *rig, const char *line)
{
    model_command(&rig->view->model, "%s", line);
    send_event(rig, &(SDL_Event){.key = {SDL_KEYDOWN, .keysym.sym = SDLK_CAPSLOCK}});
    assert_string_equal(rig->view->model.complaint.message, "");
    settle(rig);
}

void press(Rig *rig, Action action)
{
    Chord chord = rig->bindings.chords[action][0];
    send_event(
        rig, &(SDL_Event){.key = {SDL_KEYDOWN,
                                  .keysym = {.sym = chord.key, .mod = (uint16_t)chord.modifiers}}});
    settle(rig);
}

void point_at(Rig *rig, SDL_Point point)
{
    send_event(rig, &(SDL_Event){.motion = {SDL_MOUSEMOTION, .which = rig->mouse, .x = point.x,
                                            .y = point.y}});
}

static void set_button(Rig *rig, uint32_t type, uint8_t button, SDL_Point point)
{
    send_event(rig, &(SDL_Event){.button = {type, .which = rig->mouse, .button = button,
                                            .clicks = 1, .x = point.x, .y = point.y}});
}

void click_at(Rig *rig, SDL_Point point, uint8_t button)
{
    set_button(rig, SDL_MOUSEBUTTONDOWN, button, point);
    set_button(rig, SDL_MOUSEBUTTONUP, button, point);
    settle(rig);
}

void drag(Rig *rig, SDL_Point from, SDL_Point to)
{
    set_button(rig, SDL_MOUSEBUTTONDOWN, SDL_BUTTON_LEFT, from);
    point_at(rig, (SDL_Point){(from.x + to.x) / 2, (from.y + to.y) / 2});
    point_at(rig, to);
    set_button(rig, SDL_MOUSEBUTTONUP, SDL_BUTTON_LEFT, to);
    settle(rig);
}

void hold_finger(Rig *rig, SDL_Point point)
{
    set_button(rig, SDL_MOUSEBUTTONDOWN, SDL_BUTTON_LEFT, point);
    UiEvent hold;
    for (int waited = 0; (hold = ui_input_repeat(&rig->input)).kind == UI_NONE; waited++) {
        assert_true(waited < 100);
        SDL_FlushEvents(SDL_FIRSTEVENT, SDL_LASTEVENT);
        SDL_Delay(50);
    }
    view_handle_event(rig->view, &hold, ACTION_NONE);
    set_button(rig, SDL_MOUSEBUTTONUP, SDL_BUTTON_LEFT, point);
    settle(rig);
}

/* ---- Reading ---- */

static void transcribe(Rig *rig, Buffer *text)
{
    view_draw(rig->view, NULL, NULL, false);
    view_transcribe(rig->view, text);
}

static bool find(const char *transcript, const char *section, const char *text, SDL_Point *place)
{
    for (const char *line = transcript; *line; line = strchr(line, '\n') + 1) {
        if (strncmp(line, section, strlen(section)) != 0 || line[strlen(section)] != ' ') {
            continue;
        }
        char *words = NULL;
        int x = (int)strtol(line + strlen(section), &words, 10), y = (int)strtol(words, &words, 10);
        int width = (int)strtol(words, &words, 10);
        const char *match = strstr(++words, text);
        if (match && match < strchr(line, '\n')) {
            *place = (SDL_Point){
                x + count_characters(words, (size_t)(match - words)) * width + width / 2, y};
            return true;
        }
    }
    return false;
}

bool shows(Rig *rig, const char *section, const char *text)
{
    Buffer transcript = {0};
    SDL_Point place;
    transcribe(rig, &transcript);
    bool is_found = find(buffer_text(&transcript), section, text, &place);
    buffer_free(&transcript);
    return is_found;
}

SDL_Point place_of(Rig *rig, const char *section, const char *text)
{
    Buffer transcript = {0};
    SDL_Point place = {0, 0};
    transcribe(rig, &transcript);
    if (!find(buffer_text(&transcript), section, text, &place)) {
        fputs(buffer_text(&transcript), stderr);
        fail_msg("%s does not show '%s'", section, text);
    }
    buffer_free(&transcript);
    return place;
}

SDL_Rect area_of(Rig *rig, const char *section)
{
    Buffer transcript = {0}, name = {0};
    int numbers[4] = {0};
    transcribe(rig, &transcript);
    char *line = strstr(buffer_text(&transcript), buffer_set(&name, "@%s ", section));
    line = line ? line + name.size : NULL;
    for (size_t i = 0; line && i < COUNT_OF(numbers); i++) {
        numbers[i] = (int)strtol(line, &line, 10);
    }
    buffer_free(&transcript);
    buffer_free(&name);
    return (SDL_Rect){numbers[0], numbers[1], numbers[2], numbers[3]};
}

uint32_t evaluate(Rig *rig, const char *expression)
{
    uint32_t value = 0;
    assert_true(debugger_evaluate(rig->tools.debugger, expression, &value, NULL));
    return value;
}
