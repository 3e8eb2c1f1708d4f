// What a search chooses among, as bars: solid for what is certain, and hollow for what is estimated.
#pragma once

#include "app/ui/frame.hpp"
#include "app/ui/painter.hpp"

namespace searchlight::ui {

// The height that shows every row. With less, draw_ranking shows the first rows.
float ranking_height();
void draw_ranking(const Frame& frame, const Ranking& ranking, Rect area);

} // namespace searchlight::ui
