// Paints arranged states as labelled boxes, and their moves as arrows.
#pragma once

#include "app/ui/view.hpp"
#include "app/views/common/states/arrangement.hpp"

namespace searchlight::ui {

// All the boxes of one search are alike, so that the picture holds still.
struct StateSize {
    Vec box;
    int lines = 1;
    std::size_t line_length = 0; // in characters

    static StateSize of(const events::StateGraph& graph, const events::StateGraph::Extent& search, Rect area);
    [[nodiscard]] Slots slots(Rect area, bool runs_down) const;
};

struct StatePicture {
    Arrangement arranged;
    std::int64_t position = 0; // later states and moves are left out
    Node step = no_node;       // the arrival that the step is about
    Node focus = no_node;      // its state is filled with the colour of the role
    Role role = Role::current;
};

// Gives the arrival under the mouse, or no_node.
Node paint_states(const Frame& frame, const Canvas& canvas, const events::StateGraph& graph,
                  const events::StateLinks& links, const StateSize& size, const StatePicture& picture);

} // namespace searchlight::ui
