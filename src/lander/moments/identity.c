#include "lander/moments/identity.h"

#include <inttypes.h>
#include <string.h>
#include <zlib.h>

#include "lander/mod.h"
#include "lander/program_info.h"

static uint32_t checksum(const uint8_t *bytes, size_t size)
{
    return size > 0 ? (uint32_t)crc32_z(0, bytes, size) : 0;
}

static const char *title_of(const ArcProgram *program)
{
    return program->known ? program->known->title : program->name;
}

void moment_name_machine(MomentFile *moment, const ArcProgram *program, const Buffer *rom)
{
    moment->program_size = (uint32_t)program->image.size;
    moment->program_crc = checksum(program->image.bytes, program->image.size);
    moment->load = program->image.load;
    moment->exec = program->image.exec;
    if (strlen(title_of(program)) < sizeof moment->title) {
        memcpy(moment->title, title_of(program), strlen(title_of(program)) + 1);
    }
    if (program_assembly(program)) {
        const Buffer *defines = &program->origin->source.defines;
        buffer_append(&moment->defines, defines->bytes, defines->size);
    }
    moment->rom_size = (uint32_t)rom->size;
    moment->rom_crc = checksum(rom->bytes, rom->size);
}

bool moment_is_of(const MomentFile *moment, const ArcImage *image)
{
    return image_has_checksum(image, moment->program_size, moment->program_crc);
}

static const LanderRelease *moment_release(const MomentFile *moment)
{
    return lander_release_of(moment->program_size, moment->program_crc);
}

const char *moment_title(const MomentFile *moment)
{
    const LanderRelease *release = moment_release(moment);
    return release ? release->known.title : *moment->title ? moment->title : "another program";
}

static void unpack(const MomentFile *moment, ArcProgram *program)
{
    ArcImage image = program->image;
    LOCAL_BUFFER bytes = {0};
    info_unpack_release(&image, &bytes);
    if (bytes.size > 0 && moment_is_of(moment, &image)) {
        arc_program_close(program);
        image.bytes = buffer_release(&bytes);
        *program = (ArcProgram){image, "GameCode", .known = &moment_release(moment)->known};
    }
}

/* With the sender's constants in place of the reader's. */
static void reassemble(const MomentFile *moment, ArcProgram *program)
{
    ArcOrigin *origin = program->origin;
    buffer_truncate(&origin->source.defines, 0);
    for (const char *define = NULL; (define = buffer_next_text(&moment->defines, define));) {
        source_tree_define(&origin->source, define);
    }
    Assembly *assembly = source_tree_assemble(&origin->source);
    ArcProgram built;
    if (!assembly || assembly->problem_count > 0 ||
        !program_from_assembly(assembly, program->name,
                               &(ArcOpenOptions){.recognise = lander_recognise}, &built, NULL)) {
        assembly_free(assembly);
        return;
    }
    assembly_free(origin->assembly);
    origin->assembly = assembly;
    program->origin = NULL;
    arc_program_close(program);
    *program = built;
    program->origin = origin;
}

bool moment_fit_program(const MomentFile *moment, ArcProgram *program, ArcError *error)
{
    ArcImage *image = &program->image;
    if (lander_unpacks_to(lander_identify(image->bytes, image->size), moment_release(moment))) {
        unpack(moment, program);
    } else if (program_assembly(program) && !moment_is_of(moment, image)) {
        reassemble(moment, program);
    }
    if (moment->mod.size > 0 && !moment_is_of(moment, image)) {
        if (!mod_apply(program, &moment->mod, moment->title, error)) {
            return arc_fail(error, "The moment's mod %s", error->message);
        }
        if (program->origin) {
            program->origin->is_from_moment = true;
        }
    }
    if (!moment_is_of(moment, image)) {
        return arc_fail(error,
                        "The moment is of %s (%" PRIu32 " bytes, CRC-32 %08" PRIx32
                        "), not of %s (%zu bytes, CRC-32 %08" PRIx32 ")",
                        moment_title(moment), moment->program_size, moment->program_crc,
                        title_of(program), image->size, checksum(image->bytes, image->size));
    }
    image->load = moment->load;
    image->exec = moment->exec;
    return true;
}

bool moment_check_rom(const MomentFile *moment, const Buffer *rom, ArcError *error)
{
    if (rom->size == moment->rom_size && checksum(rom->bytes, rom->size) == moment->rom_crc) {
        return true;
    }
    return moment->rom_size == 0
               ? arc_fail(error, "The moment is of a run under the built-in OS, not under a ROM")
               : arc_fail(error, "The moment is of a run under the ROM whose CRC-32 is %08" PRIx32,
                          moment->rom_crc);
}
