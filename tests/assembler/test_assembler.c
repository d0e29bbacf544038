/* The dialect, its errors and its limits. gnu_as.sh checks the instructions against GNU as. */
#include <stdio.h>
#include <string.h>

#include "arclander/disassemble.h"
#include "assembler/assembler.h"
#include "base/bits.h"
#include "support/test.h"

/* Each line is a path, a colon and the contents, with | for a line feed. */
static const char files[] = "lib/part.arm:.part EQUD 7|INCLUDE \"beside.arm\"\n"
                            "lib/beside.arm:EQUD 8\n"
                            "top.arm:EQUD 9\n"
                            "lib/bad.arm:|  MOV R0\n"
                            "lib/data:abcd\n"
                            "lib/self.arm:INCLUDE \"self.arm\":INCLUDE \"self.arm\"\n";

static bool read_file(void *asked, const char *path, Buffer *contents, ArcError *error)
{
    buffer_printf(asked, "%s\n", path);
    for (const char *line = files; *line; line = strchr(line, '\n') + 1) {
        if (strncmp(line, path, strlen(path)) == 0 && line[strlen(path)] == ':') {
            for (const char *at = line + strlen(path) + 1; *at != '\n'; at++) {
                buffer_append_byte(contents, *at == '|' ? '\n' : (uint8_t)*at);
            }
            return true;
        }
    }
    return arc_fail(error, "no such file");
}

static Assembly *build_with(const char *text, const char *define, Buffer *asked)
{
    Buffer defines = {0}, unwanted = {0};
    buffer_append(&defines, define, define ? strlen(define) + 1 : 0);
    AssemblerInput input = {"lib/main.arm", .defines = &defines,
                            .context = asked ? asked : &unwanted, .read = read_file};
    Assembly *assembly = assemble_text(&input, text, strlen(text));
    assert_non_null(assembly);
    buffer_free(&defines);
    buffer_free(&unwanted);
    return assembly;
}

static Assembly *build(const char *text, const char *define)
{
    Assembly *assembly = build_with(text, define, NULL);
    if (assembly->problem_count > 0) {
        fail_msg("%s\n%s", text, assembly->problems[0].report);
    }
    return assembly;
}

static void expect_bytes(const char *text, const char *hex)
{
    Assembly *assembly = build(text, NULL);
    Buffer made = {0};
    for (size_t i = 0; i < assembly->size; i++) {
        buffer_printf(&made, "%02X", assembly->bytes[i]);
    }
    assert_string_equal(buffer_text(&made), hex);
    buffer_free(&made);
    assembly_free(assembly);
}

static void expect_error(const char *text, const char *start)
{
    Assembly *assembly = build_with(text, NULL, NULL);
    const char *report = assembly->problem_count > 0 ? assembly->problems[0].report : "no error";
    if (!strstr(report, start) || assembly->size > 0) {
        fail_msg("%.200s\ngave: %s\nwanted: %s", text, report, start);
    }
    assembly_free(assembly);
}

static void expressions_are_basics(void **state)
{
    (void)state;
    static const struct {
        const char *text;
        int32_t value;
    } cases[] = {
        {"1 + 2 * 3", 7},
        {"(1 + 2) * 3", 9},
        {"7 / 2 * 2", 7},
        {"7 DIV 2 * 2", 6},
        {"-7 DIV 2", -3},
        {"-7 MOD 2", -1},
        {"INT(-7 / 2)", -4},
        {"-7 / 2", -3},
        {"2 ^ 10", 1024},
        {"1 << 2 + 1", 8},
        {"-8 >> 1", -4},
        {"-8 >>> 28", 15},
        {"1 << 32", 0},
        {"&FFFFFFFF", -1},
        {"&80000000 / 2", -0x40000000},
        {"%1010 OR 5 AND 4", 14},
        {"6 EOR 3", 5},
        {"NOT 0", -1},
        {"3 > 2", -1},
        {"3 <= 2", 0},
        {"3 <> 2 AND 8", 8},
        {"1.5E2", 150},
        {"1000 * SIN(RAD 30) + .5", 500},
        {"SQR 81", 9},
        {"ASC \"A\"", 65},
        {"LEN(\"ab\" + STR$~255)", 4},
        {"int(2.9) + ABS -3", 5},
        {"4294967295", -1},
        {"XOS_Byte", 0x20006},
        {"P%", 0x8000},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char text[80];
        snprintf(text, sizeof text, "EQUD %s", cases[i].text);
        Assembly *assembly = build(text, NULL);
        if ((int32_t)read_le32(assembly->bytes) != cases[i].value) {
            fail_msg("%s is %d", text, (int)read_le32(assembly->bytes));
        }
        assembly_free(assembly);
    }
}

static void data_is_laid_out_in_order(void **state)
{
    (void)state;
    expect_bytes("EQUB 1, -1: EQUW &1234: EQUD 5, 6", "01FF34120500000006000000");
    expect_bytes("EQUS \"a:\"\"\\\" + CHR$ 13, 0 \\ a comment: not code", "613A225C0D00");
    expect_bytes("EQUS \"\xC2\xA3\": ALIGN: = 1: & 2", "A30000000102000000");
    expect_bytes("dcb 1\n nop", "010000000000A0E1");
    expect_bytes("EQUB 1: P% += 2: EQUB 2", "01000002");
    expect_bytes("FOR a = 1 TO 2: FOR b = 6 TO 3 STEP -3: EQUB a * 16 + b: NEXT b, a", "16132623");
    expect_bytes("FOR a = 1 TO 0: EQUB a: NEXT", "01");
    expect_bytes("n% = 2.9: n% += 1: EQUB n%: END: EQUB 9", "03");
}

static void names_may_be_used_before_they_are_set(void **state)
{
    (void)state;
    expect_bytes("EQUB a\na = b + 1\nb = c + 1\nc = last - first\n.first EQUB 0\n.last", "0300");
    expect_bytes("FOR i = 1 TO n: EQUB after AND 255: NEXT\n.after\nn = 2", "0202");
    expect_bytes("link = 14: sp = 12: STMFD (sp)!, {0 - 1, link}", "03402CE9");
    expect_bytes(".next B next", "FEFFFFEA");
    expect_bytes("SWI \"XOS_WriteC\": addseq r0, r0, r0", "000002EF00009000");
}

static void the_basic_around_it_gives_the_addresses(void **state)
{
    (void)state;
    Assembly *assembly =
        build("10 REM old: style\n"
              "20 DIM spare% 10, code% 100\n"
              "30 FOR pass% = 4 TO 6 STEP 2: P% = &9000: O% = code%\n"
              "40 [OPT pass%: EQUD size\n"
              "50 .go  B go ; for ever\n"
              "60 ]: size = P% - &9000: NEXT\n"
              "70 OSCLI \"SAVE x \" + STR$~code% + \" \" + STR$~O% + \" \" + STR$~go "
              "+ \" 9000\"",
              NULL);
    assert_int_equal(assembly->load, 0x9000);
    assert_int_equal(assembly->exec, 0x9004);
    assert_int_equal(assembly->size, 8);
    assert_memory_equal(assembly->bytes, "\x08\0\0\0\xFE\xFF\xFF\xEA", 8);
    assert_int_equal(assembly->piece_count, 2);
    const AssemblyPiece *branch = assembly_piece_at(assembly, 0x9007);
    assert_int_equal(branch->kind, PIECE_INSTRUCTION);
    assert_string_equal(branch->text, "B go");
    assert_int_equal(assembly->lines[branch->line].number, 5);
    assert_string_equal(assembly->lines[branch->line].comment, " for ever");
    assert_int_equal(assembly_piece_at(assembly, 0x9000)->kind, PIECE_WORDS);
    assert_null(assembly_piece_at(assembly, 0x9008));
    assert_int_equal(assembly_find(assembly, "go")->kind, NAME_LABEL);
    assert_int_equal(assembly_find(assembly, "pass%")->kind, NAME_VARIABLE);
    assert_string_equal(assembly_find(assembly, "size")->expression, "P% - &9000");
    assembly_free(assembly);

    assembly = build(
        "DIM c% 9: FOR p = 0 TO 2 STEP 2: P% = c%: [OPT p: EQUD 0: .go NOP\n]NEXT: CALL go", NULL);
    assert_int_equal(assembly->load, 0x8000);
    assert_int_equal(assembly->exec, 0x8004);
    assembly_free(assembly);
    expect_bytes("n = 999: FOR p = 0 TO 2 STEP 2: P% = 0: [OPT p: EQUB n: ]: n = 1: NEXT", "01");
    expect_error("[OPT 0: EQUB 999", "1:14: error: 999 does not fit in 8 bits");
}

static void defines_give_or_overrule_constants(void **state)
{
    (void)state;
    static const char *const sources[] = {"A = 1: B = 3: EQUD A", "B = 3: EQUD A",
                                          "A = ?: B = 3: EQUD A"};
    for (size_t i = 0; i < COUNT_OF(sources); i++) {
        Assembly *assembly = build(sources[i], "A=B*2");
        assert_int_equal(read_le32(assembly->bytes), 6);
        assert_true(assembly_find(assembly, "A")->is_overruled);
        assembly_free(assembly);
    }
    static const char *const refused[][2] = {{"SIZ=1", "Did you mean SIZE?"},
                                             {"here=1", "is not a constant"},
                                             {"SIZE=1:EQUD 2", "is left over"},
                                             {"=1", "expected NAME=VALUE"}};
    for (size_t i = 0; i < COUNT_OF(refused); i++) {
        Assembly *assembly = build_with("SIZE = 1\n.here EQUD SIZE", refused[i][0], NULL);
        assert_int_equal(assembly->problem_count, 1);
        assert_non_null(strstr(assembly->problems[0].report, refused[i][1]));
        assembly_free(assembly);
    }
}

static void errors_give_the_place_the_cause_and_a_cure(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {" MOV R0, #257", "lib/main.arm:1:11: error: 257 (&101) does not fit: a constant is 8 bits "
                          "rotated by an even amount. Use &100 or &104,"},
        {"LDR R0, far\nP% += 4100\n.far EQUD 0",
         "1:9: error: far is out of reach: it is 4096 bytes ahead, and the most is 4095. Move it "
         "nearer, or take at least 1 word out"},
        {".far EQUD 0\nP% += 4084\nLDR R0, far", "4096 bytes behind"},
        {"ADR R0, P% + 8 + 1028", "which ADR cannot make"},
        {"LDR R0, [R1, #4096]", "4096 does not fit in an offset"},
        {"MOV R0, R1, LSL #32", "Keep it from 0 to 31"},
        {".loop\n B lop", "2:4: error: lop is not defined. Did you mean loop?"},
        {".a NOP\n.a NOP", "2:2: error: a is already defined, on line 1"},
        {"MOVV R0, R1", "Did you mean MOV?"},
        {"push {r0}", "Write STMFD"},
        {"ADD R0, R0, 1", "Write #1 for the number"},
        {"ADD R0, #1", "Write R0 again"},
        {"MOV R16, R0", "there is no R16"},
        {"MUL R0, R0, R1", "the wrong product"},
        {"LDR R0, =1", "a load cannot take a constant"},
        {"LDRT R0, [R1, #4]", "T needs the offset after"},
        {"LDMIA R0, {R3-R1}", "Write R1-R3"},
        {"EQUB 1\n.odd B odd", "Put ALIGN before its label"},
        {"MOV R0, R1 R2", "1:12: error: 'R2' is left over"},
        {"EQUS \"\xC3\xA9\": MOV", "1:14: error: the statement ends too soon"},
        {"EQUS \"open", "Add a closing \""},
        {"EQUD 1 / 0", "division by zero"},
        {"EQUD 2 ^ 32", "does not fit in 32 bits"},
        {"a = b: b = a: EQUD a", "depends on itself"},
        {"FOR i = 1 TO 2: NOP", "has no NEXT"},
        {"NOP: NEXT", "has no FOR"},
        {"GOTO 10", "GOTO is more BASIC than this assembler has"},
        {"\\ nothing", "there is nothing to assemble"},
        {"INCLUDE \"bad.arm\"", "lib/bad.arm:2:9: error:"},
        {"\x1B[2J", "\\x1B"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        expect_error(cases[i][0], cases[i][1]);
    }
    expect_bytes("LDRB R0, far\nP% = P% + 4099\n.far\nP% = &8004", "FF0FDFE5");
}

static void each_mistake_is_reported_once_and_moves_nothing(void **state)
{
    (void)state;
    Assembly *assembly = build_with("FOR i = 1 TO 3\n MOV R0, #257\n NEXT\n WHAT R0\n"
                                    " size = missing * 2\n MOV R0, #size + 257\n B missing\n.end",
                                    NULL, NULL);
    assert_int_equal(assembly->problem_count, 3);
    static const unsigned lines[] = {2, 4, 5};
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        assert_int_equal(assembly->lines[assembly->problems[i].line].number, lines[i]);
    }
    assert_int_equal(assembly_find(assembly, "end")->value, 0x8000 + 6 * 4);
    assembly_free(assembly);
}

static void includes_stay_inside(void **state)
{
    (void)state;
    expect_bytes("INCLUDE \"part.arm\"\nINCLUDE \"top.arm\": INCBIN \"../lib/./data\": EQUD part",
                 "0700000008000000090000006162636400800000");
    static const char *const outside[] = {"../../top.arm", "/top.arm",       "C:top.arm",
                                          "..\\top.arm",   "../.git/config", "a/../../../b"};
    for (size_t i = 0; i < COUNT_OF(outside); i++) {
        char text[80];
        Buffer asked = {0};
        snprintf(text, sizeof text, "INCBIN \"%s\"", outside[i]);
        Assembly *assembly = build_with(text, NULL, &asked);
        assert_int_equal(assembly->problem_count, 1);
        assert_string_equal(buffer_text(&asked), "");
        assembly_free(assembly);
    }
    expect_error("INCLUDE \"absent\"", "1:9: error: cannot read \"absent\": no such file");
}

/* test_risc_os_basic.c has the programs that BASIC itself can run. */
static void basic_works_without_brackets_too(void **state)
{
    (void)state;
    expect_bytes("IF later > 1 THEN EQUB 1 ELSE EQUB 2\nlater = 2", "01");
    expect_bytes("if 0 then\n.x EQUB 1\nelse\n.x EQUB 2\nendif\nEQUB x - &8000", "0200");
    expect_bytes("PROCtwice(end AND 255)\n.end END\nDEF PROCtwice(n): EQUB n, n: ENDPROC", "0202");
    expect_bytes("IF 0 THEN INCLUDE \"part.arm\"\nEQUB 1", "01");
    expect_bytes("EQUB 1, 2: ?&8001 = 7", "0107");
    expect_bytes("P% = &50000: ADRL R1, P% + 8 + &1234: ADREQL R2, P% + 8 - &3FFFC",
                 "121C8FE2341081E2FF2B4F02FF2F4202");
    expect_bytes("SWI Wimp_Poll: SWI \"XOS_ConvertHex8\"", "C70004EFD40002EF");
}

static void names_may_start_like_keywords(void **state)
{
    (void)state;
    expect_bytes(
        "TOTAL = 1: REMAINDER = 2: FORWARD = 3: IFFY = 4: PROCESS = 5: FNORD = 6: COUNT = 7\n"
        "[: EQUB TOTAL, REMAINDER, FORWARD, IFFY, PROCESS, FNORD, COUNT, LENGTH \\ a: NOP\n"
        "]: LENGTH = 8: DATA = 9: REPEATS = DATA",
        "0102030405060708");
    expect_bytes("10 [OPT2\n20 REM First: the table: EQUB 1\n30 EQUB2:]", "0102");
    expect_bytes("FORi=1TO2:[OPT2:EQUBi:]:NEXT", "0102");
    expect_bytes("a=0\nIFa=1:a=2\n[OPT2:EQUBa:]", "00");
}

static void a_table_in_another_block_is_part_of_the_program(void **state)
{
    (void)state;
    Assembly *assembly = build("10 DIM t% 3, c% 9: !t% = 5: P% = c%: [OPT 2: LDR R0, t%: ]", NULL);
    assert_int_equal(assembly->load, 0x8000);
    assert_int_equal(assembly->exec, 0x8004);
    assert_int_equal(assembly->size, 8);
    assert_memory_equal(assembly->bytes, "\5\0\0\0\x0C\0\x1F\xE5", 8);
    assembly_free(assembly);
}

static void what_is_unsupported_is_named(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"GOSUB 100", "GOSUB is"},
        {"x = RND(6)", "RND is"},
        {"x=USRcode", "USR is"},
        {"PRINT USR(P%)", "USR is"},
        {"PLOT 69, 0, 0", "PLOT is"},
        {"MOVE 0, 0", "MOVE is"},
        {"BPUT#1,2", "BPUT is"},
        {"LIBRARY \"Macros\"", "LIBRARY is"},
        {"INPUT \"Name\" a$: b$ = a$", "INPUT is"},
        {"REPEAT: x = TIME: UNTIL FALSE", "TIME is"},
        {"REPEAT UNTIL FALSE", "a loop that only waits is"},
        {"IF 1 THEN 10", "going to a line"},
        {"SYS \"OS_Byte\", 19 TO , a: b = a", "SYS \"OS_Byte\" is"},
        {"SYS \"OS_File\", 255, \"Data\", P%", "SYS \"OS_File\" is"},
        {"SYS \"QTM_Start\"", "SYS \"QTM_Start\" is"},
        {"A% = 1: CALL P%", "CALL with registers"},
        {"PRINT FNa: END\nDEF FNa = USR P%", "USR is"},
        {"x = PAGE!4",
         "PAGE is more BASIC than this assembler has. Take it out, or run the program "
         "under a ROM (BASIC's line 20)"},
        {"x = TOP", "TOP is"},
        {"*LOAD Data 9000", "INCBIN"},
        {"x = !&108", "reading memory that no DIM gave is"},
        {"CALL P%: CALL P%", "a second CALL is"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char text[100];
        snprintf(text, sizeof text, "10 [OPT 2: NOP: ]\n20 %s", cases[i][0]);
        expect_error(text, cases[i][1]);
        Assembly *assembly = build_with(text, NULL, NULL);
        assert_int_equal(assembly->problem_count, 1);
        assert_true(assembly->needs_basic);
        assembly_free(assembly);
    }
}

static void mistakes_in_basic_are_explained(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"EQUD FNtwise(1): END\nDEF FNtwice(n) = 2 * n", "Did you mean FNtwice?"},
        {"PROCa(1, 2): END\nDEF PROCa(n): NOP: ENDPROC", "PROCa takes 1 argument"},
        {"NOP\nDEF PROCa\nENDPROC", "3:1: error: this ENDPROC is outside any call. Put END"},
        {"PROCa: END\nDEF PROCa\nNOP", "2:1: error: this never returns"},
        {"IF 0 THEN\nNOP", "has no ENDIF"},
        {"REPEAT\nNOP", "has no UNTIL"},
        {"DIM a(2): EQUD a(3)", "3 does not fit in this array's index"},
        {"EQUD a(3)", "there is no array a()"},
        {"[: MOV R0, #COUNT: ]", "define it if it is a name of your own"},
        {"READ a: EQUD a", "no more DATA"},
        {"NOP: ERROR 1, \"Too big\"", "gives the error \"Too big\""},
        {"EQUD EVAL \"1 +\"", "1:6: error: the statement ends too soon"},
        {"SWI \"QTM_Start\"", "no call named QTM_Start"},
        {"ADRL R0, P% + &12349", "which ADRL cannot make"},
        {"[: B a\n.a NOP\n.a NOP: ]", "already defined"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        expect_error(cases[i][0], cases[i][1]);
    }
}

static void work_and_output_are_bounded(void **state)
{
    (void)state;
    expect_error("INCLUDE \"self.arm\"", "Check that none includes itself");
    expect_error("FOR i = 0 TO 1: i = 0: NEXT", "1:1: error: this takes too long");
    expect_error("FOR i = 0 TO 1E9: EQUB 0: NEXT", "too much output");
    expect_error("NOP: P% += &1000000: NOP", "more than 4 MB");
    expect_error("NOP: *SAVE x 0 FFFFFFFF", "from 1 byte to 4 MB");
    expect_error("a$ = \"x\": FOR i = 0 TO 99: a$ = a$ + a$: NEXT", "more than 255 characters");
    expect_error("FOR i = 0 TO end - &8000: EQUB 0: NEXT\n.end", "changes on every pass");
    expect_error("EQUD FNa: END\nDEF FNa = FNa + FNa", "stops calling itself");
    expect_error("a$ = \"EVAL a$\": EQUD EVAL a$", "nested more than");
    Buffer long_line = {0};
    buffer_append_text(&long_line, "10 [OPT 2: ]: IF ");
    for (int i = 0; i < 100000; i++) {
        buffer_append_text(&long_line, "EOR");
    }
    expect_error(buffer_text(&long_line), "this name is too long");
    buffer_free(&long_line);
    expect_error("WHILE TRUE: ENDWHILE", "takes too long");
    expect_error("DIM a(2000, 2000)", "elements in all");
    Buffer deep = {0};
    buffer_append_text(&deep, "EQUD ");
    for (int i = 0; i < 100000; i++) {
        buffer_append_text(&deep, "(-");
    }
    expect_error(buffer_text(&deep), "nested more than");
    buffer_free(&deep);
}

/* What the assembler refuses, or the text does not say. */
static bool cannot_come_back(uint32_t word, const char *text)
{
    bool is_multiply = bits(word, 27, 22) == 0 && bits(word, 7, 4) == 9;
    bool is_far_adr = strncmp(text, "ADR", 3) == 0 &&
                      rotate_right(bits(word, 7, 0), 2 * bits(word, 11, 8)) >= 1U << 25;
    return (is_multiply && bits(word, 19, 16) == bits(word, 3, 0)) || is_far_adr ||
           strstr(text, "{}") || strstr(text, "no S bit");
}

/* Other words have unused fields, or more than one way to say a constant or an offset of 0. */
static bool has_one_spelling(uint32_t word, const char *text)
{
    bool is_move = bits(word, 27, 26) == 0 && bits(word, 24, 23) == 3 && bit(word, 21);
    bool is_test = bits(word, 27, 26) == 0 && bits(word, 24, 23) == 2;
    return bits(word, 27, 25) != 1 && !is_move && !is_test && strncmp(text, "MUL", 3) != 0 &&
           !strstr(text, "], {") && (bits(word, 19, 16) != 15 || bits(word, 7, 0) != 0);
}

static void the_disassembly_assembles_to_itself(void **state)
{
    (void)state;
    enum { COUNT = 50000, ORIGIN = 0x8000 };
    uint64_t seed = 26;
    Buffer source = {0}, words = {0};
    while (words.size < 4 * COUNT) {
        uint32_t word = random_word(&seed);
        ArcDisassembly line = arc_disassemble(word, ORIGIN + (uint32_t)words.size, NULL);
        if (!cannot_come_back(word, line.text)) {
            buffer_printf(&source, "%s\n", line.text);
            buffer_append_le32(&words, word);
        }
    }
    Assembly *assembly = build(buffer_text(&source), NULL);
    assert_int_equal(assembly->size, words.size);
    for (uint32_t at = 0; at < words.size; at += 4) {
        uint32_t word = read_le32(words.bytes + at), made = read_le32(assembly->bytes + at);
        ArcDisassembly line = arc_disassemble(word, ORIGIN + at, NULL);
        assert_string_equal(arc_disassemble(made, ORIGIN + at, NULL).text, line.text);
        if (made != word && has_one_spelling(word, line.text)) {
            fail_msg("%s is %08X, not %08X", line.text, (unsigned)word, (unsigned)made);
        }
    }
    assembly_free(assembly);
    buffer_free(&source);
    buffer_free(&words);
}

static void source_is_told_from_other_text(void **state)
{
    (void)state;
    static const char *const sources[] = {"mov r0, #1", "10 P%=&8000", ".x SWI 17"};
    static const char *const others[] = {"Add sugar, and stir", "12 mouse 1 2 3", "\\ MOV R0, R1",
                                         ".global go\ngo: mov r0, r1"};
    for (size_t i = 0; i < COUNT_OF(sources); i++) {
        assert_true(assembler_recognises(sources[i], strlen(sources[i])));
    }
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        assert_false(assembler_recognises(others[i], strlen(others[i])));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(expressions_are_basics),
        cmocka_unit_test(data_is_laid_out_in_order),
        cmocka_unit_test(names_may_be_used_before_they_are_set),
        cmocka_unit_test(the_basic_around_it_gives_the_addresses),
        cmocka_unit_test(defines_give_or_overrule_constants),
        cmocka_unit_test(errors_give_the_place_the_cause_and_a_cure),
        cmocka_unit_test(each_mistake_is_reported_once_and_moves_nothing),
        cmocka_unit_test(includes_stay_inside),
        cmocka_unit_test(basic_works_without_brackets_too),
        cmocka_unit_test(names_may_start_like_keywords),
        cmocka_unit_test(a_table_in_another_block_is_part_of_the_program),
        cmocka_unit_test(what_is_unsupported_is_named),
        cmocka_unit_test(mistakes_in_basic_are_explained),
        cmocka_unit_test(work_and_output_are_bounded),
        cmocka_unit_test(the_disassembly_assembles_to_itself),
        cmocka_unit_test(source_is_told_from_other_text),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
