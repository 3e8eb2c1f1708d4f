// Which of a search's states are drawn, and where. They stand in layers, and a move usually leads to the next layer.
#pragma once

#include "app/ui/geometry.hpp"
#include "solvers/events/states/state_links.hpp"

namespace searchlight::ui {

// How many states have room.
struct Slots {
    int layers = 1;
    int breadth = 1; // in one layer

    bool operator==(const Slots&) const = default;
};

struct Arrangement {
    struct State {
        Node node = no_node; // an arrival at it
        int layer = 0;
        float aside = 0;   // from the middle of its layer
        double cost = NAN; // along a way that the search may not have taken; otherwise the arrival's own is shown
    };
    // Stands for states that are left out.
    struct Gap {
        int layer = 0;
        float aside = 0;
        std::string text;
    };
    // It joins some of the states, in order.
    struct Way {
        std::vector<std::size_t> states;
        Role role = Role::current;
    };

    std::vector<State> states;
    std::vector<Gap> gaps;
    std::vector<Way> ways;
    Slots used;
    bool runs_down = false; // each layer is a row, and not a column
};

// As many of a search's first states as fit, each a layer on from the state that first led to it.
Arrangement arrange_first_states(const events::StateGraph& graph, const events::StateLinks& links,
                                 const events::StateGraph::Extent& search, Slots room);

// The end of the way to an arrival, with the moves out of each state on it. Moves that are still to come keep their
// places, so that nothing shifts when they do.
Arrangement arrange_around(const events::StateGraph& graph, const events::StateLinks& links, Node node,
                           std::int64_t position, Slots room);

// The states that were reached just before and after one, for a log that has no moves.
Arrangement arrange_page(const events::StateGraph& graph, const events::StateLinks& links,
                         const events::StateGraph::Extent& search, Node node, Slots room);

// Two ways, one above the other, from the state at which they part.
Arrangement arrange_ways(const events::StateGraph& graph, std::span<const events::Contradiction::Way, 2> ways,
                         Slots room);

} // namespace searchlight::ui
