#include "lander/tours/tour.h"

#include "debug/engine/command.h"
#include "debug/engine/goal.h"

/* Where a command left the machine, so that it need not run again. */
typedef struct {
    uint64_t instruction; /* 0 until it has run */
    uint32_t registers[16];
    bool has_moved;
} Visit;

struct Tour {
    Debugger *debugger;
    TourFile file;
    Visit *visits; /* the start, and then one for each command */
    size_t step;   /* counting from 0 */
    size_t done;   /* how many commands have been obeyed */
    Buffer answers;
    ArcError failure;
    unsigned arrivals;
    bool has_ended;
};

static Visit here(const Tour *tour)
{
    ArcMachine *machine = debugger_machine(tour->debugger);
    Visit visit = {.instruction = instant_next_instruction(instant_of(machine))};
    for (unsigned i = 0; i < COUNT_OF(visit.registers); i++) {
        visit.registers[i] = arc_cpu_register(arc_machine_cpu(machine), i);
    }
    return visit;
}

static bool is_at(const Tour *tour, const Visit *visit)
{
    Visit now = here(tour);
    return now.instruction == visit->instruction &&
           memcmp(now.registers, visit->registers, sizeof now.registers) == 0;
}

/* Fails if the user has changed the past since. */
static bool revisit(Tour *tour, const Visit *visit)
{
    if (visit->instruction > 0) {
        debugger_travel(tour->debugger, visit->instruction, "");
    }
    return is_at(tour, visit);
}

/* ---- Going to a step ---- */

static void note_done(Tour *tour)
{
    Visit *visit = &tour->visits[++tour->done];
    *visit = here(tour);
    visit->has_moved = visit->instruction != visit[-1].instruction;
    Buffer *output = debugger_output(tour->debugger);
    if (!visit->has_moved) {
        buffer_append(&tour->answers, output->bytes, output->size);
    }

    buffer_truncate(output, 0);
}

static void arrive(Tour *tour)
{
    tour->arrivals++;
    TourPlace place = tour_place(tour);
    debugger_print(tour->debugger, "%sStep %zu of %zu: %s\n", buffer_text(&tour->answers),
                   place.number, place.count, place.note);
}

static void go_on(Tour *tour);

static void after_running(void *context)
{
    note_done(context);
    go_on(context);
}

static bool repeat_quickly(Tour *tour)
{
    const Visit *known = &tour->visits[tour->done + 1];
    if (known->has_moved && revisit(tour, known)) {
        return true;
    }
    if (known->has_moved) {
        revisit(tour, known - 1);
    }
    return false;
}

static void go_on(Tour *tour)
{
    while (tour->done < tour->file.steps.items[tour->step].end) {
        const TourCommand *command = &tour->file.commands.items[tour->done];
        ArcError cause;
        buffer_truncate(debugger_output(tour->debugger), 0);
        if (!repeat_quickly(tour) && !debugger_execute(tour->debugger, command->text, &cause)) {
            arc_fail(&tour->failure, "%s:%u: %s", tour->file.name.text, command->line,
                     cause.message);
            debugger_halt(tour->debugger, DEBUG_STOP_FAILED, "%s", tour->failure.message);
            return;
        }
        if (debugger_is_running(tour->debugger)) {
            buffer_truncate(debugger_output(tour->debugger), 0);
            debugger_hurry_then(tour->debugger, after_running, tour);
            return;
        }
        note_done(tour);
    }
    arrive(tour);
}

/* It starts from the latest step before that is still as it was. */
static void go_to(Tour *tour, size_t step)
{
    size_t from = step;
    for (; from > 0 && !revisit(tour, &tour->visits[tour->file.steps.items[from - 1].end]);
         from--) {
    }
    if (from == 0) {
        revisit(tour, &tour->visits[0]);
    }
    tour->done = from > 0 ? tour->file.steps.items[from - 1].end : 0;
    tour->step = step;
    tour->has_ended = false;
    tour->failure.message[0] = '\0';
    buffer_truncate(&tour->answers, 0);
    go_on(tour);
}

/* ---- Looking ---- */

TourPlace tour_place(const Tour *tour)
{
    if (!tour || tour->has_ended) {
        return (TourPlace){0};
    }
    const TourStep *step = &tour->file.steps.items[tour->step];
    bool has_failed = tour->failure.message[0], is_done = tour->done == step->end;
    bool is_running = debugger_is_running(tour->debugger);
    return (TourPlace){tour->file.title,
                       has_failed ? tour->failure.message : step->note,
                       tour->step + 1,
                       tour->file.steps.count,
                       .is_under_way = !is_done && !has_failed && is_running,
                       .is_there = is_done && !is_running && is_at(tour, &tour->visits[tour->done]),
                       .is_done = is_done,
                       .has_failed = has_failed,
                       .arrivals = tour->arrivals,
                       .camera = step->has_scene ? &step->camera : NULL};
}

bool tour_lights(const Tour *tour, const char *word)
{
    const char *lights =
        tour_place(tour).is_there ? tour->file.steps.items[tour->step].lights : NULL;
    for (size_t length = strlen(word); lights && (lights = strchr(lights, ' '));) {
        lights++;
        if (text_starts_with(lights, word) && (lights[length] == ' ' || lights[length] == '\0')) {
            return true;
        }
    }
    return false;
}

/* ---- The command ---- */

static bool obey(Request *request)
{
    Tour *tour = request->context;
    if (request_take(request, "off")) {
        tour->has_ended = true;
        debugger_pause(tour->debugger);
        return request_end(request);
    }
    /* Next first finishes a step that was interrupted. */
    bool is_done = tour->done == tour->file.steps.items[tour->step].end || tour->failure.message[0];
    uint32_t number = (uint32_t)tour->step + 1;
    if (request_take(request, "next")) {
        number += is_done;
    } else if (request_take(request, "back")) {
        number--;
    } else if (!request_is_done(request) && !request_value(request, &number)) {
        return false;
    }
    if (number < 1 || number > tour->file.steps.count) {
        return arc_fail(request->error, "the tour has steps 1 to %zu", tour->file.steps.count);
    }
    if (!request_end(request)) {
        return false;
    }
    go_to(tour, number - 1);
    return !tour->failure.message[0] || arc_fail(request->error, "%s", tour->failure.message);
}

static const Command commands[] = {
    {"tour", "", "[next|back|STEP|off]", obey, true, .summary = "Go to a step of the tour",
     .details = "By itself, it returns to the step that you left.\n", .words = "next back off"},
};

/* ---- Life ---- */

/* By way of a goal, so that every front end sees a stop. */
static void set_off(void *context)
{
    Tour *tour = context;
    tour->visits[0] = here(tour);
    go_on(tour);
}

Tour *tour_open(Debugger *debugger, const char *where, const GameDescription *game, ArcError *error)
{
    TourFile file;
    if (!tour_file_read(&file, where, game, error)) {
        return NULL;
    }
    Tour *tour = calloc(1, sizeof *tour);
    Visit *visits = calloc(file.commands.count + 1, sizeof *visits);
    if (!tour || !visits) {
        free(tour);
        free(visits);
        tour_file_free(&file);
        arc_fail(error, "not enough memory");
        return NULL;
    }
    *tour = (Tour){.debugger = debugger, .file = file, .visits = visits};
    debugger_add_commands(debugger, &(CommandSet){"The tour", commands, COUNT_OF(commands), tour});
    debugger_pursue(debugger, &(Goal){.instruction = here(tour).instruction + 1});
    debugger_hurry_then(debugger, set_off, tour);
    return tour;
}

void tour_close(Tour *tour)
{
    if (tour) {
        debugger_pause(tour->debugger);
        debugger_remove_commands(tour->debugger, tour);
        tour_file_free(&tour->file);
        buffer_free(&tour->answers);
        free(tour->visits);
        free(tour);
    }
}
