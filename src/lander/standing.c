#include "lander/standing.h"

#include "arclander/board.h"

enum { LANDER_LIVES = 3, DEMO_WAITING = 0, DEMO_WRECKED = 2, VDU_SCREEN_START = 148 };

static int32_t word_at(const ProgramInfo *info, const ArcMachine *machine, const char *name)
{
    uint32_t address = info_value(info, name), word = 0;
    return address != 0 && arc_machine_peek_word(machine, address, &word) ? (int32_t)word : 0;
}

/* A constant in each program tells it from whatever else a ROM or a state has put there. */
static bool is_in_memory(const ProgramInfo *info, const ArcMachine *machine)
{
    ArcBoardStatus board = arc_board_status(machine);
    if (!info->game || board.awaits_program || board.exits > 0) {
        return false;
    }
    return info->game == &demo_game
               ? word_at(info, machine, "screenStartQuery") == VDU_SCREEN_START
               : (uint32_t)word_at(info, machine, "workspaceAddr") == info->symbols.workspace;
}

/* A mod that is built from source may have moved the launchpad. */
static bool is_on_launchpad(const ProgramInfo *info, const ArcMachine *machine)
{
    enum { USUAL_LAUNCHPAD_Y = 0x02EC0000 };
    uint32_t named = info_value(info, "LAUNCHPAD_Y"), ship[3] = {0};
    for (uint32_t axis = 0; axis < 3; axis++) {
        arc_machine_peek_word(machine, info_value(info, "xPlayer") + 4 * axis, &ship[axis]);
    }
    return MAX(ship[0], ship[2]) / info->tile < LANDER_LAUNCHPAD_TILES &&
           (int32_t)ship[1] >= (named ? (int32_t)named : USUAL_LAUNCHPAD_Y);
}

static Standing read_lander(const ProgramInfo *info, const ArcMachine *machine)
{
    Standing standing = {GAME_UNDER_WAY, word_at(info, machine, "currentScore"),
                         word_at(info, machine, "initialScore"), is_on_launchpad(info, machine)};
    int32_t lives = word_at(info, machine, "remainingLives");
    if (lives <= 0) {
        standing.phase = GAME_OVER;
    } else if (lives >= LANDER_LIVES && standing.score == standing.par && standing.is_on_pad) {
        standing.phase = GAME_WAITING;
    }
    return standing;
}

static Standing read_demo(const ProgramInfo *info, const ArcMachine *machine)
{
    int32_t phase = word_at(info, machine, "phase");
    return (Standing){.phase = phase == DEMO_WAITING   ? GAME_WAITING
                               : phase == DEMO_WRECKED ? GAME_OVER
                                                       : GAME_UNDER_WAY,
                      .score = word_at(info, machine, "score")};
}

Standing standing_read(const ProgramInfo *info, const ArcMachine *machine)
{
    /* Lander sets its variables up between the ends of its first two frames. */
    if (arc_machine_status(machine).frames < 2 || !is_in_memory(info, machine)) {
        return (Standing){.phase = GAME_ABSENT};
    }
    return info->game == &demo_game ? read_demo(info, machine) : read_lander(info, machine);
}

/* As its first frame ends, every release of Lander has unpacked itself, and has yet to copy its
 * first high score from among its code. */
static uint32_t address_of_best(const ProgramInfo *info, bool is_starting)
{
    return !info->game ? 0
                       : info_value(info, is_starting ? info->game->first_best_score
                                                      : info->game->best_score);
}

bool standing_restore_best(const ProgramInfo *info, const ArcMachine *machine, int32_t best,
                           ArcStampedInput *event)
{
    ArcStatus status = arc_machine_status(machine);
    bool is_starting = status.frames == 0;
    uint32_t address = address_of_best(info, is_starting), held = 0;
    ArcInput poke = {ARC_INPUT_POKE, .address = address, .value = (uint32_t)best};
    *event = is_starting ? (ArcStampedInput){ARC_AT_FRAME, 1, poke}
                         : (ArcStampedInput){ARC_AT_TIME, status.time + 1, poke};
    if (address == 0) {
        return false;
    }
    return is_starting || (is_in_memory(info, machine) &&
                           arc_machine_peek_word(machine, address, &held) && (int32_t)held < best);
}

bool standing_holds_best(const ProgramInfo *info, uint32_t address)
{
    return address == address_of_best(info, true) || address == address_of_best(info, false);
}

bool standing_is_game_running(const ProgramInfo *info, ArcMachine *machine)
{
    const Symbols *symbols = &info->symbols;
    return arc_cpu_register(arc_machine_cpu(machine), symbols->workspace_register) ==
           symbols->workspace;
}

/* ---- The end of a game ---- */

static void note_finish(void *context, uint32_t address)
{
    (void)address;
    Finish *finish = context;
    Standing standing = standing_read(finish->info, finish->machine);
    if (standing.phase == GAME_OVER && standing_is_game_running(finish->info, finish->machine)) {
        finish->ended_at = arc_machine_status(finish->machine).time;
        finish->score = standing.score;
    }
}

void finish_watch(Finish *finish, const ProgramInfo *info, ArcMachine *machine)
{
    finish_close(finish);
    uint32_t address = info->game ? info_value(info, info->game->game_over) : 0;
    if (address != 0) {
        ArcWatcher watcher = {"the end of a game", finish, .reached = note_finish};
        *finish =
            (Finish){info, machine, .watch = arc_watch_begin(arc_machine_cpu(machine), &watcher)};
        arc_watch_address(finish->watch, address, true);
    }
}

void finish_close(Finish *finish)
{
    arc_watch_end(finish->watch);
    *finish = (Finish){0};
}
