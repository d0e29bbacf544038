/* Runs a program for 50 frames, and describes its picture. */
#include <stdio.h>

#include <arclander/program.h>
#include <arclander/video.h>

static bool play(ArcMachine *machine, const ArcImage *image, ArcError *error)
{
    if (!arc_machine_load(machine, image, error)) {
        return false;
    }
    arc_video_enable(machine, true);
    while (arc_machine_status(machine).frames < 50) {
        ArcLimits limits = {.frame = true, .time = 60 * ARC_SECOND};
        if (arc_machine_run(machine, &limits) != ARC_STOP_FRAME) {
            return arc_fail(error, "the program stopped drawing");
        }
    }
    ArcField field;
    if (!arc_video_field(machine, &field)) {
        return arc_fail(error, "there is no picture");
    }
    printf("%d x %d pixels\n", field.display.width, field.display.height);
    return true;
}

int main(int argc, char **argv)
{
    ArcError error = {"usage: embed PROGRAM"};
    ArcProgram program;
    bool ok = argc == 2 && arc_program_open(&program, argv[1], NULL, &error);
    if (ok) {
        ArcMachine *machine = arc_machine_create(&(ArcConfig){0}, &error);
        ok = machine && play(machine, &program.image, &error);
        arc_machine_destroy(machine);
        arc_program_close(&program);
    }
    if (!ok) {
        fprintf(stderr, "%s\n", error.message);
    }
    return ok ? 0 : 1;
}
