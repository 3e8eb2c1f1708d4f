// What every valve view draws from in one frame: above all, which plans are on show.
#pragma once

#include "app/views/common/graph_view.hpp"
#include "solvers/valves/algorithms/state.hpp"

namespace searchlight::valves {

struct ShownPlan {
    std::string label; // "Best", "Being tried"
    Rules rules;
    Plan plan;
    std::vector<float> until; // for each agent, the minute up to which it is drawn
    Place fault = nowhere;

    struct Opening {
        int agent;
        Visit visit;
    };
    // In the order of time.
    [[nodiscard]] std::vector<Opening> openings() const;
    [[nodiscard]] bool reached(const Opening& opening) const {
        return static_cast<float>(opening.visit.minute) <= until[opening.agent];
    }
};

struct ViewModel {
    const ui::Frame& frame;
    const Cave& cave;
    Ways& ways;
    Rules rules;
    const SearchState* state = nullptr; // null on the solved picture, and for a search of another kind
    const Step* step = nullptr;         // null too if steps pass too fast to mark
    const Plan* best = nullptr;         // the fast solver's, spoiler or not; null while it works

    std::optional<ShownPlan> front;  // drawn in full
    std::optional<ShownPlan> behind; // drawn faintly, to compare with
    Route finish;                    // of a move that is cut: it, and the openings that its bound reckons with
    std::optional<float> cursor;     // the minute, while the agents walk
    Marks marks;                     // of all this, for the graph

    [[nodiscard]] const std::string& name(Place place) const { return cave[place].name; }
    // A score, unless it might give the answer away.
    [[nodiscard]] std::string figure(std::int64_t score) const { return frame.spoilers.text(short_secret(score)); }
};

// What the user has chosen to see.
struct Choices {
    bool best_in_play = false;
    std::optional<float> cursor; // while the schedule is held during a search
};

ViewModel view_model_of(const ui::Frame& frame, Ways& ways, const Choices& choices);

} // namespace searchlight::valves
