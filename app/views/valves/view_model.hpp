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

    [[nodiscard]] bool reached(const Opening& opening) const {
        return static_cast<float>(opening.visit.minute) <= until[opening.agent];
    }
    [[nodiscard]] std::int64_t released_by(const Cave& cave, int minute) const {
        return score(cave, {.minutes = minute}, plan.routes);
    }
};

struct ViewModel {
    const ui::Frame& frame;
    const Cave& cave;
    Ways& ways;
    Rules rules;
    const SearchState* state = nullptr; // null on the solved picture, and for a search of another kind
    const Step* step = nullptr;         // also null if steps pass too fast to mark
    const Plan* best = nullptr;         // the fast solver's plan, even if it is hidden; null while it works

    std::optional<ShownPlan> front;  // drawn in full
    std::optional<ShownPlan> behind; // drawn faintly, to compare with
    Route optimistic_finish;         // a cut move, and the openings that its bound counts on
    std::optional<float> cursor;     // the minute, while the agents walk
    Marks marks;                     // all of the above, as the graph draws it

    [[nodiscard]] const std::string& name(Place place) const { return cave[place].name; }
    // A score, unless it might give the answer away.
    [[nodiscard]] std::string shown_score(std::int64_t score) const { return frame.spoilers.text(short_secret(score)); }
};

// What the user has chosen to see.
struct ViewOptions {
    bool best_in_play = false;
    std::optional<float> cursor; // the minute to which the schedule is dragged during a search
};

ViewModel view_model_of(const ui::Frame& frame, Ways& ways, const ViewOptions& options);

} // namespace searchlight::valves
