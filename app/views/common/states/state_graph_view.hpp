// A log's states as the labelled nodes of a graph. It shows them all while they fit, and then those round one state.
#pragma once

#include "app/ui/view.hpp"
#include "app/views/common/states/arrangement.hpp"

namespace searchlight::ui {

class StateGraphView {
public:
    void prepare(const Frame& frame);
    // Whether all the states of the search on show fit in the area.
    [[nodiscard]] bool holds_all(const Frame& frame, Rect area) const;
    void draw(const Frame& frame, const Marks& marks, Rect area) const;
    [[nodiscard]] static Legend legend(const Frame& frame);

private:
    struct Linked {
        std::uint64_t revision = 0;
        events::StateGraph graph;
        events::StateLinks links;
    };

    // Null until a worker has linked this search's states. Of a log that grows, it may lack the latest.
    [[nodiscard]] const Linked* linked(const Frame& frame) const;

    AsyncValue<std::pair<std::uint64_t, std::uint32_t>, Linked> linked_;
};

} // namespace searchlight::ui
