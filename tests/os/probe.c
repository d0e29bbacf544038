/* One program that asks the OS many things. The answers here are RISC OS 3.10's: with "rom" the
 * probe runs under that, and without, under the built-in OS. */
#include <string.h>

#include "board/risc_os.h"

enum { BLOCK = 0x11000, MAX_QUESTIONS = 64 };

#define VDU(code) SWI(OS_WriteI + (code))
#define MODE(number) VDU(22), VDU(number)
#define VDU_23(a, b, c)                                                                            \
    VDU(23), VDU(a), VDU(b), VDU(c), VDU(0), VDU(0), VDU(0), VDU(0), VDU(0), VDU(0)
#define BYTE(reason, x) MOV(R0, imm(reason)), MOV(R1, imm(x)), MOV(R2, imm(0)), SWI(OS_Byte)
#define ASK_BYTE(reason, x) BYTE(reason, x), MOV(R0, R1)

/* Two coordinates are given, and answered, as one word. */
#define XY(x, y) ((uint32_t)(y) << 16 | (x))
#define POINTER(reason, first, second)                                                             \
    SET(R1, BLOCK + 3), MOV(R0, imm(reason)), STRB(R0, at(R1, 0)), SET(R0, first),                 \
        STR(R0, at(R1, 1)), SET(R0, second), STR(R0, at(R1, 5)), MOV(R0, imm(21)), SWI(OS_Word)
#define PUT_MOUSE(x, y) POINTER(3, XY(x, y), 0)
#define ASK_MOUSE POINTER(4, 0, 0), SET(R1, BLOCK + 4), LDR(R0, at(R1, 0))

/* Character 128, which has ink only in its top left pixel, and the first two pixels of the screen.
 */
#define DEFINE_DOT VDU_23(128, 0x80, 0)
#define ASK_PIXELS                                                                                 \
    SET(R1, BLOCK), MOV(R0, imm(148)), MVN(R2, imm(0)), STM(IA, R1, LIST(R0, R2)), MOV(R0, R1),    \
        SWI(OS_ReadVduVariables), LDR(R0, at(R1, 0)), LDR(R0, at(R0, 0)), MOV(R0, lsl(R0, 16)),    \
        MOV(R0, lsr(R0, 16))
#define ASK_COLUMN ASK_BYTE(134, 0)

typedef struct {
    Buffer code;
    const char *questions[MAX_QUESTIONS];
    uint32_t answers[MAX_QUESTIONS];
    unsigned count;
} Probe;

static void add(Probe *probe, Code code)
{
    for (size_t i = 0; i < code.count; i++) {
        buffer_append_le32(&probe->code, code.words[i]);
    }
}

static void ask(Probe *probe, const char *question, uint32_t answer, Code code)
{
    assert_true(probe->count < MAX_QUESTIONS);
    add(probe, code);
    add(probe, CODE(STR(R0, post(R10, 4))));
    probe->questions[probe->count] = question;
    probe->answers[probe->count++] = answer;
}

#define ASK(question, answer, ...) ask(probe, question, answer, CODE(__VA_ARGS__))

static void ask_of_the_mouse(Probe *probe)
{
    ASK("the mouse at the start", XY(640, 512), ASK_MOUSE);
    ASK("the mouse once put", XY(100, 200), MODE(13), PUT_MOUSE(100, 200), ASK_MOUSE);
    ASK("the mouse put beyond the right", XY(100, 200), PUT_MOUSE(1280, 300), ASK_MOUSE);
    ASK("the mouse put beyond the top", XY(100, 200), PUT_MOUSE(300, 1024), ASK_MOUSE);
    ASK("the mouse put beyond the left", XY(100, 200), PUT_MOUSE(0xFFFF, 300), ASK_MOUSE);
    ASK("the mouse put in the corner", XY(1279, 1023), PUT_MOUSE(1279, 1023), ASK_MOUSE);
    ASK("the mouse in a smaller box", XY(500, 400), POINTER(1, XY(200, 100), XY(500, 400)),
        ASK_MOUSE);
    ASK("the mouse put below that box", XY(500, 400), PUT_MOUSE(300, 99), ASK_MOUSE);
    ASK("the mouse after MODE", XY(640, 512), MODE(13), ASK_MOUSE);
    ASK("the box after MODE", XY(0, 0), PUT_MOUSE(0, 0), ASK_MOUSE);
    ASK("the mouse after a box that is inside out", XY(0, 0),
        POINTER(1, XY(500, 400), XY(200, 100)), ASK_MOUSE);
    ASK("the mouse after MODE 15", XY(640, 512), MODE(15), ASK_MOUSE);
}

static void ask_of_settings(Probe *probe)
{
    ASK("the cursor keys at the start", 0, ASK_BYTE(4, 1));
    ASK("the cursor keys once set", 1, ASK_BYTE(4, 2));
    ASK("the cursor keys after MODE", 2, MODE(13), ASK_BYTE(4, 0));
    ASK("the drawn bank after MODE", 0, MODE(13), ASK_BYTE(112, 0));
    ASK("the drawn bank once set to 0", 1, ASK_BYTE(112, 2));
    ASK("the drawn bank once set to 2", 2, ASK_BYTE(112, 1));
    ASK("the shown bank after MODE", 0, ASK_BYTE(113, 0));
    ASK("the shown bank once set to 0", 1, ASK_BYTE(113, 2));
    ASK("the shown bank once set to 2", 2, ASK_BYTE(113, 1));
    ASK("the drawn bank after a shadow MODE", 0, MODE(141), ASK_BYTE(112, 0));
    ASK("the drawn bank once set to 0 in that", 2, ASK_BYTE(112, 0));
    ASK("the shown bank after a shadow MODE", 0, ASK_BYTE(113, 0));
    ASK("the shown bank once set to 0 in that", 2, ASK_BYTE(113, 0));
}

static void ask_of_text(Probe *probe)
{
    ASK("a dot", 0x00FF, MODE(13), DEFINE_DOT, VDU(128), ASK_PIXELS);
    ASK("a dot in swapped colours", 0xFF00, VDU_23(17, 5, 0), VDU(30), VDU(128), ASK_PIXELS);
    ASK("a dot after swapping back", 0x00FF, VDU_23(17, 5, 0), VDU(30), VDU(128), ASK_PIXELS);
    ASK("a dot in swapped colours and tints", 0x1661, VDU(17), VDU(3), VDU(17), VDU(128 + 12),
        VDU_23(17, 0, 0x80), VDU_23(17, 1, 0x40), VDU_23(17, 5, 0), VDU(30), VDU(128), ASK_PIXELS);
    ASK("the column with output off", 0, MODE(13), VDU(21), VDU(128), ASK_COLUMN);
    ASK("the screen with output off", 0, ASK_PIXELS);
    ASK("the column after a 6 that is a parameter", 0, VDU(17), VDU(6), VDU(128), ASK_COLUMN);
    ASK("the column after a move with output off", 0, VDU(31), VDU(5), VDU(5), ASK_COLUMN);
    ASK("the column with output on again", 1, VDU(6), VDU(128), ASK_COLUMN);
    ASK("the colour that was set with output off", 0x00FF, ASK_PIXELS);
}

static void the_answers_are_those_of_risc_os(void **has_rom)
{
    Probe probe = {0};
    add(&probe, CODE(MOV(R10, imm(GUEST_DATA))));
    ask_of_the_mouse(&probe);
    ask_of_settings(&probe);
    ask_of_text(&probe);
    add(&probe, CODE(END_FRAME, B(0)));

    ArcProgram program = {{probe.code.bytes, probe.code.size, GUEST_START, GUEST_START},
                          .name = "Probe"};
    ArcMachine *machine = *has_rom ? risc_os_boot((ArcConfig){0}, &program)
                                   : guest_fly((ArcConfig){0}, &program.image, NULL);
    assert_int_equal(arc_machine_run(machine, &(ArcLimits){.frame = true, .time = 60 * ARC_SECOND}),
                     ARC_STOP_FRAME);
    unsigned wrong = 0;
    for (unsigned i = 0; i < probe.count; i++) {
        uint32_t answer = guest_word(machine, GUEST_DATA + 4 * i);
        if (answer != probe.answers[i]) {
            print_error("%s is 0x%X, not 0x%X\n", probe.questions[i], answer, probe.answers[i]);
            wrong++;
        }
    }
    arc_machine_destroy(machine);
    buffer_free(&probe.code);
    assert_int_equal(wrong, 0);
}

int main(int argc, char **argv)
{
    char *rom = argc > 1 && strcmp(argv[1], "rom") == 0 ? argv[1] : NULL;
    if (rom) {
        risc_os_require();
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_prestate(the_answers_are_those_of_risc_os, rom)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
