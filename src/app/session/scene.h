/* The world at a stop: the commands `scene` and `clip`, and what they share with the Scene pane. */
#pragma once

#include "app/session/debug_tools.h"
#include "lander/world/study.h"

struct SceneTools {
    Study study;
    Camera camera; /* the pane's */
    bool has_pane;
    bool is_wanted;         /* a command has asked for the pane, and the view has yet to show it */
    unsigned tour_arrivals; /* when the view last followed the tour */
    bool is_shown_by_tour;
};

bool scene_tools_attach(DebugTools *tools, ArcError *error);
void scene_tools_detach(DebugTools *tools);

/* Whether the pane should now be brought into sight. */
bool scene_tools_take_wish(SceneTools *scene);
