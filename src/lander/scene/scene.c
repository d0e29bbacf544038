#include "lander/scene/scene.h"

#include "base/bits.h"

static const size_t buffers[] = {offsetof(Scene, things), offsetof(Scene, points),
                                 offsetof(Scene, shapes), offsetof(Scene, order),
                                 offsetof(Scene, bare),   offsetof(Scene, finished)};

static Buffer *buffer_of(Scene *scene, size_t index)
{
    return (Buffer *)((char *)scene + buffers[index]);
}

void scene_copy(Scene *copy, const Scene *scene)
{
    Scene old = *copy;
    *copy = *scene;
    for (size_t i = 0; i < COUNT_OF(buffers); i++) {
        Buffer source = *buffer_of(copy, i), *own = buffer_of(&old, i);
        if (own->failed) {
            buffer_free(own);
        }
        buffer_truncate(own, 0);
        buffer_append(own, source.bytes, source.size);
        own->failed |= source.failed;
        *buffer_of(copy, i) = *own;
    }
}

void scene_empty(Scene *scene)
{
    scene_copy(scene, &(Scene){0});
}

void scene_free(Scene *scene)
{
    for (size_t i = 0; i < COUNT_OF(buffers); i++) {
        buffer_free(buffer_of(scene, i));
    }
}

bool scene_is_whole(const Scene *scene)
{
    Scene copy = *scene;
    bool has_failed = false;
    for (size_t i = 0; i < COUNT_OF(buffers); i++) {
        has_failed |= buffer_of(&copy, i)->failed;
    }
    return !has_failed;
}
