#include "app/session/sharing.h"

#include <stdlib.h>
#include <string.h>

#include "app/session/saving_command.h"
#include "app/session/workbench/workbench.h"
#include "debug/edit/patches.h"
#include "debug/engine/command.h"
#include "demo/demo.h"
#include "formats/moment/moment_link.h"
#include "formats/moment/moment_words.h"
#include "host/file.h"
#include "host/page.h"
#include "keeper/keeper.h"
#include "lander/mod.h"
#include "lander/moments/identity.h"
#include "lander/moments/moments.h"
#include "launch/mods.h"

struct Sharing {
    Session *session;
    SharingView view;
    MomentJourney journey;
    bool has_given_panes;
    Buffer note;
};

/* ---- Opening ---- */

const MomentPanes *sharing_take_panes(Sharing *sharing)
{
    if (!sharing || !sharing->journey.has_landed || sharing->has_given_panes) {
        return NULL;
    }
    sharing->has_given_panes = true;
    return &sharing->session->run.moment.panes;
}

bool sharing_check_landing(const Session *session, ArcError *error)
{
    const MomentJourney *journey = &session->tools.sharing->journey;
    return journey->is_faithful ||
           arc_fail(error, "The run did not come to the moment as the sender's did%s%s",
                    journey->has_landed ? "" : ". ",
                    journey->has_landed ? "" : debugger_stop(journey->debugger)->reason);
}

/* ---- Saving ---- */

static bool describe_machine(const Session *session, MomentFile *moment, ArcError *error)
{
    const ArcProgram *program = &session->run.program;
    if (session->run.launch.rom && launch_has_disc(&session->run.launch)) {
        return arc_fail(error,
                        "a moment cannot hold a disc; open the program itself under the ROM");
    }
    if (session->run.began_with_writes) {
        return arc_fail(error,
                        "a moment cannot hold what was written to a disc before the last reset; "
                        "open the program again");
    }
    moment->boot = session->run.boot;
    moment_name_machine(moment, program, &session->run.rom);
    return true;
}

/* A short note, such as "Low gravity", is a better name for a new mod than Lander-mod-7. */
static SafeText name_of_mod(const Session *session)
{
    enum { LONGEST = 32 };
    const ArcProgram *program = &session->run.program;
    SafeText name = safe_text(sharing_note(session->tools.sharing));
    size_t length = strcspn(sharing_note(session->tools.sharing), "\n");
    if (length == 0 || length > LONGEST || program_mod_names(program)) {
        return mods_name(program);
    }
    name.text[length] = '\0';
    return name;
}

/* Of the program as it was opened, or with the instructions that have been patched since. */
static bool make_mod(const Session *session, bool with_patches, Buffer *patch, ArcError *error)
{
    const ArcProgram *program = &session->run.program;
    const Debugger *debugger = session->tools.debugger;
    ArcImage build = program->image;
    Buffer bytes = {0};
    bool is_patched = with_patches && debugger_patch(debugger, 0);
    if (!is_patched && program_mod_names(program)) {
        buffer_append(patch, program->origin->patch.bytes, program->origin->patch.size);
        return true;
    }
    if (is_patched && !program_assembly(program)) {
        info_unpack(&session->tools.info, &build, &bytes, NULL);
    }
    if (is_patched && bytes.size == 0) {
        buffer_append(&bytes, build.bytes, build.size);
    }
    const Patch *each;
    for (size_t i = 0; is_patched && (each = debugger_patch(debugger, i)); i++) {
        if (bytes.size >= 4 && each->address - build.load <= bytes.size - 4) {
            write_le32(bytes.bytes + (each->address - build.load), each->word);
        }
    }
    build = is_patched ? (ArcImage){bytes.bytes, bytes.size, build.load, build.exec} : build;
    bool ok = mods_make(&session->run.launch, program, &build, NULL, patch, error);
    buffer_free(&bytes);
    return ok;
}

/* Whether it is a release or the demo, byte for byte, or there is none. */
static bool is_original(const ArcProgram *program)
{
    const ArcImage *image = &program->image;
    return !image->bytes || lander_identify(image->bytes, image->size) ||
           known_program(image) == &known_demo;
}

static bool changes_anything(const Buffer *patch)
{
    Bps bps;
    return bps_parse(&bps, (ByteRun){patch->bytes, patch->size}, NULL) &&
           bps.source_crc != bps.target_crc;
}

static bool is_for_everyone(const Buffer *patch)
{
    Bps bps;
    return bps_parse(&bps, (ByteRun){patch->bytes, patch->size}, NULL) &&
           (lander_release_of(bps.source_size, bps.source_crc) ||
            image_has_checksum(demo_image(), bps.source_size, bps.source_crc));
}

static void warn_of_need(const Session *session, const char *what)
{
    ArcError warning;
    arc_fail(&warning, "A moment of %s cannot hold %s", session->run.program.name, what);
    debug_tools_warn(&session->tools, &warning);
}

static void add_mod(const Session *session, MomentFile *moment)
{
    const ArcProgram *program = &session->run.program;
    if (!rom_start_is_alone(session->run.start.way, program)) {
        warn_of_need(session, "the files that came with it, so its reader must open the same ones");
        return;
    }
    const Assembly *source = workbench_source(session->tools.workbench);
    if (source && source->problem_count > 0) {
        warn_of_need(session, "source with errors, so it has the last build that ran");
    }
    if (is_original(program)) {
        return;
    }
    if (make_mod(session, false, &moment->mod, NULL) && changes_anything(&moment->mod)) {
        snprintf(moment->title, sizeof moment->title, "%.*s", (int)sizeof moment->title - 1,
                 name_of_mod(session).text);
    } else {
        buffer_free(&moment->mod);
    }
    if (is_for_everyone(&moment->mod)) {
        return;
    }
    Buffer whole = {0};
    if (mods_make_whole(program, &whole)) {
        buffer_free(&moment->mod);
        moment->mod = whole;
        snprintf(moment->title, sizeof moment->title, "%.*s",
                 (int)MIN(strcspn(program->name, ".,"), sizeof moment->title - 1), program->name);
        debugger_print(session->tools.debugger, "This moment holds all of %s, without source\n",
                       program->name);
        return;
    }
    warn_of_need(session, moment->mod.size > 0 ? "all of it, so send the original too"
                                               : "it, so send it too");
}

static bool write_text(Sharing *sharing, Buffer *text, ArcError *error)
{
    const Session *session = sharing->session;
    MomentFile moment = {.panes = session->run.moment.panes};
    if (sharing->view.panes) {
        moment.panes = sharing->view.panes(sharing->view.context);
    }
    buffer_append_text(&moment.note, buffer_text(&sharing->note));
    bool ok = moment_take(&moment, session->tools.debugger, session->tools.particles, error) &&
              describe_machine(session, &moment, error);
    if (ok) {
        add_mod(session, &moment);
    }
    ok = ok && moment_file_format(&moment, text, error);
    moment_file_free(&moment);
    return ok;
}

/* With no name, it joins the user's mods. */
static bool save_mod(Request *request, const char *name, const Buffer *patch)
{
    const Session *session = ((const Sharing *)request->context)->session;
    LOCAL_BUFFER path = {0};
    bool ok = *name ? saving_choose_path(request, KEPT_MODS, "bps", BPS_MARK, &path) &&
                          keeper_save_as(name, patch, request->error)
                    : mods_keep(name_of_mod(session).text, patch, &path, request->error);
    if (ok) {
        saving_say_done(request->debugger, &path, page_offer_file(buffer_text(&path)));
    }
    return ok;
}

static bool make_patch(Request *request)
{
    const Session *session = ((const Sharing *)request->context)->session;
    LOCAL_BUFFER patch = {0};
    return request_can_write(request) && make_mod(session, true, &patch, request->error) &&
           (changes_anything(&patch) || arc_fail(request->error, "nothing has been changed yet")) &&
           save_mod(request, request->rest, &patch);
}

/* The view's Share gives a mod by itself too, for those who only want to fly it. */
static void share_mod(Request *request)
{
    const Session *session = ((const Sharing *)request->context)->session;
    LOCAL_BUFFER patch = {0};
    if ((!is_original(&session->run.program) || debugger_patch(request->debugger, 0)) &&
        make_mod(session, true, &patch, NULL) && changes_anything(&patch) &&
        !save_mod(request, "", &patch)) {
        debug_tools_warn(&session->tools, request->error);
    }
}

static bool share(Request *request)
{
    LOCAL_BUFFER text = {0}, link = {0}, path = {0};
    bool wants_link = text_equal(request->rest, "link");
    bool ok = write_text(request->context, &text, request->error) &&
              moment_link_encode(&text, &link, request->error);
    if (ok && wants_link) {
        debugger_print(request->debugger, "%s\n", buffer_text(&link));
    } else if (ok) {
        if (request_is_done(request) && request_can_write(request)) {
            share_mod(request);
        }
        ok = saving_choose_path(request, KEPT_MOMENTS, "moment", MOMENT_SIGNATURE, &path) &&
             keeper_save_as(buffer_text(&path), &text, request->error);
        if (ok) {
            saving_say_done(request->debugger, &path,
                            page_offer_link(buffer_text(&path), buffer_text(&link)));
        }
    }
    return ok;
}

static bool note(Request *request)
{
    Sharing *sharing = request->context;
    if (request_is_done(request)) {
        debugger_print(request->debugger, "%s",
                       sharing->note.size ? buffer_text(&sharing->note) : "There is no note\n");
        return true;
    }
    Buffer text = {0};
    if (!text_equal(request->rest, "off")) {
        safe_text_append(&text, request->rest, strlen(request->rest));
        buffer_append_byte(&text, '\n');
    }
    if (text.size > MOMENT_MAX_NOTE) {
        buffer_free(&text);
        return arc_fail(request->error, "a note may have at most %d characters",
                        MOMENT_MAX_NOTE - 1);
    }
    buffer_free(&sharing->note);
    sharing->note = text;
    return true;
}

static bool save_picture(Sharing *sharing, const char *path, ArcError *error)
{
    if (sharing->view.save_picture) {
        return sharing->view.save_picture(sharing->view.context, path, error);
    }
    Session *session = sharing->session;
    if (!arc_video_enable(session->machine, true)) {
        return arc_fail(error, "not enough memory");
    }
    history_redraw(debugger_history(session->tools.debugger));
    return session_save_screenshot(session, path, error);
}

static bool screenshot(Request *request)
{
    LOCAL_BUFFER path = {0};
    bool ok = saving_choose_path(request, KEPT_CAPTURES, "png", "\x89PNG", &path) &&
              save_picture(request->context, buffer_text(&path), request->error);
    if (ok) {
        saving_say_done(request->debugger, &path, page_offer_file(buffer_text(&path)));
    }
    return ok;
}

static const Command commands[] = {
    {"share", "", "[FILE|link]", share, .summary = "Save this moment, to send to someone",
     .details =
         "A moment holds the input, the changes, the breakpoints and the note. Of a mod\n"
         "it holds the patch, of a small program all, and of the game nothing. With no FILE\n"
         "it goes in your data folder. 'share link' prints it as the end of a link.\n",
     .words = "link"},
    {"make-patch", "", "[FILE]", make_patch, .summary = "Save your changes as a mod, a BPS patch",
     .details =
         "It has the edits, the constants and the patches. With no FILE it joins your mods.\n",
     .words = ""},
    {"note", "", "[TEXT|off]", note,
     .summary = "Write the note that goes with a moment, or show it", .words = "off",
     .takes_text = true},
    {"screenshot", "", "[FILE]", screenshot,
     .summary = "Save the whole view as a PNG; without the view, the picture", .words = ""},
};

/* ---- Life ---- */

bool sharing_attach(Session *session, ArcError *error)
{
    DebugTools *tools = &session->tools;
    Sharing *sharing = tools->sharing = calloc(1, sizeof *sharing);
    if (!sharing) {
        return arc_fail(error, "not enough memory");
    }
    sharing->session = session;
    debugger_add_commands(tools->debugger,
                          &(CommandSet){"Sharing", commands, COUNT_OF(commands), sharing});
    if (!session->run.launch.moment) {
        return true;
    }

    buffer_append_text(&sharing->note, buffer_text(&session->run.moment.note));
    sharing->journey =
        (MomentJourney){&session->run.moment, tools->debugger, .particles = &tools->particles};
    moment_set_off(&sharing->journey);
    return true;
}

void sharing_detach(Session *session)
{
    Sharing *sharing = session->tools.sharing;
    if (sharing) {
        debugger_remove_commands(session->tools.debugger, sharing);
        buffer_free(&sharing->note);
        free(sharing);
    }
    session->tools.sharing = NULL;
}

void sharing_set_view(Sharing *sharing, const SharingView *view)
{
    if (sharing) {
        sharing->view = view ? *view : (SharingView){0};
    }
}

const char *sharing_note(const Sharing *sharing)
{
    return sharing ? buffer_text(&sharing->note) : "";
}
