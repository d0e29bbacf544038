#include "lander/known.h"

#include <string.h>
#include <zlib.h>

#include "debug/source/fit.h"
#include "demo/demo.h"
#include "lander/names.h"
#include "lander/releases.h"

/* NOLINTBEGIN(bugprone-suspicious-missing-comma): each list is one text */
const GameDescription lander_game = {
    .essential_names =
        "workspace particleData particleCount objectMap dpar2 "
        "ship7 StoreParticleData DeleteParticleData MoveAndDrawParticles ProcessObjectDestruction ",
    .variables =
        {[VALUE_LENGTH] = "xObject yObject zObject xVertex yVertex "
                          "zVertex xVertexRotated yVertexRotated zVertexRotated xCoord "
                          "yCoord zCoord xPlayer yPlayer zPlayer "
                          "xVelocity yVelocity zVelocity xCamera yCamera "
                          "zCamera xCameraTile yCameraTile zCameraTile xLandscapeRow "
                          "yLandscapeRow zLandscapeRow xLandscapeCol yLandscapeCol zLandscapeCol "
                          "altitude prevAltitude gravity ",
         [VALUE_FRACTION] = "rotationMatrix xNoseV yNoseV zNoseV xRoofV "
                            "yRoofV zRoofV xSideV ySideV zSideV "
                            "xExhaust yExhaust zExhaust ",
         [VALUE_ANGLE] = "shipDirection shipPitch ",
         [VALUE_FLAGS] = "objectFlags fuelBurnRate crashedFlag playingGame ",
         [VALUE_NUMBER] = "tileCornerRow objectType particleCount mainLoopCount crashLoopCount "
                          "currentScore fuelLevel remainingLives highScore initialScore "
                          "initialHighScore ",
         [VALUE_COLOUR] = "fuelBarColour greyColourWords ",
         [VALUE_ADDRESS] =
             "particleEnd objectData workspaceAddr stackAddr screenAddr "
             "screenBank1Addr screenBank2Addr landscapeOffsetAddr landscapeConfigAddr "
             "graphicsBufferAddr graphicsBufferEndAddr graphicsBuffEndAddr2 "
             "objectPlayerAddr objectRockAddr sinTableAddr arctanTableAddr "
             "squareRootTableAddr divisionTableAddr greyColourWordsAddr mouseParametersAddr "},
    .score = "currentScore",
    .fuel = "fuelLevel",
    .burn_rate = "fuelBurnRate",
    .best_score = "highScore",
    .first_best_score = "initialHighScore",
    .game_over = "GameOver",
    .crash = "LoseLife",
    .reads_controls = "MoveAndDrawPlayer",
};

const GameDescription demo_game = {
    .essential_names = "vars particles particleCount targetMap updateParticle "
                       "storeParticle emitExhaust exhaustDone hitTarget destroyTarget "
                       "deleteParticle ",
    .variables = {[VALUE_LENGTH] = "shipX shipY shipZ shipVX shipVY "
                                   "shipVZ nozzleX nozzleY nozzleZ aimX "
                                   "aimY cameraX cameraLead ",
                  [VALUE_FLAGS] = "buttons burnRate ",
                  [VALUE_NUMBER] = "facing reload fuel hull score "
                                   "bestScore wave phase phaseTimer frameCount "
                                   "particleCount targetCount targetsLeft bank ",
                  [VALUE_ADDRESS] = "field "},
    .score = "score",
    .fuel = "fuel",
    .burn_rate = "burnRate",
    .best_score = "bestScore",
    .first_best_score = "bestScore",
    .game_over = "newGame",
    .crash = "wreckShip",
    .reads_controls = "readControls",
};
/* NOLINTEND(bugprone-suspicious-missing-comma) */

const KnownProgram known_lander = {"Lander", &lander_game};
const KnownProgram known_big_lander = {"BigLander", &lander_game};
const KnownProgram known_demo = {"the demo", &demo_game};
static const KnownProgram other_big_lander = {"BigLander", &lander_game};

ValueKind game_variable_kind(const GameDescription *game, const char *name)
{
    for (ValueKind kind = 0; kind < VALUE_KINDS; kind++) {
        for (const char *each = game->variables[kind]; each && *each;
             each = strchr(each, ' ') + 1) {
            if (text_starts_with(each, name) && each[strlen(name)] == ' ') {
                return kind;
            }
        }
    }
    return VALUE_UNKNOWN;
}

const KnownProgram *known_program(const ArcImage *image)
{
    const ArcImage *demo = demo_image();
    if (image->size == demo->size && image->load == demo->load &&
        memcmp(image->bytes, demo->bytes, demo->size) == 0) {
        return &known_demo;
    }
    const ArcKnownProgram *build = lander_recognise(image->bytes, image->size);
    if (!build || image->size != build->size || image->load != build->load) {
        return NULL;
    }
    const LanderRelease *release = lander_identify(image->bytes, image->size);
    return !release ? &other_big_lander : release->is_big ? &known_big_lander : &known_lander;
}

/* Both builds end with the same table for division, which never changes. */
#define TAIL_CRC 0x1F18EA28U
enum { TAIL_SIZE = 4096 };

static bool holds_lander(const ArcMachine *machine, bool is_big, ArcImage *image, Buffer *bytes)
{
    Symbols symbols = {0};
    lander_add_names(&symbols, is_big);
    const Symbol *start = symbols_find(&symbols, "CODE"), *end = symbols_find(&symbols, "endCode");
    bool is_there = start && end;
    if (is_there) {
        buffer_truncate(bytes, 0);
        *image = code_copy_from_memory(machine, (AddressRange){start->value, end->value}, bytes);
        is_there = image->size == end->value - start->value &&
                   crc32(0, image->bytes + image->size - TAIL_SIZE, TAIL_SIZE) == TAIL_CRC &&
                   names_fit_code(&symbols, image, NULL);
    }
    symbols_free(&symbols);
    return is_there;
}

const KnownProgram *known_program_in_memory(const ArcMachine *machine, ArcImage *image,
                                            Buffer *bytes)
{
    if (code_is_in_memory(demo_image(), machine)) {
        *image = *demo_image();
        return &known_demo;
    }
    return holds_lander(machine, false, image, bytes)  ? &known_lander
           : holds_lander(machine, true, image, bytes) ? &known_big_lander
                                                       : NULL;
}
