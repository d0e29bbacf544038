/* Conditions and loops. A loop whose test failed, or rests on an unknown name, does not go round.
 */
#include "assembler/internal.h"

static void fail_here(Assembler *as, const char *message)
{
    asm_fail(as, statement_at(as, as->statement)->text, "%s", message);
}

/* ---- Passing over statements ---- */

static bool opens(const Assembler *as, uint32_t index, Role closer)
{
    return closer == ROLE_ENDIF
               ? statement_at(as, index)->opens_block
               : role_at(as, index) == (closer == ROLE_ENDCASE ? ROLE_CASE : ROLE_WHILE);
}

static bool divides(const Assembler *as, uint32_t index, Role closer)
{
    Role role = role_at(as, index);
    return closer == ROLE_ENDIF ? role == ROLE_ELSE && statement_at(as, index)->starts_line
                                : role == ROLE_WHEN || role == ROLE_OTHERWISE;
}

/* Goes on after the end of the block, or perhaps after its next ELSE, WHEN or OTHERWISE. Returns
 * the role of that statement. */
static Role skip_to(Assembler *as, Role closer, bool stops_at_part)
{
    unsigned depth = 0;
    for (uint32_t i = as->run.next; i < (uint32_t)as->statements.count; i++) {
        Role role = role_at(as, i);
        as->work++;
        if (depth == 0 && (role == closer || (stops_at_part && divides(as, i, closer)))) {
            as->run.next = i + 1;
            return role;
        }
        depth += opens(as, i, closer);
        depth -= role == closer;
    }
    fail_here(as, closer == ROLE_ENDIF     ? "this has no ENDIF. Add one where the block ends"
                  : closer == ROLE_ENDCASE ? "this has no ENDCASE. Add one after the last WHEN"
                                           : "this WHILE has no ENDWHILE. Add one where it ends");
    return closer;
}

void flow_skip_line(Assembler *as)
{
    scan_skip_rest(as);
    as->run.next = statement_at(as, as->statement)->line_end;
}

void flow_end(Assembler *as)
{
    scan_skip_rest(as);
    as->run.has_ended = true;
}

/* IF and WHILE need no colon before the next statement. */
static void go_on_from(Assembler *as, uint32_t statement, const char *rest)
{
    as->run.next = statement + (*rest == '\0');
    as->run.resume = *rest ? rest : NULL;
}

static const char *go_on(Assembler *as)
{
    const char *rest = as->has_failed ? "" : scan_here(as);
    go_on_from(as, as->statement, rest);
    scan_skip_rest(as);
    return rest;
}

/* ---- Conditions ---- */

static bool condition(Assembler *as)
{
    return expression_word(as) != 0;
}

/* As in BASIC, the first ELSE on the line is taken, whichever IF it seems to belong to. */
static void go_to_else(Assembler *as)
{
    const Statement *statement = statement_at(as, as->statement);
    flow_skip_line(as);
    for (uint32_t i = as->statement + 1; i < statement->line_end; i++) {
        as->work++;
        if (role_at(as, i) == ROLE_ELSE && statement_at(as, i)->line == statement->line) {
            as->run.next = i + 1;
            return;
        }
    }
}

void flow_if(Assembler *as)
{
    bool holds = condition(as);
    bool has_then = scan_take_keyword(as, "THEN");
    if (!holds && has_then && statement_at(as, as->statement)->opens_block) {
        skip_to(as, ROLE_ENDIF, true);
    } else if (!holds || as->has_failed) {
        go_to_else(as);
    } else {
        go_on(as);
    }
}

void flow_else(Assembler *as)
{
    if (statement_at(as, as->statement)->starts_line) {
        skip_to(as, ROLE_ENDIF, false);
    } else {
        flow_skip_line(as);
    }
}

static bool matches(Assembler *as, uint32_t when, Value value)
{
    Bookmark bookmark = asm_visit(as, when);
    asm_charge(as, strlen(as->at) + 8);
    as->is_unsure = bookmark.is_unsure;
    bool is_equal;
    do {
        const char *start = scan_here(as);
        is_equal = value_compare(as, value, expression_value(as), start) == 0;
    } while (!is_equal && scan_take(as, ","));
    if (!is_equal && !scan_is_done(as)) {
        scan_fail(as, "a comma or a colon");
    }
    asm_return(as, bookmark);
    return is_equal;
}

void flow_case(Assembler *as)
{
    Value value = expression_value(as);
    if (!scan_take_keyword(as, "OF")) {
        scan_fail(as, "OF");
    }
    bool is_found = false;
    while (!is_found && !as->is_stopped) {
        is_found =
            skip_to(as, ROLE_ENDCASE, true) != ROLE_WHEN || matches(as, as->run.next - 1, value);
    }
}

/* The part before it has been run. */
void flow_when(Assembler *as)
{
    scan_skip_rest(as);
    skip_to(as, ROLE_ENDCASE, false);
}

/* ---- Loops ---- */

static void open_loop(Assembler *as, Loop loop)
{
    loop.statement = as->statement;
    loop.body = go_on(as);
    if (as->run.loop_count == MAX_LOOP_DEPTH) {
        asm_fail(as, statement_at(as, as->statement)->text,
                 "loops are nested more than %d deep. Check that each has its end", MAX_LOOP_DEPTH);
    } else {
        as->run.loops[as->run.loop_count++] = loop;
    }
}

/* NULL if no such loop is the innermost. As in BASIC, a program may leave inner ones unfinished. */
static const Loop *loop_to_close(Assembler *as, unsigned kind, const char *otherwise)
{
    Run *run = &as->run;
    unsigned outer = run->call ? run->call->outer_loops : 0;
    while (as->is_program && run->loop_count > outer &&
           run->loops[run->loop_count - 1].kind != kind) {
        run->loop_count--;
    }
    if (run->loop_count == outer || run->loops[run->loop_count - 1].kind != kind) {
        fail_here(as, otherwise);
        return NULL;
    }
    return &run->loops[run->loop_count - 1];
}

static bool close_loop(Assembler *as, bool goes_round)
{
    if (goes_round) {
        const Loop *loop = &as->run.loops[as->run.loop_count - 1];
        go_on_from(as, loop->statement, loop->body);
    } else {
        as->run.loop_count--;
    }
    return goes_round;
}

/* As in BASIC, the body always runs once. */
void flow_for(Assembler *as)
{
    Loop loop = {LOOP_FOR, .counter = place_read(as)};
    scan_expect(as, "=");
    place_set(as, loop.counter, expression_value(as), NAME_VARIABLE);
    if (!scan_take_keyword(as, "TO")) {
        scan_fail(as, "TO and the last value");
    }
    loop.limit = expression_number(as);
    const char *step = scan_here(as);
    loop.step = scan_take_keyword(as, "STEP") ? expression_number(as) : 1;
    if (!as->has_failed && place_get(as, loop.counter).is_integer && as->is_program) {
        loop.limit = (int32_t)value_to_word(as, loop.limit, step);
        loop.step = (int32_t)value_to_word(as, loop.step, step);
    }
    if (loop.step == 0) {
        asm_refuse(as, step, "with a step of 0 the loop would never end. Give another");
    }
    loop.counter.kind = as->has_failed || as->is_unsure ? PLACE_NONE : loop.counter.kind;
    open_loop(as, loop);
}

static bool step_loop(Assembler *as, Word named)
{
    const Loop *loop = loop_to_close(as, LOOP_FOR, "this NEXT has no FOR. Take it out");
    if (!loop || loop->counter.kind == PLACE_NONE) {
        return loop && close_loop(as, false);
    }
    Word name = loop->counter.name;
    if (named.length > 0 && (named.length != name.length ||
                             memcmp(named.start, name.start, (size_t)name.length) != 0)) {
        asm_fail(as, named.start,
                 "the loop that ends here is of %.*s. Give that one its NEXT first", name.length,
                 name.start);
        return close_loop(as, false);
    }
    Bookmark bookmark = asm_visit(as, loop->statement);
    asm_charge(as, (size_t)name.length);
    Value next = value_of_real(as, place_get(as, loop->counter).number + loop->step, name.start);
    bool goes_round = loop->step > 0 ? next.number <= loop->limit : next.number >= loop->limit;
    place_set(as, loop->counter, next, NAME_VARIABLE);
    goes_round &= !as->has_failed && !as->run.is_adrift;
    asm_return(as, bookmark);
    return close_loop(as, goes_round);
}

void flow_next(Assembler *as)
{
    do {
        if (step_loop(as, scan_name(as))) {
            scan_skip_rest(as);
        }
    } while (scan_take(as, ","));
}

static bool may_go_round(const Assembler *as)
{
    return !as->has_failed && !as->is_unsure && !as->run.is_adrift;
}

void flow_repeat(Assembler *as)
{
    open_loop(as, (Loop){.kind = LOOP_REPEAT});
}

void flow_until(Assembler *as)
{
    const char *start = scan_here(as);
    bool is_done = condition(as);
    const Loop *loop = loop_to_close(as, LOOP_REPEAT, "this UNTIL has no REPEAT. Take it out");
    if (loop && loop->statement + 1 == as->statement && !is_done && !strstr(start, "FN")) {
        asm_unsupported(as, start, word_of("a loop that only waits"));
    }
    if (loop) {
        close_loop(as, !is_done && may_go_round(as));
    }
}

void flow_while(Assembler *as)
{
    Loop loop = {LOOP_WHILE, .condition = as->at};
    if (condition(as)) {
        open_loop(as, loop);
    } else {
        scan_skip_rest(as);
        skip_to(as, ROLE_ENDWHILE, false);
    }
}

void flow_endwhile(Assembler *as)
{
    const Loop *loop = loop_to_close(as, LOOP_WHILE, "this ENDWHILE has no WHILE. Take it out");
    if (loop) {
        Bookmark bookmark = asm_visit(as, loop->statement);
        as->at = loop->condition;
        asm_charge(as, strlen(as->at));
        bool goes_round = condition(as) && may_go_round(as);
        asm_return(as, bookmark);
        close_loop(as, goes_round);
    }
}

void flow_check_loops(Assembler *as)
{
    static const char *const messages[] = {
        [LOOP_FOR] = "this FOR has no NEXT. Add one where the loop ends",
        [LOOP_REPEAT] = "this REPEAT has no UNTIL. Add one where the loop ends",
        [LOOP_WHILE] = "this WHILE has no ENDWHILE. Add one where it ends",
    };
    for (unsigned i = 0; i < as->run.loop_count; i++) {
        asm_visit(as, as->run.loops[i].statement);
        fail_here(as, messages[as->run.loops[i].kind]);
    }
}
