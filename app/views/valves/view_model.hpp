// What every valve view draws from in one frame: above all, which plans are on show.
#pragma once

#include "app/ui/view.hpp"
#include "solvers/valves/algorithms/state.hpp"

namespace searchlight::valves {

// A plan with its walks along real tunnels.
struct ShownPlan {
    std::string label; // "Best", "Being tried"
    Rules rules;
    Plan plan;
    std::vector<std::vector<Place>> walks;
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
    const SearchState* state = nullptr; // null on the solved picture
    const Step* step = nullptr;         // null too if steps pass too fast to mark
    const Plan* best = nullptr;         // the fast solver's, spoiler or not; null while it works

    std::optional<ShownPlan> front;  // drawn in full
    std::optional<ShownPlan> behind; // drawn faintly, to compare with
    std::optional<float> cursor;     // the minute, while the agents walk

    [[nodiscard]] const std::string& name(Place place) const { return cave[place].name; }
    [[nodiscard]] Mode mode() const { return frame.session.mode(); }
    // A score, unless it might give the answer away.
    [[nodiscard]] std::string figure(std::int64_t score) const;
};

// What the user has chosen to see.
struct Choices {
    bool best_in_play = false;
    std::optional<float> cursor; // while the schedule is held during a search
};

ViewModel view_model_of(const ui::Frame& frame, Ways& ways, const Choices& choices);

// A node of the tree that the search has reached by now, or null.
const TreeNode* reached_node(const ui::Frame& frame, Node node);

inline ui::TextStyle small(ui::Colour colour, ui::Vec align, ui::Face face = ui::Face::body) {
    return {colour, align, ui::px(ui::small_text), face};
}

// Says why an area has nothing to show.
void say(const ui::Painter& painter, ui::Rect area, std::string_view words);

} // namespace searchlight::valves
