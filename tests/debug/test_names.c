/* Symbol files, source commentary, and the warnings when they are not the image's own. */
#include <string.h>
#include <unistd.h>

#include "debug/rig.h"
#include "demo/demo.h"
#include "host/file.h"

static void check_format(const char *text)
{
    Symbols symbols = {.image = {0x8000, 0x9000}};
    rig_read_symbols(&symbols, text);
    assert_string_equal(symbols_describe(&symbols, 0x8010).text, "Start+0x10");
    assert_string_equal(symbols_at(&symbols, 0x8008)->name, "loop2");
    assert_int_equal(symbols_find(&symbols, "limit")->value, 0x8004);
    assert_null(symbols_at(&symbols, 0x8004));
    assert_string_equal(symbols_describe(&symbols, 0x9000).text, "");
    symbols_free(&symbols);
}

static void each_format_of_symbols_is_read(void **state)
{
    (void)state;
    check_format("00008000 T Start\n00008008 t loop2\n         U other\n00008004 a LIMIT\n");
    check_format("\xEF\xBB\xBF.set Start, 0x8000\r\n\r\n.SET\tloop2,&8008\r.equ LIMIT, 32772");
    check_format("Sections:\n00: \"seg8000\" (8000-800C)\n\nSource: \"a.s\"\n"
                 "00:00008000 0100A0E3        \t     2:  MOV R0, #1\n\nSymbols by name:\n"
                 "LIMIT        S:00008004\nStart        A:00008000\nloop2        A:00008008\n");
}

static void other_text_is_refused_by_line(void **state)
{
    (void)state;
    static const char text[] = "8000 T start\nhello there\n";
    TextReader reader;
    Symbols symbols = {0};
    ArcError error;
    assert_true(text_open(&reader, "names", text, strlen(text), &error));
    assert_false(symbols_read(&symbols, &reader, NULL, &error));
    assert_contains(error.message, "names:2:");
    text_close(&reader);
    symbols_free(&symbols);
}

static void open_with(ProgramInfo *info, const ArcImage *image, const char *text, ArcError *warning)
{
    const char *path = BINARY_DIR "/tests/debug-names.txt";
    ArcError error;
    assert_true(file_write(path, text, strlen(text), &error));
    assert_true(info_open(info, image, path, warning, &error));
    unlink(path);
}

static void a_changed_program_has_no_names_but_its_symbols(void **state)
{
    (void)state;
    Buffer bytes = {0};
    buffer_append(&bytes, demo_image()->bytes, demo_image()->size);
    buffer_append_le32(&bytes, 0);
    ArcImage changed = {bytes.bytes, bytes.size, GUEST_START, GUEST_START};
    ProgramInfo info;
    ArcError warning;
    assert_true(info_open(&info, &changed, NULL, &warning, NULL));
    assert_null(info.game);
    assert_int_equal(symbols_count(&info.symbols), 0);
    info_close(&info);

    open_with(&info, &changed, demo_symbols(), &warning);
    assert_ptr_equal(info.game, &demo_game);
    assert_string_equal(warning.message, "");
    info_close(&info);

    open_with(&info, &changed, "8000 T start\n8124 T elsewhere\n", &warning);
    assert_contains(warning.message, "does not match the image");
    info_close(&info);

    open_with(&info, demo_image(), "8124 T hitTarget\n", &warning);
    assert_contains(warning.message, "does not match the demo");
    assert_int_not_equal(info_value(&info, "hitTarget"), 0x8124);
    info_close(&info);
    buffer_free(&bytes);
}

static const char basic_source[] = "\\ ****\n"
                                   "\\       Name: Count\n"
                                   "\\    Summary: Count down from three\n"
                                   "\\             to nothing\n"
                                   "\\       Type: Loop\n"
                                   "\n"
                                   ".Count\n"
                                   "\n"
                                   " MOV     R0, #3     \\ Start at three\n"
                                   "\n"
                                   ".unlisted\n"
                                   " SUBS    R0, R0, #1 \\ Take one away,\n"
                                   " BNE     unlisted   \\ and go round\x1B\n"
                                   "                    \\ again\n"
                                   "\n"
                                   " EQUS    \"a\\b\"\n"
                                   " ALIGN\n"
                                   ".Leave\n"
                                   " MOV     PC, R14    \\ Return\n";

static Commentary *read_source(Code code, const char *names, ArcError *warning)
{
    uint8_t bytes[64];
    for (size_t i = 0; i < code.count; i++) {
        write_le32(bytes + 4 * i, code.words[i]);
    }
    Symbols symbols = {0};
    rig_read_symbols(&symbols, names);
    TextReader reader;
    assert_true(text_open(&reader, "source", basic_source, strlen(basic_source), NULL));
    Commentary *commentary = commentary_read(
        &reader, &symbols, &(ArcImage){bytes, 4 * code.count, GUEST_START, 0}, warning, NULL);
    assert_non_null(commentary);
    text_close(&reader);
    symbols_free(&symbols);
    return commentary;
}

#define COUNT_FROM(first)                                                                          \
    CODE(first, S(SUB(R0, R0, imm(1))), IF(NE, B(-1)), 0, MOV(PC, LR), MOV(PC, LR))
#define NAMES "8000 T Count\n8010 T Leave\n"

static void comments_find_their_instructions(void **state)
{
    (void)state;
    ArcError warning;
    Commentary *commentary = read_source(COUNT_FROM(MOV(R0, imm(3))), NAMES, &warning);
    assert_string_equal(warning.message, "");
    assert_string_equal(commentary_at(commentary, 0x8000)->heading,
                        "Count down from three\nto nothing");
    assert_string_equal(commentary_at(commentary, 0x8000)->comment, "Start at three");
    assert_string_equal(commentary_at(commentary, 0x8008)->code, "BNE     unlisted");
    assert_string_equal(commentary_at(commentary, 0x8008)->comment,
                        "Take one away,\nand go round\\x1B\nagain");
    assert_null(commentary_at(commentary, 0x800C));
    assert_string_equal(commentary_at(commentary, 0x8010)->comment, "Return");
    Symbols labels = {0};
    commentary_add_labels(commentary, &labels);
    assert_int_equal(symbols_count(&labels), 1);
    assert_int_equal(symbols_find(&labels, "unlisted")->value, 0x8004);
    symbols_free(&labels);
    commentary_close(commentary);
}

static void check_mismatch(Code code, const char *names, uint32_t leave)
{
    ArcError warning;
    Commentary *commentary = read_source(code, names, &warning);
    assert_contains(warning.message, "in 1 place, the first at Count");
    assert_null(commentary_at(commentary, 0x8004));
    assert_non_null(commentary_at(commentary, leave));
    commentary_close(commentary);
}

static void a_routine_that_differs_gets_a_warning_and_no_comments(void **state)
{
    (void)state;
    check_mismatch(COUNT_FROM(MOV(R0, imm(4))), NAMES, 0x8010);
    check_mismatch(COUNT_FROM(MOV(R1, imm(3))), NAMES, 0x8010);
    check_mismatch(COUNT_FROM(EOR(R0, R0, imm(3))), NAMES, 0x8010);
    check_mismatch(COUNT_FROM(MOV(R0, imm(3))), "8000 T Count\n8014 T Leave\n", 0x8014);
}

static void the_demo_matches_its_source(void **state)
{
    (void)state;
    ProgramInfo info;
    ArcError warning, error;
    assert_true(info_open(&info, demo_image(), NULL, NULL, NULL));
    Commentary *commentary =
        commentary_open(SOURCE_DIR "/roms/demo", &info.symbols, demo_image(), &warning, &error);
    assert_string_equal(warning.message, "");
    const Remark *remark = commentary_at(commentary, info_value(&info, "hitTarget"));
    assert_contains(remark->heading, "Tests the particle");
    assert_contains(remark->comment, "unsigned");
    commentary_close(commentary);
    assert_null(commentary_open(SOURCE_DIR "/include", &info.symbols, NULL, NULL, &error));
    assert_contains(error.message, "holds neither");
    info_close(&info);
}

static void code_is_written_in_acorn_syntax(void **state)
{
    (void)state;
    const struct {
        uint32_t word;
        const char *text;
    } cases[] = {
        {IF(EQ, LDRB(R8, at(R11, 0x124))), "LDREQB  R8, [R11, #score]"},
        {LDR(R8, at(R10, 0x124)), "LDR     R8, [R10, #&124]"},
        {IF(NV, S(ADD(R0, R1, lsl(R2, 4)))), "ADDNVS  R0, R1, R2, LSL #4"},
        {P(TEQ(PC, imm(3))), "TEQP    PC, #3"},
        {IF(NE, LDM(IA, SP, LIST(R0, R1, R2, PC)) | UPDATE | HAT), "LDMNEFD R13!, {R0-R2, PC}^"},
        {BL(4), "BL      there"},
        {SWI(X_FORM | OS_Byte), "SWI     XOS_Byte"},
        {UNDEFINED, "DCD     &E6000010"},
    };
    Symbols symbols = {.image = {0x8000, 0x9000}, true, R11, 0x12200};
    symbols_add(&symbols, "there", 0x8010, SYMBOL_LABEL);
    symbols_add(&symbols, "score", 0x12324, SYMBOL_VARIABLE);
    ArcNames names = symbols_names(&symbols);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_string_equal(arc_disassemble(cases[i].word, 0x8000, &names).text, cases[i].text);
    }
    symbols_free(&symbols);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_format_of_symbols_is_read),
        cmocka_unit_test(other_text_is_refused_by_line),
        cmocka_unit_test(a_changed_program_has_no_names_but_its_symbols),
        cmocka_unit_test(comments_find_their_instructions),
        cmocka_unit_test(a_routine_that_differs_gets_a_warning_and_no_comments),
        cmocka_unit_test(the_demo_matches_its_source),
        cmocka_unit_test(code_is_written_in_acorn_syntax),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
