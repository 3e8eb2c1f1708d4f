// What a frame shows, worked out from the stage: which cheat is in focus, and which derived values belong to it.
#pragma once

#include <tuple>

#include "app/ui/view.hpp"
#include "app/views/racetrack/shading.hpp"
#include "solvers/racetrack/algorithms/search.hpp"

namespace searchlight::racetrack {

// The pair of cells that the picture is about. It need not be a cheat that counts.
struct Focus {
    enum class Reason { best, selected, extra, missing };

    Cell from;
    Cell to;
    Reason reason = Reason::best;

    [[nodiscard]] std::string_view label() const {
        return reason == Reason::extra ? "Wrongly counted: " : reason == Reason::missing ? "Missed: " : "";
    }
    bool operator==(const Focus&) const = default;
};

struct SavingRange {
    int lowest = 1;
    int highest = 1;
};

inline bool is_editing(const ui::Stage& stage) { return stage.session.mode() == Mode::edit; }
inline const Findings* exhibit_of(const ui::Stage& stage) { return static_cast<const Findings*>(stage.exhibit); }
// The search's state, while it is being stepped and has not finished; otherwise null.
const Scan* scan_under_way(const ui::Stage& stage);
bool opens_walls(const ui::Stage& stage);
// The cheats that the table lists.
Filter filter_of(const ui::Stage& stage, const std::optional<SavingRange>& brush);

class Facts {
public:
    void update(const ui::Stage& stage, const std::optional<SavingRange>& brush, bool show_best, bool show_heat);

    // Each is null, or empty, until it is known for the open map and parameters.
    [[nodiscard]] const AtlasPtr& atlas() const { return atlas_.current(); }
    [[nodiscard]] CensusPtr census() const { return atlas() ? census_.current() : nullptr; }
    [[nodiscard]] const std::optional<Focus>& focus() const { return focus_; }
    // The focus, if the race can be run with it.
    [[nodiscard]] std::optional<Cheat> cheat() const;
    [[nodiscard]] const Highlight* highlight() const;
    // The cheats from the selected cell.
    [[nodiscard]] const Tally* from_selected() const { return from_selected_; }

    // On a small map a value's successor is here within a frame or two, and a gap meanwhile would flicker.
    [[nodiscard]] bool is_quick() const { return last_atlas() && last_atlas()->course.map->track.size() <= 100'000; }
    // These bridge that gap. On a large map only the atlas does, for its walls.
    [[nodiscard]] const AtlasPtr& last_atlas() const { return atlas_.latest(); }
    [[nodiscard]] CensusPtr last_census() const;
    [[nodiscard]] LayerPtr last_route() const;

    // The census of as much as the search has scanned, a moment ago. Null during the floods.
    CensusPtr scanned(const ui::Stage& stage);

private:
    [[nodiscard]] std::optional<Focus> choose_focus(const ui::Stage& stage, bool show_best) const;

    Kept<MapPtr, Atlas> atlas_;
    Kept<std::pair<AtlasPtr, Filter>, Census> census_;
    Kept<std::pair<AtlasPtr, Filter>, Census> scanned_;
    std::pair<CensusPtr, Filter> scanning_; // what scanned_ was last asked for
    Kept<std::tuple<AtlasPtr, Cell, Cell>, Highlight> highlight_;
    Derived<std::tuple<AtlasPtr, Cell, Rules>, Tally> tally_;
    const Tally* from_selected_ = nullptr;
    std::optional<Focus> focus_;
};

} // namespace searchlight::racetrack
