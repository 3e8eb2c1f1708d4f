// Editing the cave. Every change makes a new Cave, which the session solves and keeps for undo.
#pragma once

#include "app/views/common/graph_view.hpp"

namespace searchlight::valves {

class Editor {
public:
    // Shows what a click would do, and does it.
    void overlay(const ViewModel& model, const ui::Canvas& canvas, GraphView& graph) const;
    void panel(const ViewModel& model, GraphPositions& positions);

private:
    enum class Tool { select, add, tunnel, erase };

    [[nodiscard]] std::string_view instruction() const;

    Tool tool_ = Tool::select;
    bool one_way_ = false;
};

} // namespace searchlight::valves
