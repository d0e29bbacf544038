#include "xcheck/routines/routines.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "lander/releases.h"
#include "xcheck/compare/report.h"
#include "xcheck/reference/rig.h"
#include "xcheck/routines/behaviour.h"
#include "xcheck/routines/coverage.h"

enum { DEFAULT_COUNT = 10000, CASES_TO_CHOOSE_FROM = 500 };

typedef struct {
    const Options *options;
    TraceWriter *trace;
    Game game;
    Regions regions;
    Tally tally;
    Rig rig;
    bool is_release; /* or else a mod, which is free to behave otherwise */
    bool has_difference;
    unsigned gaps; /* instructions, outcomes and edges that the cases missed */
} RoutineRun;

/* One routine's part of a run. */
typedef struct {
    Routine routine;
    Coverage coverage;
    uint64_t outcomes[MAX_OUTCOMES], edges[EDGE_COUNT];
    /* For a mod: the cases of each outcome that are not as documented, and the first of them. */
    uint64_t changed[MAX_OUTCOMES];
    ArcError first_change[MAX_OUTCOMES];
} Survey;

static bool open_run(RoutineRun *run, const Target *target, ArcError *error)
{
    const ArcImage *image = &target->image;
    if (!game_find(&run->game, &target->info, image, error)) {
        return false;
    }
    run->is_release = known_program(image);
    run->regions = (Regions){{{0, run->game.memory_size}}, 1};
    if (!rig_open(&run->rig, &run->regions, &target->info.symbols, &run->tally, error)) {
        return false;
    }
    for (uint32_t i = 0; i < image->size; i++) {
        rig_load(&run->rig, (Store){image->load + i, image->bytes[i], 1});
    }
    return true;
}

static Scene run_scene(RoutineRun *run, Routine routine, uint64_t number)
{
    const Game *game = &run->game;
    Scene scene = scene_make(game, routine, run->options->seed, number);
    Exits exits = {{game->caller, NOWHERE}};
    if (game->is_lander) {
        /* Its plume is part of a longer routine, and its destruction may jump back into the loop.
         */
        exits.addresses[1] =
            routine == ROUTINE_EXHAUST ? game->code[routine].end : game->next_particle;
    }
    rig_run(&run->rig, &scene.state, RIG_MAX_STEPS, exits);
    return scene;
}

/* Only a release fails for what it does. */
static bool behaves(const RoutineRun *run, Survey *survey, const Scene *scene, uint64_t number,
                    ArcError *error)
{
    Result result = {run->rig.steps, run->rig.step_count, reference_memory(run->rig.reference)};
    unsigned outcome = behaviour_outcome(&run->game, scene);
    ArcError change;
    if (result.step_count > 0 ? behaviour_check(&run->game, scene, &result, &change)
                              : arc_fail(&change, "it ends where it starts")) {
        return true;
    }
    if (survey->changed[outcome]++ == 0) {
        arc_fail(&survey->first_change[outcome],
                 "%s case %" PRIu64 " (%s) is not as documented: %s",
                 game_routine_name(scene->routine), number,
                 behaviour_outcome_name(scene->routine, outcome), change.message);
    }
    return (!run->is_release && result.step_count > 0) ||
           arc_fail(error, "%s", survey->first_change[outcome].message);
}

static bool has_changes(const Survey *survey)
{
    bool has_any = false;
    for (unsigned outcome = 0; outcome < MAX_OUTCOMES; outcome++) {
        has_any |= survey->changed[outcome] > 0;
    }
    return has_any;
}

static void print_changes(const Survey *survey)
{
    if (!has_changes(survey)) {
        return;
    }
    printf("This is no known release, and its behaviour has changed. That is not an error.\n"
           "%12s  the first of them\n",
           "cases");
    for (unsigned outcome = 0; outcome < MAX_OUTCOMES; outcome++) {
        if (survey->changed[outcome] > 0) {
            printf("%12" PRIu64 "  %s\n", survey->changed[outcome],
                   survey->first_change[outcome].message);
        }
    }
    putchar('\n');
}

/* ---- Comparing ---- */

static void print_command_for_case(const RoutineRun *run, Routine routine, uint64_t number)
{
    Buffer line = {0};
    buffer_append_text(&line, "To see this case side by side:\n  arclander-xcheck routines");
    options_append_program(&line, run->options);
    buffer_printf(&line, " --routine %s --seed %" PRIu64 " --case %" PRIu64 "\n",
                  game_routine_name(routine), run->options->seed, number);
    report_line(&line);
}

static bool compare_case(RoutineRun *run, Survey *survey, uint64_t number, ArcError *error)
{
    bool show = run->options->only_case != 0;
    Scene scene = run_scene(run, survey->routine, number);
    unsigned outcome = behaviour_outcome(&run->game, &scene);
    if (show) {
        printf("Case %" PRIu64 " of %s: %s\n", number, game_routine_name(survey->routine),
               behaviour_outcome_name(survey->routine, outcome));
    }
    run->has_difference = !rig_compare(&run->rig, show);
    if (run->has_difference) {
        arc_fail(error, "the processors differ in %s case %" PRIu64,
                 game_routine_name(survey->routine), number);
    }
    if (run->has_difference || !behaves(run, survey, &scene, number, error)) {
        tally_clear_progress(&run->tally);
        print_command_for_case(run, survey->routine, number);
        return false;
    }
    coverage_add(&survey->coverage, run->rig.steps, run->rig.step_count);
    survey->outcomes[outcome]++;
    for (Edge edge = 0; edge < EDGE_COUNT; edge++) {
        survey->edges[edge] += bit(scene.edges, edge);
    }
    return true;
}

/* Returns whether this is a gap. */
static bool print_count(const char *name, uint64_t count)
{
    if (name) {
        printf("%12" PRIu64 "  %s%s\n", count, name, count == 0 ? "  NEVER MET" : "");
    }
    return name && count == 0;
}

static void print_survey(RoutineRun *run, const Survey *survey, uint64_t count)
{
    AddressRange code = run->game.code[survey->routine];
    tally_clear_progress(&run->tally);
    printf("%s in %s, 0x%X to 0x%X: %" PRIu64 " cases from seed %" PRIu64 "\n\n",
           survey->routine == ROUTINE_EXHAUST ? "The exhaust plume" : "Object destruction",
           run->game.info->title, code.start, code.end - 1, count, run->options->seed);
    run->gaps += coverage_print(&survey->coverage, run->rig.pristine);
    printf("\n%12s  outcome, %s\n", "cases",
           has_changes(survey) ? "as it would be in a release" : "in each case as documented");
    for (unsigned outcome = 0; outcome < MAX_OUTCOMES; outcome++) {
        run->gaps += print_count(behaviour_outcome_name(survey->routine, outcome),
                                 survey->outcomes[outcome]);
    }
    printf("\n%12s  edge\n", "cases");
    for (Edge edge = 0; edge < EDGE_COUNT; edge++) {
        run->gaps +=
            print_count(scene_edge_name(&run->game, survey->routine, edge), survey->edges[edge]);
    }
}

static bool compare_routine(RoutineRun *run, Survey *survey, ArcError *error)
{
    const Options *options = run->options;
    uint64_t first = options->only_case ? options->only_case : 1;
    uint64_t last = options->only_case ? first : options->count ? options->count : DEFAULT_COUNT;
    for (uint64_t number = first; number <= last; number++) {
        tally_show_progress(&run->tally, "case", number, last);
        if (!compare_case(run, survey, number, error)) {
            return false;
        }
    }
    if (!options->only_case) {
        print_survey(run, survey, last);
    }
    putchar('\n');
    return true;
}

/* ---- Recording ---- */

static void record_scene(RoutineRun *run, const Scene *scene, uint64_t number)
{
    char title[96];
    snprintf(title, sizeof title, "%s %" PRIu64 ": %s", game_routine_name(scene->routine), number,
             behaviour_outcome_name(scene->routine, behaviour_outcome(&run->game, scene)));
    trace_begin_case(run->trace, title, &run->regions);
    for (unsigned i = 0; i < scene->state.poke_count; i++) {
        trace_poke(run->trace, scene->state.pokes[i]);
    }
    trace_set_registers(run->trace, &scene->state.registers);
    for (size_t i = 0; i < run->rig.step_count; i++) {
        trace_step(run->trace, &run->rig.steps[i]);
    }
}

static bool record_routine(RoutineRun *run, Survey *survey, ArcError *error)
{
    uint64_t only = run->options->only_case;
    for (uint64_t number = only ? only : 1; number <= (only ? only : CASES_TO_CHOOSE_FROM);
         number++) {
        Scene scene = run_scene(run, survey->routine, number);
        if (!behaves(run, survey, &scene, number, error)) {
            return false;
        }
        /* Each outcome is wanted once with room for all the particles that it makes. */
        bool has_room = scene.particle_count < run->game.capacity / 2;
        bool is_new = has_room && survey->outcomes[behaviour_outcome(&run->game, &scene)]++ == 0;
        if (coverage_add(&survey->coverage, run->rig.steps, run->rig.step_count) || is_new) {
            record_scene(run, &scene, number);
        }
    }
    return true;
}

/* ---- Both ---- */

static bool for_each_routine(RoutineRun *run, bool (*work)(RoutineRun *, Survey *, ArcError *),
                             ArcError *error)
{
    const char *chosen = run->options->routine;
    bool ok = true;
    for (Routine routine = 0; ok && routine < ROUTINE_COUNT; routine++) {
        if (!chosen || strcmp(chosen, "both") == 0 ||
            strcmp(chosen, game_routine_name(routine)) == 0) {
            Survey survey = {.routine = routine};
            ok = coverage_open(&survey.coverage, &run->game, routine, error) &&
                 work(run, &survey, error);
            if (ok) {
                print_changes(&survey);
            }
            coverage_close(&survey.coverage);
        }
    }
    return ok;
}

bool routines_command(const Target *target, const Options *options, ArcError *error)
{
    RoutineRun run = {.options = options};
    bool ok = open_run(&run, target, error);
    if (ok) {
        ok = for_each_routine(&run, compare_routine, error);
        if (ok && !options->only_case) {
            puts(run.gaps == 0 ? "Full coverage" : "Coverage is INCOMPLETE");
        }
        tally_print(&run.tally, run.has_difference ? "1 difference" : "no difference");
    }
    rig_close(&run.rig);
    return ok && (run.gaps == 0 ||
                  arc_fail(error, "the cases leave %u instructions, outcomes or edges uncovered",
                           run.gaps));
}

bool routines_record(const Target *target, const Options *options, TraceWriter *trace,
                     ArcError *error)
{
    RoutineRun run = {.options = options, .trace = trace};
    bool ok = open_run(&run, target, error) && for_each_routine(&run, record_routine, error);
    rig_close(&run.rig);
    return ok;
}
