/* The commands that move the machine, forwards and backwards. */

#include "arclander/video.h"
#include "base/bits.h"
#include "base/number.h"
#include "debug/engine/engine.h"

/* ---- Forwards ---- */

static bool pursue(Request *request, Goal goal)
{
    if (!request_end(request) || !request_can_run(request)) {
        return false;
    }
    debugger_pursue(request->debugger, &goal);
    return true;
}

static bool step_over(Request *request, const StepOver *step)
{
    if (!request_end(request) || !request_can_run(request)) {
        return false;
    }
    debugger_step_over(request->debugger, step);
    return true;
}

static bool resume(Request *request)
{
    return pursue(request, (Goal){0});
}

static bool interrupt(Request *request)
{
    if (!request_end(request)) {
        return false;
    }
    debugger_interrupt(request->debugger);
    return true;
}

static bool stepi(Request *request)
{
    uint32_t count = 0;
    return request_count(request, &count) &&
           pursue(request, (Goal){.instruction = debugger_instruction(request->debugger) + count,
                                  .is_hurried = true});
}

static bool nexti(Request *request)
{
    StepOver step = {0};
    return request_count(request, &step.count) && step_over(request, &step);
}

/* NULL at the outermost level. */
static const CallStack *calls_to_leave(Request *request)
{
    const CallStack *stack = debugger_call_stack(request->debugger);
    if (stack->depth == 0) {
        arc_fail(request->error, "no call is in progress: this is the outermost routine");
        return NULL;
    }
    return stack;
}

static bool finish(Request *request)
{
    const CallStack *stack = calls_to_leave(request);
    return stack &&
           step_over(request, &(StepOver){.calls = *stack, .depth = stack->depth - 1, .count = 1});
}

/* One that cannot be worked out stops the run, so that it is not missed. */
static bool until_condition_holds(void *context, const char **reason)
{
    const Debugger *debugger = context;
    uint32_t value = 0;
    bool is_known =
        expression_evaluate(&debugger->until_condition, debugger->machine, &value, NULL);
    *reason = is_known ? NULL : "The condition could not be worked out";
    return value != 0 || !is_known;
}

static bool until(Request *request)
{
    Debugger *debugger = request->debugger;
    if (request_is_done(request)) {
        uint32_t pc = debugger_pc(debugger);
        AddressRange behind = {symbols_routine_range(debugger->symbols, pc).start, pc + 4};
        return step_over(request, &(StepOver){.avoid = behind, .count = 1});
    }
    Goal goal = {.addresses.count = 1, .context = debugger, .quest = "the chosen instruction"};
    if (!request_address(request, goal.addresses.items) ||
        !breakpoints_check_code(goal.addresses.items[0], request->error)) {
        return false;
    }
    if (request_take(request, "if")) {
        Expression condition;
        if (!expression_compile(&condition, request->rest, debugger->symbols, request->error)) {
            return false;
        }
        debugger->until_condition = condition;
        goal.has_arrived = until_condition_holds;
        request->rest = "";
    }
    return pursue(request, goal);
}

static bool step_frame(Request *request)
{
    uint32_t count = 0;
    uint64_t frames = arc_machine_status(request->debugger->machine).frames;
    return request_count(request, &count) &&
           pursue(request, (Goal){.frame = frames + count, .is_hurried = true});
}

static const Command forwards[] = {
    {"continue", "c run r", "", resume, true, .summary = "Run until a breakpoint or watchpoint"},
    {"interrupt", "stop pause", "", interrupt, .summary = "Stop a run"},
    {"stepi", "si s step", "[N]", stepi, true, .summary = "Run one instruction, or N"},
    {"nexti", "ni n next", "[N]", nexti, true,
     .summary = "Run one instruction, or N, taking a call as one",
     .details = "A call ends when its caller runs again, even if it never returns.\n"},
    {"finish", "fin", "", finish, true, .summary = "Run until the present call is over"},
    {"until", "u advance", "[WHERE [if CONDITION]]", until, .summary = "Run to an address",
     .details = "With no address, run until past this instruction: out of a loop.\n"},
    {"step-frame", "sf next-frame", "[N]", step_frame, true,
     .summary = "Run to the end of this frame, or of the Nth"},
};

const CommandSet run_commands = {"Running", forwards, COUNT_OF(forwards), NULL};

/* ---- Backwards ---- */

/* The instruction that is `count` before the present. Inside a call, the first is that call. */
static uint64_t instruction_before(const Debugger *debugger, uint32_t count)
{
    uint64_t counted = instant_of(debugger->machine).instructions;
    return counted >= count ? counted + 1 - count : 0;
}

static bool reverse_stepi(Request *request)
{
    uint32_t count = 0;
    if (!request_count(request, &count)) {
        return false;
    }
    debugger_travel(request->debugger, instruction_before(request->debugger, count), "");
    return true;
}

static bool reverse_nexti(Request *request)
{
    uint32_t count = 0;
    if (!request_count(request, &count)) {
        return false;
    }
    debugger_step_back_over(request->debugger, count);
    return true;
}

static bool reverse_finish(Request *request)
{
    const CallStack *stack = request_end(request) ? calls_to_leave(request) : NULL;
    if (stack) {
        debugger_travel(request->debugger, stack->calls[stack->depth - 1].instruction, "");
    }
    return stack != NULL;
}

static bool reverse_continue(Request *request)
{
    if (!request_end(request)) {
        return false;
    }
    debugger_reverse(request->debugger);
    return true;
}

static void travel_to_frame(Debugger *debugger, uint64_t frame)
{
    history_seek_frame(debugger->history, frame);
    if (arc_machine_status(debugger->machine).frames < frame) {
        debugger_pursue(debugger,
                        &(Goal){.frame = frame, .is_hurried = true, .passes_breakpoints = true});
    } else if (instant_compare(instant_of(debugger->machine), history_oldest(debugger->history)) ==
               0) {
        debugger_travel(debugger, 0, "");
    } else {
        debugger_halt(debugger, DEBUG_STOP_ARRIVED, "%s", "");
    }
}

static bool reverse_frame(Request *request)
{
    Debugger *debugger = request->debugger;
    uint32_t count = 0;
    if (!request_count(request, &count)) {
        return false;
    }
    ArcStatus now = arc_machine_status(debugger->machine);
    history_seek_frame(debugger->history, now.frames);
    bool was_at_end = now.in_call && instant_of(debugger->machine).instructions == now.instructions;
    travel_to_frame(debugger, now.frames - MIN(now.frames, count - !was_at_end));
    return true;
}

/* Instructions are counted in more bits than an expression has. */
static bool read_large(Request *request, uint64_t *number)
{
    uint32_t word = 0;
    if (number_parse(request->rest, number)) {
        return true;
    }
    bool done = request_value(request, &word) && request_end(request);
    *number = word;
    return done;
}

static bool go_to(Request *request)
{
    Debugger *debugger = request->debugger;
    uint64_t number = 0;
    if (!read_large(request, &number)) {
        return false;
    }
    if (number <= history_newest(debugger->history).instructions) {
        debugger_travel(debugger, number, "");
        return true;
    }
    history_seek_instruction(debugger->history, number);
    if (debugger_instruction(debugger) == number) {
        debugger_travel(debugger, number, "");
    } else {
        debugger_pursue(
            debugger,
            &(Goal){.instruction = number, .is_hurried = true, .passes_breakpoints = true});
    }
    return true;
}

static bool go_to_frame(Request *request)
{
    uint64_t frame = 0;
    if (!read_large(request, &frame)) {
        return false;
    }
    travel_to_frame(request->debugger, frame);
    return true;
}

static bool go_to_end(Request *request)
{
    Debugger *debugger = request->debugger;
    if (!request_end(request)) {
        return false;
    }
    history_seek(debugger->history, history_newest(debugger->history));
    debugger_halt(debugger, DEBUG_STOP_ARRIVED, "This is the end of the history");
    return true;
}

static bool last_write(Request *request)
{
    uint32_t address = 0, length = 0;
    Expression expression;
    if (expression_compile(&expression, request->rest, request->debugger->symbols, NULL) &&
        expression_is_register(&expression)) {
        return why_go_to_writer(request->debugger, request->rest, request->error);
    }
    if (!request_range(request, &address, &length) || !request_end(request) ||
        !breakpoints_check_data(address, length, request->error)) {
        return false;
    }
    debugger_find_writer(request->debugger, address, length);
    return true;
}

bool request_pixel(Request *request, uint32_t *x, uint32_t *y, uint32_t *address)
{
    if (!request_value(request, x)) {
        return false;
    }
    request_take(request, ",");
    if (!request_value(request, y)) {
        return false;
    }
    bool is_drawn = !request_take(request, "shown") && request_take(request, "drawn");
    ArcScreen screen = arc_video_screen(request->debugger->machine);
    if (*x >= (uint32_t)screen.width || *y >= (uint32_t)screen.height) {
        return arc_fail(request->error, "that is outside the screen, which is %d by %d",
                        screen.width, screen.height);
    }
    uint32_t offset = (*y * (uint32_t)screen.width + *x) * (uint32_t)screen.bits_per_pixel / 8;
    *address = (is_drawn ? screen.drawn : screen.shown) + offset;
    return request_end(request) && breakpoints_check_data(*address, 1, request->error);
}

static bool last_pixel(Request *request)
{
    uint32_t x = 0, y = 0, address = 0;
    if (!request_pixel(request, &x, &y, &address)) {
        return false;
    }
    debugger_find_writer(request->debugger, address, 1);
    return true;
}

static const Command backwards[] = {
    {"reverse-stepi", "rsi rs reverse-step", "[N]", reverse_stepi, true,
     .summary = "Go back one instruction, or N"},
    {"reverse-nexti", "rni rn reverse-next", "[N]", reverse_nexti, true,
     .summary = "Go back one instruction, or N, taking a call as one"},
    {"reverse-finish", "rfin", "", reverse_finish, true,
     .summary = "Go back to the instruction that made the present call"},
    {"reverse-continue", "rc", "", reverse_continue, true,
     .summary = "Go back to the last breakpoint or watchpoint",
     .details = "At a watchpoint, it stops in front of the instruction that made the access.\n"},
    {"reverse-frame", "rf", "[N]", reverse_frame, true,
     .summary = "Go back to the end of the last frame, or of the Nth last"},
    {"goto", "", "N", go_to, .summary = "Go to the front of instruction number N, counting from 1",
     .details = "It may be in the past or the future. Breakpoints on the way are passed.\n"},
    {"goto-frame", "", "N", go_to_frame, .summary = "Go to the end of frame N",
     .details = "It may be in the past or the future. Breakpoints on the way are passed.\n"},
    {"goto-end", "", "", go_to_end, .summary = "Go to the latest moment in the history"},
    {"last-write", "lw who", "REGISTER|WHERE[, LENGTH]", last_write, true,
     .summary = "Go back to the instruction that last wrote to a register or an address",
     .details = "For the address that a register holds, write [r10].\n"},
    {"last-pixel", "", "X Y [shown|drawn]", last_pixel, true,
     .summary = "Go back to the instruction that last drew a pixel",
     .details = "X and Y count from the top left of the bank on display, or of the one being "
                "drawn.\n",
     .words = "shown drawn"},
};

const CommandSet reverse_commands = {"Time travel", backwards, COUNT_OF(backwards), NULL};
