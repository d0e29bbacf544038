/* How the panes are arranged: as a moment keeps it, and as it is kept between runs. */
#pragma once

#include "app/view/layout.h"
#include "formats/moment/moment_file.h"

MomentPanes arrangement_take(const Layout *layout);

/* What names no pane is passed over. */
void arrangement_restore(Layout *layout, const MomentPanes *panes);

/* The open panes, the dividers and the text's size, as the lines of view.conf. */
void arrangement_describe(const Layout *layout, Buffer *text);

/* From and to that file, in the data folder. What cannot be read stays as it is. */
void arrangement_load(Layout *layout);
bool arrangement_save(const Buffer *text, ArcError *error);
