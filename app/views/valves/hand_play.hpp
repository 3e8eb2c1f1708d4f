// Planning by hand: each click on a valve sends the chosen agent there to open it.
#pragma once

#include "app/views/common/graph_view.hpp"

namespace searchlight::valves {

// The plan that the session's moves make.
Plan hand_plan(const ViewModel& model);

class HandPlay {
public:
    // Shows what each valve would add, and takes clicks.
    void overlay(const ViewModel& model, const ui::Canvas& canvas, const GraphView& graph) const;
    void panel(const ViewModel& model, Choices& choices);
    [[nodiscard]] static std::string caption(const ViewModel& model);

private:
    [[nodiscard]] int agent(const ViewModel& model) const { return std::min(agent_, model.rules.agents - 1); }

    int agent_ = 0;
};

} // namespace searchlight::valves
