// Planning by hand: each click on a valve sends the chosen agent there to open it.
#pragma once

#include "app/views/common/graph_view.hpp"

namespace searchlight::valves {

// The plan that the session's moves make.
Plan hand_plan(const Sight& sight);

class Hand {
public:
    // Shows what each valve would add, and takes clicks.
    void overlay(const Sight& sight, const ui::Canvas& canvas, const Graph& graph) const;
    void panel(const Sight& sight, Choices& choices);
    [[nodiscard]] static std::string caption(const Sight& sight);

private:
    [[nodiscard]] int agent(const Sight& sight) const { return std::min(agent_, sight.rules.agents - 1); }

    int agent_ = 0;
};

} // namespace searchlight::valves
