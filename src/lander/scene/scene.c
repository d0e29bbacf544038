#include "lander/scene/scene.h"

void scene_copy(Scene *copy, const Scene *scene)
{
    Scene old = *copy;
    *copy = *scene;
    copy->things = old.things;
    array_copy(&copy->things, &scene->things);
    copy->points = old.points;
    array_copy(&copy->points, &scene->points);
    copy->shapes = old.shapes;
    array_copy(&copy->shapes, &scene->shapes);
    copy->order = old.order;
    array_copy(&copy->order, &scene->order);
    copy->bare = old.bare;
    array_copy(&copy->bare, &scene->bare);
    copy->finished = old.finished;
    array_copy(&copy->finished, &scene->finished);
    copy->world.particles = old.world.particles;
    array_copy(&copy->world.particles, &scene->world.particles);
    copy->world.objects = old.world.objects;
    array_copy(&copy->world.objects, &scene->world.objects);
}

void scene_empty(Scene *scene)
{
    static const Scene empty;
    scene_copy(scene, &empty);
}

void scene_free(Scene *scene)
{
    array_free(&scene->things);
    array_free(&scene->points);
    array_free(&scene->shapes);
    array_free(&scene->order);
    array_free(&scene->bare);
    array_free(&scene->finished);
    array_free(&scene->world.particles);
    array_free(&scene->world.objects);
}

bool scene_is_whole(const Scene *scene)
{
    return !(scene->things.failed || scene->points.failed || scene->shapes.failed ||
             scene->order.failed || scene->bare.failed || scene->finished.failed ||
             scene->world.particles.failed || scene->world.objects.failed);
}
