/* Booting, the program's entry, and states under a ROM. */
#include "board/rig.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

enum { PAGE_TABLE = 0x3800000, ENTRY = 0x100 };

static void expect_refusal(ArcMachine *machine, const ArcBoot *boot, const char *cause)
{
    ArcError error;
    assert_false(arc_machine_boot(machine, boot, &error));
    assert_contains(error.message, cause);
}

static void bad_boots_are_refused_and_change_nothing(void **state)
{
    guest_wait(*state, MILLISECOND);
    uint8_t *rom = rig_rom(CODE(B(0)));
    expect_refusal(*state, &(ArcBoot){.rom = rom, .rom_size = 39440}, "39440 bytes");
    expect_refusal(*state, &(ArcBoot){rom, ROM_SIZE, .date = {1993, 2, 29, 0, 0, 0}},
                   "no such date");
    expect_refusal(*state, &(ArcBoot){rom, ROM_SIZE, .program = &(ArcImage){rom, 8, 0, 8}},
                   "entry");
    ArcMachine *paced = arc_machine_create(&(ArcConfig){.fps = 25}, NULL);
    expect_refusal(paced, &(ArcBoot){.rom = rom, .rom_size = ROM_SIZE}, "frame rate");
    arc_machine_destroy(paced);
    memset(rom, 0xEA, 4); /* as the chip with the top bytes of a table of branches would */
    expect_refusal(*state, &(ArcBoot){.rom = rom, .rom_size = ROM_SIZE}, "not a jump");
    assert_true(guest_time(*state) >= MILLISECOND);
    free(rom);
}

static void the_rom_shows_at_zero_until_the_first_high_access(void **state)
{
    uint32_t word = 0;
    assert_int_equal(guest_word(*state, 4), B(0));
    guest_wait(*state, MILLISECOND);
    assert_false(arc_machine_peek_word(*state, 4, &word));
    assert_int_equal(guest_word(*state, ROM_BASE + ROM_SIZE + 4), B(0));
}

static void the_newer_of_two_rows_wins_and_then_the_older_returns(void **state)
{
    rig_store(*state, PHYSICAL_RAM + 0x1000, 1);
    rig_store(*state, PHYSICAL_RAM + 0x2000, 2);
    rig_store(*state, PAGE_TABLE | 0x8000 | 1, 0);
    rig_store(*state, PAGE_TABLE | 0x8000 | 2, 0);
    assert_int_equal(guest_word(*state, 0x8000), 2);
    rig_store(*state, PAGE_TABLE | 0x9000 | 2, 0);
    assert_int_equal(guest_word(*state, 0x8000), 1);
}

/* A ROM that waits for flyback once, calls other code at the program's address, and only then
 * copies the program there and enters it. The program counts in R5. */
static void boot_program(ArcMachine *machine)
{
    Code program = CODE(ADD(R5, R5, imm(1)), END_FRAME, B(-3));
    uint8_t *rom = rig_rom(
        CODE(MOV(R1, imm(PAGE_TABLE)), STR(R1, at(R1, 0)), MOV(R1, imm(0)), SET(R2, S(MOV(PC, LR))),
             STR(R2, at(R1, 8)), END_FRAME, STR(R2, at(R1, ENTRY)), MOV(LR, PC),
             MOV(PC, imm(ENTRY)), SET(R2, program.words[0]), SET(R3, program.words[1]),
             SET(R4, program.words[2]), SET(R6, program.words[3]), MOV(R1, imm(ENTRY)),
             STM(IA, R1, LIST(R2, R3, R4, R6)), MOV(PC, R1)));
    uint8_t bytes[16];
    for (size_t index = 0; index < program.count; index++) {
        write_le32(bytes + 4 * index, program.words[index]);
    }
    rig_boot(machine, (ArcBoot){rom, .program = &(ArcImage){bytes, sizeof bytes, ENTRY, ENTRY}});
    free(rom);
}

static void frames_and_their_input_count_from_the_entry(void **state)
{
    boot_program(*state);
    ArcStampedInput poke = {ARC_AT_FRAME, 0, {ARC_INPUT_POKE, .address = 0x200, .value = 7}};
    assert_true(arc_input_queue(*state, &poke));
    assert_true(arc_board_status(*state).awaits_program);
    guest_next_frame(*state);
    assert_false(arc_board_status(*state).awaits_program);
    assert_int_equal(arc_machine_status(*state).frames, 1);
    assert_int_equal(guest_register(*state, R5), 1);
    assert_int_equal(guest_word(*state, 0x200), 7);
    assert_false(arc_cpu_has_breakpoint(arc_machine_cpu(*state), ENTRY));
}

static void a_breakpoint_on_the_entry_stops_there_each_time(void **state)
{
    boot_program(*state);
    guest_next_frame(*state);
    ArcTime unbroken = guest_time(*state);

    boot_program(*state);
    arc_cpu_set_breakpoint(arc_machine_cpu(*state), ENTRY, true);
    ArcLimits limits = {.frame = true};
    for (int visit = 0; visit < 2; visit++, limits.pass_breakpoint = true) {
        assert_int_equal(arc_machine_run(*state, &limits), ARC_STOP_BREAKPOINT);
        assert_int_equal(arc_board_status(*state).awaits_program, visit == 0);
    }
    assert_int_equal(arc_machine_run(*state, &limits), ARC_STOP_FRAME);
    assert_int_equal(guest_time(*state), unbroken);
}

static bool set_breakpoint_on_entry(void *cpu, const ArcJump *jump)
{
    (void)jump;
    arc_cpu_set_breakpoint(cpu, ENTRY, true);
    return false;
}

static bool clear_breakpoint_on_entry(void *cpu, const ArcJump *jump)
{
    (void)jump;
    arc_cpu_set_breakpoint(cpu, ENTRY, false);
    return false;
}

static void waiting_for_the_entry_leaves_breakpoints_to_the_caller(void **state)
{
    ArcCpu *cpu = arc_machine_cpu(*state);
    const ArcLimits limits = {.frame = true, .time = MILLISECOND};
    boot_program(*state);
    arc_cpu_observe(cpu, &(ArcObserver){cpu, .jump = set_breakpoint_on_entry});
    assert_int_equal(arc_machine_run(*state, &limits), ARC_STOP_BREAKPOINT);
    assert_true(arc_cpu_has_breakpoint(cpu, ENTRY));

    arc_cpu_observe(cpu, &(ArcObserver){cpu, .jump = clear_breakpoint_on_entry});
    boot_program(*state);
    assert_int_equal(arc_machine_run(*state, &limits), ARC_STOP_FRAME);
    assert_int_equal(guest_register(*state, R5), 1);
}

static void a_restored_boot_still_finds_the_entry(void **state)
{
    boot_program(*state);
    ArcSnapshot *booting = rig_save(*state);
    guest_next_frame(*state);
    ArcTime unbroken = guest_time(*state);
    assert_true(arc_snapshot_restore(*state, booting));
    guest_next_frame(*state);
    assert_int_equal(guest_time(*state), unbroken);
    arc_snapshot_destroy(booting);
}

static void expect_unsuited(ArcMachine *machine, const ArcSnapshot *snapshot, const char *cause)
{
    ArcError error;
    assert_false(arc_snapshot_suits(machine, snapshot, &error));
    assert_contains(error.message, cause);
    ArcTime before = guest_time(machine);
    assert_false(arc_snapshot_restore(machine, snapshot));
    assert_int_equal(guest_time(machine), before);
}

static void a_state_names_its_rom_and_needs_it(void **state)
{
    uint8_t *rom = rig_rom(CODE(B(0)));
    uint64_t seed = 310;
    for (size_t index = 8; index < ROM_SIZE; index++) {
        rom[index] = (uint8_t)random_word(&seed);
    }
    char crc[9];
    snprintf(crc, sizeof crc, "%08lx", crc32(0, rom, ROM_SIZE));
    rig_boot(*state, (ArcBoot){.rom = rom});
    guest_wait(*state, MILLISECOND);
    ArcSnapshot *snapshot = rig_save(*state);
    size_t size = 0;
    free(arc_snapshot_encode(snapshot, &size, NULL));
    assert_true(size < ROM_SIZE / 32);

    rig_boot(*state, (ArcBoot){0});
    expect_unsuited(*state, snapshot, crc);
    guest_load(*state, CODE(B(0)));
    expect_unsuited(*state, snapshot, "no ROM");
    ArcSnapshot *built_in = rig_save(*state);
    rig_boot(*state, (ArcBoot){.rom = rom});
    expect_unsuited(*state, built_in, "built-in OS");
    assert_true(arc_snapshot_restore(*state, snapshot));
    assert_true(guest_time(*state) >= MILLISECOND);
    arc_snapshot_destroy(snapshot);
    arc_snapshot_destroy(built_in);
    free(rom);
}

int run_boot_tests(void)
{
    const struct CMUnitTest boot[] = {
        BOARD_TEST(bad_boots_are_refused_and_change_nothing),
        BOARD_TEST(the_rom_shows_at_zero_until_the_first_high_access),
        BOARD_TEST(the_newer_of_two_rows_wins_and_then_the_older_returns),
        BOARD_TEST(frames_and_their_input_count_from_the_entry),
        BOARD_TEST(a_breakpoint_on_the_entry_stops_there_each_time),
        BOARD_TEST(waiting_for_the_entry_leaves_breakpoints_to_the_caller),
        BOARD_TEST(a_restored_boot_still_finds_the_entry),
        BOARD_TEST(a_state_names_its_rom_and_needs_it),
    };
    return cmocka_run_group_tests(boot, NULL, NULL);
}
