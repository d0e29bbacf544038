/* How the panes are arranged, as a moment keeps it. */
#pragma once

#include "app/view/layout.h"
#include "formats/moment/moment_file.h"

MomentPanes arrangement_take(const Layout *layout);

/* What names no pane is passed over. */
void arrangement_restore(Layout *layout, const MomentPanes *panes);
