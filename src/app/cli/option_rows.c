/* Every option. This table makes the parser, --help and the settings file. */
#include <string.h>

#include "app/cli/options.h"
#include "arclander/machine.h"
#include "base/bits.h"
#include "base/number.h"
#include "base/text.h"

static bool parse_sound_filter(const char *text, void *value, ArcError *error)
{
    bool is_measured = text_equal(text, "a3010");
    if (!is_measured && !text_equal(text, "bright")) {
        return arc_fail(error, "takes bright or a3010, not '%s'", text);
    }
    *(ArcSoundFilter *)value = is_measured ? ARC_SOUND_A3010 : ARC_SOUND_BRIGHT;
    return true;
}

#define FIELD(name) offsetof(Options, name)
#define LAST_ADDRESS (ARC_ADDRESS_SPACE - 1)

static bool parse_ranges(const char *text, void *value, ArcError *error)
{
    RangeList *list = value;
    for (const char *rest = text;; rest++) {
        uint64_t address = 0;
        uint64_t length = 0;
        rest = number_scan(rest + strspn(rest, " "), &address);
        rest = rest && *rest == ':' ? number_scan(rest + 1, &length) : NULL;
        if (!rest || (*rest != ',' && *rest != '\0')) {
            return arc_fail(error, "takes ranges such as 0x8000:16,0x9000:4, not '%s'", text);
        }
        if (address >= ARC_ADDRESS_SPACE || length > ARC_ADDRESS_SPACE - address) {
            return arc_fail(error, "has a range beyond 0x%X, the end of memory", ARC_ADDRESS_SPACE);
        }
        if (list->count == MAX_DIGEST_RANGES) {
            return arc_fail(error, "takes at most %d ranges", MAX_DIGEST_RANGES);
        }
        list->ranges[list->count++] = (Range){(uint32_t)address, (uint32_t)length};
        if (*rest == '\0') {
            return true;
        }
    }
}

/* clang-format off */
static const OptionRow rows[] = {
    {.help = "The program"},
    {"demo", NULL, OPTION_FLAG, FIELD(launch.demo),
     .help = "run the built-in demo"},
    {"list", NULL, OPTION_FLAG, FIELD(list), .exits = true,
     .help = "show what IMAGE holds, and exit"},
    {"program", "WHICH", OPTION_TEXT, FIELD(launch.program),
     .help = "choose among several programs, by number or name"},
    {"load", "ADDR", OPTION_ADDRESS, FIELD(launch.load), .most = LAST_ADDRESS,
     .help = "load it at this address"},
    {"exec", "ADDR", OPTION_ADDRESS, FIELD(launch.exec), .most = LAST_ADDRESS,
     .help = "start it at this address"},
    {"define", "NAME=VALUE", OPTION_OTHER, FIELD(launch.defines), .parse = defines_parse,
     .help = "give or overrule a constant of the source; may be repeated"},
    {"assemble", "FILE", OPTION_TEXT, FIELD(assemble), .exits = true,
     .help = "write the source's binary, with a .inf beside it, and exit"},
    {"make-disc", "FILE", OPTION_TEXT, FIELD(make_disc), .exits = true,
     .help = "write an 800 K disc image with the program as an application, and exit"},
    {"patch", "FILE", OPTION_TEXT, FIELD(launch.patch),
     .help = "run the mod that this BPS patch makes of the game"},
    {"make-patch", "FILE", OPTION_TEXT, FIELD(make_patch), .exits = true,
     .help = "write the program as a BPS patch against the game, and exit"},
    {"base", "IMAGE", OPTION_TEXT, FIELD(base), .needs = "make-patch",
     .help = "make the patch against this release"},

    {.help = "The machine"},
    {"memory", "MB", OPTION_OTHER, FIELD(settings.machine.megabytes), .parse = option_parse_megabytes,
     .setting = "1",
     .help = "megabytes of RAM: 1, 2 or 4"},
    {"memc1", NULL, OPTION_FLAG, FIELD(settings.machine.memc1), .setting = "no",
     .help = "fit the first, slower MEMC instead of MEMC1a"},
    {"clock", "MHZ", OPTION_REAL, FIELD(settings.machine.clock_mhz), .least = 1,
     .most = ARC_MAX_CLOCK_MHZ,
     .setting = "8", .rival = "fps",
     .help = "speed of the CPU and memory; the real one is 8"},
    {"fps", "N", OPTION_REAL, FIELD(settings.machine.fps), .least = ARC_MIN_FPS,
     .most = ARC_MAX_FPS,
     .setting = "12.5", .rival = "clock",
     .help = "unlimited CPU, and N evenly paced frames a second"},

    {.help = "A real OS"},
    {"rom", "FILE", OPTION_TEXT, FIELD(launch.rom), .rival = "fps",
     .help = "boot this Arthur or RISC OS ROM, and start IMAGE under it"},
    {"disc", "FILE", OPTION_TEXT, FIELD(launch.disc), .needs = "rom",
     .help = "put this disc image, zip or folder in the drive"},
    {"second-disc", "FILE", OPTION_TEXT, FIELD(launch.second_disc), .needs = "rom",
     .help = "the same, for drive 1"},
    {"hard-disc", "FILE", OPTION_TEXT, FIELD(launch.hard_disc), .needs = "rom",
     .help = "fit this hard disc image, zip or folder as drive 4"},
    {"write-disc", NULL, OPTION_FLAG, FIELD(outputs.write_disc),
     .help = "on stopping, save changes to each disc in its file"},
    {"reset-cmos", NULL, OPTION_FLAG, FIELD(launch.reset_cmos), .needs = "rom",
     .help = "start from the default settings, not the kept ones"},

    {.help = "The window"},
    {"picture", "KIND", OPTION_OTHER, FIELD(settings.picture), .parse = picture_parse,
     .setting = "original",
     .help = "show Lander's original picture, or a sharp or smooth one"},
    {"distance", "N", OPTION_WHOLE, FIELD(settings.distance), .most = FARTHEST_DISTANCE,
     .setting = "0", .help = "when sharp or smooth, show N tiles from the ship; 0 as the game"},
    {"map", NULL, OPTION_FLAG, FIELD(settings.map), .setting = "no",
     .help = "when sharp or smooth, show a small map"},
    {"scale", "N", OPTION_WHOLE, FIELD(settings.scale), .most = 16, .setting = "0",
     .help = "open at N times the screen's size; 0 suits the desktop"},
    {"fullscreen", NULL, OPTION_FLAG, FIELD(settings.fullscreen), .setting = "no",
     .help = "fill the screen"},
    {"border", NULL, OPTION_FLAG, FIELD(settings.border), .setting = "no",
     .help = "show the border around the picture"},
    {"show-fps", NULL, OPTION_FLAG, FIELD(settings.show_fps), .setting = "no",
     .help = "show the frame rate"},
    {"aid", NULL, OPTION_FLAG, FIELD(settings.aid), .setting = "no",
     .help = "show the ship's height, and the tilt that the mouse asks for"},
    {"assist", NULL, OPTION_FLAG, FIELD(settings.assist), .setting = "no",
     .help = "say where to go and when to fire; the pilot does the rest"},
    {"sensitivity", "N", OPTION_REAL, FIELD(settings.sensitivity), .least = 0.01, .most = 100,
     .setting = "1",
     .help = "multiply the mouse's movement by N"},
    {"stick-range", "UNITS", OPTION_WHOLE, FIELD(settings.stick_range), .least = 1, .most = 511,
     .setting = "192",
     .help = "how far a stick or the arrow keys move the pointer"},
    {"speed", "N", OPTION_REAL, FIELD(settings.speed), .least = 0.01, .most = 100, .setting = "1",
     .help = "play at N times real time"},
    {"fast-forward", "N", OPTION_REAL, FIELD(settings.fast_forward), .least = 1, .most = 1000,
     .setting = "4",
     .help = "the speed while the fast-forward key is held"},
    {"hints", NULL, OPTION_FLAG, FIELD(settings.hints), .setting = "yes",
     .help = "guide a first flight; it turns itself off afterwards"},
    {"effects", NULL, OPTION_FLAG, FIELD(settings.effects), .setting = "no",
     .help = "add sound effects to Lander and the demo"},
    {"volume", "PERCENT", OPTION_WHOLE, FIELD(settings.volume), .most = 100, .setting = "100",
     .help = "the loudness of the sound"},
    {"sound-filter", "KIND", OPTION_OTHER, FIELD(settings.sound_filter),
     .parse = parse_sound_filter,
     .setting = "bright",
     .help = "bright, or a3010 for the duller sound of a real machine"},
    {"settings", "FILE", OPTION_TEXT, FIELD(settings.file), .rival = "headless",
     .help = "read these settings instead of your usual ones"},

    {.help = "Runs"},
    {"headless", NULL, OPTION_FLAG, FIELD(headless),
     .help = "no window, sound, pacing or settings"},
    {"bench", NULL, OPTION_FLAG, FIELD(outputs.bench),
     .help = "headless, drawing every field; print the rates reached"},
    {"frames", "N", OPTION_WHOLE, FIELD(launch.frames), .least = 1, .most = 1e12,
     .help = "stop at the end of frame N"},
    {"seconds", "S", OPTION_REAL, FIELD(launch.seconds), .least = 1e-6, .most = 1e7,
     .help = "stop after S emulated seconds"},
    {"input", "FLIGHT", OPTION_TEXT, FIELD(launch.input),
     .help = "play a flight"},
    {"pilot", "SEED", OPTION_OTHER, FIELD(launch.pilot), .parse = pilot_parse_seed,
     .help = "let the pilot fly; each seed gives its own flight"},
    {"load-state", "FILE", OPTION_TEXT, FIELD(launch.load_state),
     .help = "start from a saved state; 1 to 9 name the slots"},

    {.help = "Output"},
    {"digest", "ADDR:LEN,...", OPTION_OTHER, FIELD(outputs.digest), .parse = parse_ranges,
     .help = "at each frame's end, print the CRC-32 of each range"},
    {"ticks", NULL, OPTION_FLAG, FIELD(outputs.ticks),
     .help = "at each frame's end, print its length in 125 ns ticks"},
    {"echo", NULL, OPTION_FLAG, FIELD(outputs.echo),
     .help = "copy the text that the program prints"},
    {"screenshot", "FILE", OPTION_TEXT, FIELD(outputs.screenshot),
     .help = "on stopping, save the picture as a PNG"},
    {"save-state", "FILE", OPTION_TEXT, FIELD(outputs.save_state),
     .help = "on stopping, save the state; 1 to 9 name the slots"},
    {"record", "FLIGHT", OPTION_TEXT, FIELD(outputs.record),
     .help = "write the input as a flight, as it goes"},
    {"video", "FILE", OPTION_TEXT, FIELD(outputs.video),
     .help = "record the picture, through ffmpeg"},
    {"wav", "FILE", OPTION_TEXT, FIELD(outputs.wav),
     .help = "record the sound"},

    {.help = "The debugger"},
    {"debug", NULL, OPTION_FLAG, FIELD(launch.debug),
     .help = "start in the debugger; with --headless, in the terminal"},
        {"tour", "NAME", OPTION_TEXT, FIELD(launch.tour), .rival = "moment",
     .help = "take a tour: plume, destruction, or one in a file"},
    {"script", "FILE", OPTION_TEXT, FIELD(launch.script), .rival = "gdb",
     .help = "headless: obey these debugger commands, and exit"},
    {"gdb", "PORT", OPTION_WHOLE, FIELD(gdb), .most = UINT16_MAX,
     .help = "headless: wait for GDB on loopback; 0 picks a port"},
    {"debug-info", "FILE", OPTION_TEXT, FIELD(debug_info), .exits = true, .rival = "gdb",
     .help = "write the names and source lines for GDB, and exit"},
    {"at", "N", OPTION_WHOLE, FIELD(launch.at), .least = 1, .most = 1e15,
     .help = "start in the debugger, in front of instruction N"},
    {"moment", "FILE", OPTION_TEXT, FIELD(launch.moment),
     .help = "start in the debugger, at a moment that was shared"},
    {"symbols", "FILE", OPTION_TEXT, FIELD(launch.symbols),
     .help = "names, from a vasm listing, .set exports or nm"},
    {"source", "DIR", OPTION_TEXT, FIELD(launch.source),
     .help = "commentary, from your copy of the annotated source"},

    {.help = "Information"},
    {"help", NULL, OPTION_FLAG, FIELD(help),
     .help = "show this help, and exit"},
    {"version", NULL, OPTION_FLAG, FIELD(version),
     .help = "show the version, and exit"},
};
/* clang-format on */

const OptionTable option_table = {rows, COUNT_OF(rows)};
