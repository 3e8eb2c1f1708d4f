// The states on the selected cell, as a tab.
#pragma once

#include "app/ui/view.hpp"

namespace searchlight::ui {

class CellStates {
public:
    static constexpr std::string_view tab_name = "States";

    // Whether a cell of the frame's search may hold several states.
    static bool has_states(const Frame& frame);

    void prepare(const Frame& frame);
    void offer_tab(const Frame& frame, std::vector<Tab>& tabs) const;

private:
    using Key = std::tuple<std::uint64_t, Place, Node>; // the search's revision, the cell and the search's end
    struct Listed {
        Key key;
        std::vector<Node> nodes;
    };

    void draw(const Frame& frame, Rect area) const;

    AsyncValue<Key, Listed> listed_;
};

} // namespace searchlight::ui
