// What a search chooses among, as bars: solid for what is certain, and hollow for what is estimated.
#pragma once

#include "app/ui/frame.hpp"
#include "app/ui/painter.hpp"

namespace searchlight::ui {

// For all its rows. With less room it shows the first.
float ranking_height();
void draw_ranking(const Frame& frame, const Ranking& ranking, Rect area);

} // namespace searchlight::ui
