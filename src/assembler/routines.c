/* FN and PROC. A call runs the routine's statements from within the statement that makes it. */
#include "assembler/internal.h"
#include "base/suggest.h"

enum { MAX_PARAMETERS = 32 };

typedef struct {
    Word name; /* in the DEF; an array's has its bracket */
    bool is_returned, is_unsure;
    Place argument; /* if it is returned */
    Value value;
} Parameter;

typedef ARRAY(Parameter) Parameters;

void routine_define(Assembler *as, uint32_t statement)
{
    Word name = word_at(skip_blanks(statement_at(as, statement)->text + strlen("DEF")));
    as->statement = statement;
    uint32_t index = name.length > 0 && name.length <= MAX_NAME_LENGTH ? names_add(as, name) : NONE;
    if (index != NONE && name_at(as, index)->routine == NONE) {
        name_at(as, index)->routine = statement;
    }
}

bool routine_exists(Assembler *as, Word name)
{
    uint32_t index = names_find(as, name);
    return index != NONE && name_at(as, index)->routine != NONE;
}

static bool is_array(Word name)
{
    return name.start[name.length - 1] == '(';
}

/* A name, or an array's with its brackets. Empty after a failure. */
static Word variable(Assembler *as)
{
    Word name = scan_expect_name(as);
    if (name.length > 0 && *as->at == '(') {
        as->at++;
        name.length++;
        scan_expect(as, ")");
    }
    return name;
}

/* ---- Calls ---- */

static bool read_parameters(Assembler *as, uint32_t definition, Parameters *parameters)
{
    Bookmark bookmark = asm_visit(as, definition);
    asm_charge(as, strlen(as->at) + 40);
    scan_name(as);
    if (scan_take(as, "(")) {
        do {
            Parameter parameter = {.is_returned = scan_take_keyword(as, "RETURN")};
            parameter.name = variable(as);
            if (parameters->count == MAX_PARAMETERS) {
                asm_fail(as, as->at, "a routine may have only %d parameters", MAX_PARAMETERS);
            }
            array_push(parameters, parameter);
        } while (!as->has_failed && scan_take(as, ","));
        scan_expect(as, ")");
    }
    bool ok = !as->has_failed && asm_added(as, parameters->failed ? NULL : parameters);
    asm_return(as, bookmark);
    return ok;
}

static void read_argument(Assembler *as, Parameter *parameter)
{
    const char *start = scan_here(as);
    if (is_array(parameter->name)) {
        Place place = place_read(as);
        const Array *array = place.kind == PLACE_ARRAY ? place_array(as, place.name) : NULL;
        if (!array) {
            asm_fail(as, start, "expected a whole array, such as table()");
        }
        parameter->value.start = array ? (uint32_t)(array - as->arrays.items) : NONE;
        parameter->is_returned = false;
        return;
    }
    bool is_text = parameter->name.start[parameter->name.length - 1] == '$';
    if (parameter->is_returned) {
        Place place = parameter->argument = place_read(as);
        uint32_t index = place.kind == PLACE_NAME ? names_find(as, place.name) : NONE;
        bool is_new =
            place.kind == PLACE_NAME && (index == NONE ? !names_is_set_anywhere(as, place.name)
                                                       : name_at(as, index)->run != as->run_number);
        parameter->value = is_new ? (Value){.is_text = is_text} : place_get(as, place);
    } else {
        parameter->value = expression_value(as);
    }
    if (parameter->value.is_text != is_text) {
        asm_refuse(as, start, "%.*s needs %s", parameter->name.length, parameter->name.start,
                   is_text ? "text" : "a number");
        parameter->value = (Value){.is_text = is_text};
    }
}

/* A label that is not known yet must not stop the call, or the code after it would move. */
static void read_arguments(Assembler *as, Word name, Parameters *parameters)
{
    bool has_list = *as->at == '(' || (parameters->count > 0 && *scan_here(as) == '(');
    size_t count = 0;
    for (bool has_more = has_list && scan_take(as, "("); has_more && count < parameters->count;) {
        bool was_unsure = as->is_unsure;
        as->is_unsure = false;
        read_argument(as, parameters->items + count);
        parameters->items[count++].is_unsure = as->is_unsure || as->has_failed;
        as->is_unsure |= was_unsure;
        has_more = count < parameters->count && scan_take(as, ",");
    }
    if (count < parameters->count || (has_list && !scan_take(as, ")"))) {
        asm_fail(as, name.start, "%.*s takes %u argument%s", name.length, name.start,
                 (unsigned)parameters->count, parameters->count == 1 ? "" : "s");
        scan_skip_rest(as);
    }
    for (; count < parameters->count; count++) {
        Parameter *missing = parameters->items + count;
        missing->value =
            (Value){.is_text = missing->name.start[missing->name.length - 1] == '$', .start = NONE};
        missing->is_unsure = true;
    }
}

static void run_body(Assembler *as, uint32_t definition, Parameters *parameters, Call *call)
{
    Run *run = &as->run;
    uint32_t next = run->next;
    Call *caller = run->call;
    bool was_in_brackets = run->is_in_brackets;
    size_t shadowed = as->shadowed.count;
    Bookmark bookmark = asm_visit(as, definition);
    for (size_t i = 0; i < parameters->count; i++) {
        as->is_unsure = parameters->items[i].is_unsure;
        names_shadow(as, parameters->items[i].name, parameters->items[i].value);
    }
    call->outer_loops = run->loop_count;
    run->call = call;
    run->is_in_brackets = false;
    run->next = definition + 1;
    asm_run(as);

    asm_visit(as, definition);
    if (!call->has_returned && !run->has_ended && !as->is_stopped) {
        asm_fail(as, statement_at(as, definition)->text, "this never returns. End it with %s",
                 call->is_function ? "= and its value" : "ENDPROC");
    }
    for (size_t i = 0; i < parameters->count; i++) {
        Parameter *parameter = parameters->items + i;
        parameter->value = parameter->is_returned ? names_get(as, parameter->name) : (Value){0};
    }
    call->is_unsure |= as->is_unsure || as->has_failed;
    names_unshadow(as, shadowed);
    run->data = call->keeps_data ? call->data : run->data;
    run->loop_count = call->outer_loops;
    run->call = caller;
    run->is_in_brackets = was_in_brackets;
    run->next = next;
    asm_return(as, bookmark);
}

static void fail_unknown(Assembler *as, Word name)
{
    char typed[MAX_NAME_LENGTH + 1] = "";
    memcpy(typed, name.start, (size_t)name.length);
    Suggestion suggestion = {.typed = typed};
    for (uint32_t i = 0; asm_would_report(as) && i < (uint32_t)as->names.count; i++) {
        if (name_at(as, i)->routine != NONE) {
            suggest_consider(&suggestion, name_at(as, i)->text);
        }
    }
    asm_fail(as, name.start, "there is no DEF %s. %s%s%s", typed,
             suggestion.best ? "Did you mean " : "Add one, or INCLUDE the library that has it",
             suggestion.best ? suggestion.best : "", suggestion.best ? "?" : "");
    scan_skip_rest(as);
}

Value routine_call(Assembler *as, Word name)
{
    Call call = {.is_function = *name.start == 'F'};
    Parameters parameters = {0};
    uint32_t definition =
        routine_exists(as, name) ? name_at(as, names_find(as, name))->routine : NONE;
    if (definition == NONE) {
        fail_unknown(as, name);
    } else if (!read_parameters(as, definition, &parameters)) {
        as->has_failed = true;
        scan_skip_rest(as);
    } else if (asm_descend(as)) {
        read_arguments(as, name, &parameters);
        run_body(as, definition, &parameters, &call);
        as->depth--;
        as->is_unsure |= call.is_unsure;
        for (size_t i = 0; i < parameters.count; i++) {
            place_set(as, parameters.items[i].argument, parameters.items[i].value, NAME_VARIABLE);
        }
    }
    array_free(&parameters);
    return call.result;
}

/* ---- Statements ---- */

void routine_proc(Assembler *as)
{
    as->at -= strlen("PROC");
    routine_call(as, scan_name(as));
}

static Call *call_in_progress(Assembler *as, const char *what)
{
    if (!as->run.call) {
        asm_fail(as, statement_at(as, as->statement)->text,
                 "%s is outside any call. Put END before the first DEF", what);
        scan_skip_rest(as);
    }
    return as->run.call;
}

void routine_endproc(Assembler *as)
{
    Call *call = call_in_progress(as, "this ENDPROC");
    if (call && call->is_function) {
        asm_fail(as, statement_at(as, as->statement)->text, "an FN ends with = and its value");
    }
    if (call) {
        call->has_returned = true;
    }
}

void routine_result(Assembler *as)
{
    Call *call = call_in_progress(as, "this =");
    if (call) {
        call->result = expression_value(as);
        call->is_unsure = as->is_unsure || as->has_failed;
        call->has_returned = true;
    }
}

void routine_local(Assembler *as)
{
    if (scan_take_keyword(as, "ERROR")) {
        return;
    }
    Call *call = call_in_progress(as, "this LOCAL");
    if (call && scan_take(as, "DATA")) {
        call->keeps_data = true;
        call->data = as->run.data;
        return;
    }
    for (bool has_more = call && !scan_is_done(as); has_more; has_more = scan_take(as, ",")) {
        Word name = variable(as);
        if (name.length > 0) {
            names_shadow(as, name,
                         (Value){.is_text = name.start[name.length - 1] == '$', .start = NONE});
        }
    }
}
