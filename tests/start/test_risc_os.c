/* RISC OS 3.10 starts each kind of program, all of which fill the screen with red. */
#include "assembler/assembler.h"
#include "board/risc_os.h"
#include "formats/disc/adfs.h"
#include "formats/disc/application_disc.h"
#include "formats/start/rom_start.h"
#include "host/file.h"
#include "support/fixtures.h"

#define INPUTS SOURCE_DIR "/tests/start/inputs/"

enum { RED = 0x00F, PATIENCE_SECONDS = 40 };

static const Buffer *rom;
static Buffer red;
static const uint8_t *settings; /* NULL for the usual ones */

static bool is_red(ArcMachine *machine)
{
    ArcField field = guest_picture(machine);
    int right = field.display.width - 1, bottom = field.display.height - 1;
    return right > 0 && bottom > 0 && field_colour(&field, right / 2, bottom / 2) == RED &&
           field_colour(&field, right, bottom) == RED;
}

/* Closes the catalogue. */
static void expect_red(ArcCatalogue *catalogue, unsigned megabytes)
{
    ArcProgram program;
    RomStart start = {ARC_START_FITTED, rom->bytes, rom->size, .megabytes = megabytes};
    ArcError error;
    assert_non_null(catalogue);
    if (!arc_catalogue_take(catalogue, NULL, &program, &error) ||
        !rom_start_program(&start, &program, &error)) {
        fail_msg("%s", error.message);
    }
    arc_catalogue_close(catalogue);
    ArcMachine *machine = arc_machine_create(&(ArcConfig){.megabytes = start.megabytes}, NULL);
    ArcBoot boot = rom_start_boot(&start);
    boot.cmos = settings;
    assert_true(arc_machine_boot(machine, &boot, NULL));
    guest_wait(machine, 10 * ARC_SECOND); /* the self-test has red in it too */
    while (!is_red(machine)) {
        if (guest_time(machine) > PATIENCE_SECONDS * ARC_SECOND) {
            fail_msg("%s never turned the screen red", program.name);
        }
        arc_video_enable(machine, false);
        guest_wait(machine, ARC_SECOND);
    }
    assert_false(arc_board_status(machine).awaits_program);
    arc_machine_destroy(machine);
    rom_start_free(&start);
    arc_program_close(&program);
}

static const ArcOpenOptions for_desktop = {.start = ARC_START_FITTED};

/* Frees the buffer. */
static void expect_red_from(Buffer file)
{
    expect_red(arc_catalogue_parse("file", file.bytes, file.size, &for_desktop, NULL), 0);
    buffer_free(&file);
}

static void each_small_input_starts(void **state)
{
    (void)state;
    static const char *const paths[] = {
        INPUTS "Red,ffb",    INPUTS "GrowScreen,ff8", INPUTS "long-name",
        INPUTS "two-images", INPUTS "load-and-go",    INPUTS "not-a-disc",
    };
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        expect_red(arc_catalogue_open(paths[i], &for_desktop, NULL), 4);
    }
}

/* It starts with VDU 22, 9, 18, 0, 129, 16, and has only a title besides. */
static void a_module_starts_though_it_has_lost_its_type(void **state)
{
    (void)state;
    Code module = CODE(32, 0, 0, 0, 28, 0, 0, 'R' | 'e' << 8 | 'd' << 16, SWI(0x116), SWI(0x109),
                       SWI(0x112), SWI(0x100), SWI(0x181), SWI(0x110), B(0));
    Buffer file = {0};
    for (size_t i = 0; i < module.count; i++) {
        buffer_append_le32(&file, module.words[i]);
    }
    expect_red_from(file);
}

/* The names are used in a command, through a variable, and by a filing system call. */
static void long_names_that_start_alike_are_told_apart(void **state)
{
    (void)state;
    Fixture files[] = {
        fixture_text("!A/!Run,feb",
                     "Set A$Dir <Obey$Dir>.Level_directory_two\nRun <Obey$Dir>.alongprogramname2\n",
                     0),
        fixture_text("!A/ALongProgramName1,feb", "Error Wrong", 0),
        fixture_text("!A/ALongProgramName2,feb", "BASIC -quit <Obey$Dir>.Loader\n", 0),
        fixture_text("!A/Loader", "10 CHAIN \"<A$Dir>.Chapter_number_2\"\n", 0),
        fixture_text("!A/Level_directory_one/Chapter_number_2,feb", "Error Wrong", 0),
        fixture_text("!A/Level_directory_two/Chapter_number_1,feb", "Error Wrong", 0),
        fixture_buffer("!A/Level_directory_two/Chapter_number_2,ffb", &red),
        {0}};
    expect_red_from(fixture_zip(files, 0));
}

static void an_application_on_a_disc_finds_its_neighbour(void **state)
{
    (void)state;
    static const char boot[] = "Set Data$Dir <Obey$Dir>\n", run[] = "Run <Data$Dir>.Red\n";
    AdfsFile files[] = {{"!Data/!Boot", boot, sizeof boot - 1, TYPE(0xFEB), 0},
                        {"!Data/Red", red.bytes, red.size, TYPE(0xFFB), 0},
                        {"Games/!Go/!Run", run, sizeof run - 1, TYPE(0xFEB), 0}};
    Buffer disc;
    assert_true(adfs_make("Games", ADFS_BOOT_NONE, files, COUNT_OF(files), &disc, NULL));
    expect_red_from(disc);
}

static void a_disc_that_boots_itself_does_so(void **state)
{
    (void)state;
    static const char boot[] = "BASIC\rCHAIN \"Red\"\r", decoy[] = "Error Wrong";
    AdfsFile files[] = {{"!Boot", boot, sizeof boot - 1, TYPE(0xFFF), 0},
                        {"!Decoy/!Run", decoy, sizeof decoy - 1, TYPE(0xFEB), 0},
                        {"Red", red.bytes, red.size, TYPE(0xFFB), 0}};
    Buffer disc;
    assert_true(adfs_make("Boots", ADFS_BOOT_EXEC, files, COUNT_OF(files), &disc, NULL));
    expect_red_from(disc);
}

/* The program comes last, so it lies beyond 60 MB on a disc of sixteen heads. */
static void an_archive_of_64_mb_runs_from_a_hard_disc(void **state)
{
    (void)state;
    Buffer filler = {0};
    buffer_extend(&filler, 64 * MEGABYTE - 1024);
    Fixture files[] = {fixture_text("!A/!Run,feb", "Run <Obey$Dir>.Red\n", 0),
                       fixture_buffer("!A/Filler,ffd", &filler),
                       fixture_buffer("!A/Red,ffb", &red),
                       {0}};
    Buffer zip = fixture_zip(files, 0);
    buffer_free(&filler);
    expect_red_from(zip);
}

/* It needs 160 KB of screen and 224 KB of its own, on a machine that is set to have 80 KB of
 * screen; and it starts elsewhere than at its first byte. */
static void a_made_disc_starts_with_a_small_screen(void **state)
{
    (void)state;
    enum { SCREEN_PAGES = 143, CHECKSUM = 239, PAGES = 10 };
    static const char source[] =
        ".ask EQUD 150, -1\n"
        ".go SWI 256 + 22: SWI 256 + 9: ADR R0, ask: MOV R1, #&40000: SWI OS_ReadVduVariables\n"
        "LDR R0, [R1]: CMP R0, #160 * 1024: SWILT OS_Exit\n"
        "SWI 256 + 17: SWI 256 + 129: SWI 256 + 12: B P%: CALL go";
    Assembly *made = assemble_text(&(AssemblerInput){.path = "x"}, source, sizeof source - 1);
    ArcProgram program = {.image = {made->bytes, made->size, made->load, made->exec}};
    Buffer disc, folder = {0};
    assert_true(application_disc_make(&program, "My mod.adf", &disc, &folder, NULL));
    assert_string_equal(buffer_text(&folder), "!Mymod");

    uint8_t cmos[ARC_CMOS_SIZE];
    ArcMachine *machine = risc_os_boot((ArcConfig){.megabytes = 1}, NULL);
    arc_cmos_read(machine, cmos);
    arc_machine_destroy(machine);
    cmos[CHECKSUM] -= (uint8_t)(cmos[SCREEN_PAGES] - PAGES);
    cmos[SCREEN_PAGES] = PAGES;
    settings = cmos;
    expect_red(arc_catalogue_parse("disc", disc.bytes, disc.size, &for_desktop, NULL), 1);
    settings = NULL;
    assembly_free(made);
    buffer_free(&disc);
    buffer_free(&folder);
}

int main(void)
{
    rom = risc_os_require();
    file_read(INPUTS "Red,ffb", MEGABYTE, &red, NULL);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_small_input_starts),
        cmocka_unit_test(a_module_starts_though_it_has_lost_its_type),
        cmocka_unit_test(long_names_that_start_alike_are_told_apart),
        cmocka_unit_test(an_application_on_a_disc_finds_its_neighbour),
        cmocka_unit_test(a_disc_that_boots_itself_does_so),
        cmocka_unit_test(a_made_disc_starts_with_a_small_screen),
        cmocka_unit_test(an_archive_of_64_mb_runs_from_a_hard_disc),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
