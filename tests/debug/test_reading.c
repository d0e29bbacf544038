/* Reading a program as source: its statements, data and headers, the index and the watch list. */
#include <stdlib.h>
#include <string.h>

#include "debug/rig.h"
#include "debug/source/fit.h"
#include "demo/demo.h"

static const char source[] = "LIMIT = 3 * 64      \\ How far to count\n"
                             "\n"
                             ".Start\n"
                             " MOV R0, #0\n"
                             ".again1\n"
                             " ADR R1, jumps      \\ Go by way of\n"
                             " MOV R14, PC        \\ the table\n"
                             " LDR PC, [R1]\n"
                             " CMP R0, #LIMIT\n"
                             " BLO again1\n"
                             " SWI \"OS_Exit\"\n"
                             "\n"
                             "\\ ********\n"
                             "\\    Name: Count\n"
                             "\\ Summary: Add one\n"
                             "\\ --------\n"
                             "\\ It keeps a tally too.\n"
                             "\\ --------\n"
                             "\\ Arguments:\n"
                             "\\\n"
                             "\\   R0            The number\n"
                             "\\                 so far\n"
                             "\\ ********\n"
                             ".Count\n"
                             " ADD R0, R0, #1\n"
                             " ADR R2, jumps\n"
                             " STR R0, [R2, #4]\n"
                             ".Leave\n"
                             " MOV PC, R14\n"
                             ".jumps\n"
                             " EQUD Count\n"
                             ".tally\n"
                             " EQUD &E1A00000\n"
                             " EQUS \"Well done\"\n"
                             " ALIGN\n";

typedef struct {
    Rig *rig;
    Symbols symbols;
    Commentary *commentary;
} Built;

static int set_up(void **state)
{
    static Built built;
    Assembly *assembly = assemble_text(&(AssemblerInput){.path = "s"}, source, strlen(source));
    assert_int_equal(assembly->problem_count, 0);
    ArcImage image = {assembly->bytes, assembly->size, assembly->load, assembly->exec};
    built = (Built){rig_open(guest_fly((ArcConfig){0}, &image, NULL), &image),
                    symbols_of_assembly(assembly), commentary_of_assembly(assembly)};
    assembly_free(assembly);
    debugger_set_names(built.rig->debugger, &built.symbols, built.commentary);
    *state = &built;
    return 0;
}

static int tear_down(void **state)
{
    Built *built = *state;
    rig_close(built->rig);
    symbols_free(&built->symbols);
    commentary_close(built->commentary);
    return 0;
}

static Rig *rig_of(void **state)
{
    return ((Built *)*state)->rig;
}

static void source_is_shown_until_its_word_changes(void **state)
{
    Rig *rig = rig_of(state);
    const char *listing = rig_do(rig, "read Start, 16");
    assert_contains(listing, "CMP     R0, #LIMIT\n");
    assert_contains(listing, "BLO     again1\n");
    assert_contains(listing, "EQUD    Count\n");
    assert_contains(listing, "EQUD    &E1A00000\n");
    assert_contains(listing, "EQUS    \"Well\"\n");
    assert_contains(rig_do(rig, "x/i tally"), "MOV     R0, R0\n");
    assert_contains(rig_do(rig, "set byte[Start + 16] = 7; read Start + 16, 1"), "R0, #7\n");
    assert_contains(rig_do(rig, "set [tally] = 5; read tally, 1"), "EQUD    &00000005\n");
}

static void what_scripts_compare_stays_plain(void **state)
{
    Rig *rig = rig_of(state);
    const char *listing = rig_do(rig, "list Start, 16");
    assert_contains(listing, "CMP     R0, #192\n");
    assert_contains(listing, "BCC     again1\n");
    assert_contains(listing, "MOV     R0, R0\n");
    assert_contains(rig_do(rig, "until Start + 16"), "CMP     R0, #192\n");
}

static void headers_and_constants_are_explained(void **state)
{
    Rig *rig = rig_of(state);
    assert_string_equal(rig_do(rig, "about Count + 4"),
                        "0x801C <Count>\nAdd one\n\nIt keeps a tally too.\n\n"
                        "Arguments:\n  R0  The number so far\n");
    assert_string_equal(rig_do(rig, "about limit"),
                        "LIMIT is the constant 0xC0\nLIMIT = 3 * 64\nHow far to count\n");
}

static void search_and_routines_find_names_and_comments(void **state)
{
    Rig *rig = rig_of(state);
    const char *found = rig_do(rig, "search COUNT");
    assert_contains(found, "0x0000801C Count ");
    assert_contains(found, "How far to count\nNames and comments with COUNT: 2\n");
    assert_contains(rig_do(rig, "search of the table"), "0x00008004 Start+0x4 ");
    assert_contains(rig_do(rig, "search #nothing"), "with #nothing: 0\n");
    assert_contains(rig_do(rig, "routines"), "Leave\nRoutines: 3\n");
    assert_contains(rig_do(rig, "routines add"), "Add one\nRoutines with add: 1\n");
}

static void references_are_read_from_the_code_and_seen_in_the_run(void **state)
{
    Rig *rig = rig_of(state);
    assert_string_equal(rig_do(rig, "touches tally"), "What touches tally: 0\n");
    assert_contains(rig_do(rig, "callers Count"), "EQUD    Count\nWhat leads to Count: 1\n");
    assert_contains(rig_do(rig, "callers Leave"), "(falls into it)\nWhat leads to Leave: 1\n");
    assert_contains(rig_do(rig, "touches LIMIT"), "#LIMIT\nWhat uses LIMIT: 1\n");

    rig_do(rig, "break again1 if r0 == 5; continue");
    uint32_t before = machine_digest(rig->machine);
    assert_contains(rig_do(rig, "touches tally"), "[R2, #4]  (written 5 times lately)\n");
    assert_contains(rig_do(rig, "callers Count"), "PC, [R1]  (taken 5 times lately)\n");
    assert_int_equal(machine_digest(rig->machine), before);
}

static void the_watch_list_shows_at_each_stop(void **state)
{
    Rig *rig = rig_of(state);
    rig_do(rig, "display tally; display r0 - 9; display [TALLY]");
    assert_contains(rig_do(rig, "until Leave"),
                    "1: [tally] = 0x00000001 1\n2: r0 - 9 = 0xFFFFFFF8 -8\n");
    assert_string_equal(rig_do(rig, "undisplay 1; display"), "1: r0 - 9 = 0xFFFFFFF8 -8\n");
    assert_contains(rig_refuse(rig, "undisplay 2"), "no number 2");
    assert_contains(rig_refuse(rig, "display talley"), "did you mean 'tally'");
}

static void newer_commands_take_no_abbreviation(void **state)
{
    Rig *rig = rig_of(state);
    assert_contains(rig_do(rig, "se r0 = 4; b; dis; info b"), "disabled");
    assert_contains(rig_do(rig, "sea tally"), "Names and comments");
}

/* The linker's map is the witness: nm gives "r" to what the source put in its data. */
static void the_demos_data_is_told_from_its_code(void **state)
{
    (void)state;
    Rig *rig = rig_demo((ArcConfig){0});
    unsigned counts[2] = {0};
    for (const char *line = demo_symbols(); *line; line += strcspn(line, "\n") + 1) {
        char type = line[strlen("00008000 ")];
        uint32_t address = (uint32_t)strtoul(line, NULL, 16);
        if (type != 'b' && address % 4 == 0 && address < GUEST_START + demo_image()->size) {
            CodeLine code = debugger_code_line(rig->debugger, address);
            if (code.is_data != (type == 'r')) {
                fail_msg("%s is shown as %s", code.label, code.text);
            }
            counts[code.is_data]++;
        }
    }
    assert_true(counts[0] > 50 && counts[1] > 10);
    rig_close(rig);
}

static void names_of_another_build_are_seen_to_have_slipped(void **state)
{
    (void)state;
    static const int slips[] = {4, -4, 24, 1024};
    static const char *const firsts[] = {"mainLoop", "hitTarget"};
    for (size_t i = 0; i < COUNT_OF(slips) * COUNT_OF(firsts); i++) {
        Symbols symbols = {0};
        ArcError reason;
        rig_read_symbols(&symbols, demo_symbols());
        assert_true(names_fit_code(&symbols, demo_image(), NULL));
        uint32_t first = symbols_find(&symbols, firsts[i % 2])->value;
        for (size_t j = 0; j < symbols_count(&symbols); j++) {
            Symbol *symbol = symbols_item(&symbols, j);
            symbol->value += symbol->value >= first ? (uint32_t)slips[i / 2] : 0;
        }
        symbols_sort(&symbols);
        assert_false(names_fit_code(&symbols, demo_image(), &reason));
        Buffer wanted = {0};
        assert_contains(reason.message, buffer_set(&wanted, "%d bytes %s", abs(slips[i / 2]),
                                                   slips[i / 2] > 0 ? "earlier" : "later"));
        buffer_free(&wanted);
        symbols_free(&symbols);
    }
}

static void long_and_demangled_names_are_kept_whole(void **state)
{
    (void)state;
    char name[SYMBOL_NAME_SIZE] = "";
    memset(name, 'N', sizeof name - 1);
    Buffer text = {0};
    Rig *rig = rig_program(CODE(BL(2), B(0), B(0)),
                           buffer_set(&text, "8008 T %s\n8004 T Ship::fly(int, char*)\n", name));
    assert_int_equal(rig_value(rig, name), 0x8008);
    assert_contains(rig_do(rig, "list 0x8000, 2"),
                    buffer_set(&text, "BL      %s\n.Ship::fly(int, char*)\n", name));
    rig_close(rig);

    TextReader reader;
    Symbols symbols = {0};
    ArcError error;
    buffer_set(&text, "8008 T %sN\n", name);
    assert_true(text_open(&reader, "names", text.bytes, text.size, NULL));
    assert_false(symbols_read(&symbols, &reader, NULL, &error));
    assert_contains(error.message, "more than 255 characters");
    text_close(&reader);
    symbols_free(&symbols);
    buffer_free(&text);
}

#define BUILT_TEST(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        BUILT_TEST(source_is_shown_until_its_word_changes),
        BUILT_TEST(what_scripts_compare_stays_plain),
        BUILT_TEST(headers_and_constants_are_explained),
        BUILT_TEST(search_and_routines_find_names_and_comments),
        BUILT_TEST(references_are_read_from_the_code_and_seen_in_the_run),
        BUILT_TEST(the_watch_list_shows_at_each_stop),
        BUILT_TEST(newer_commands_take_no_abbreviation),
        cmocka_unit_test(the_demos_data_is_told_from_its_code),
        cmocka_unit_test(names_of_another_build_are_seen_to_have_slipped),
        cmocka_unit_test(long_and_demangled_names_are_kept_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
