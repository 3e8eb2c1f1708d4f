// What a frame shows, worked out from the Frame: which cheat is in focus, and which derived values belong to it.
#pragma once

#include <tuple>

#include "app/views/common/grid_marks.hpp"
#include "app/views/racetrack/shading.hpp"
#include "solvers/racetrack/algorithms/search.hpp"

namespace searchlight::racetrack {

struct MapBoard : ui::Board {
    const MeasuredMap& measured; // while an edit is being flooded, of the map before it

    [[nodiscard]] const Map& map() const { return *measured.map; }
};

// The pair of cells that the picture is about. It need not be a cheat that counts.
struct Focus {
    enum class Reason { best, selected, extra, missing };

    Cell from;
    Cell to;
    Reason reason = Reason::best;

    bool operator==(const Focus&) const = default;
};

struct SavingRange {
    int lowest = 1;
    int highest = 1;
};

inline bool is_editing(const ui::Frame& frame) { return frame.mode == Mode::edit; }
inline const CheatEvidence* evidence_of(const ui::Frame& frame) {
    return dynamic_cast<const CheatEvidence*>(frame.evidence);
}
// It goes before the verdict.
inline std::string_view label_of(const ui::Frame& frame, const Focus& focus) {
    if (focus.reason == Focus::Reason::extra && evidence_of(frame) != nullptr) return evidence_of(frame)->extra_label;
    return focus.reason == Focus::Reason::missing ? "Missed: " : "";
}
// The search's state, while it is being stepped and has not finished. Null otherwise, and for a search of another kind.
const SearchState* scan_under_way(const ui::Frame& frame);
// A search that is not one of the racetrack's own is drawn from its marks alone.
inline bool is_other_search(const ui::Frame& frame) { return !frame.solved && frame.state<SearchState>() == nullptr; }
bool opens_walls(const ui::Frame& frame);
// The scan has yet to try it.
bool is_ahead(const ui::Frame& frame, const Cheat& cheat);
// The cheats that the table lists.
CheatFilter filter_of(const ui::Frame& frame, const std::optional<SavingRange>& brush);

class ViewModel {
public:
    struct Wanted {
        bool best = false;
        bool heat = false;
        bool jumps = false;
    };
    void update(const ui::Frame& frame, const std::optional<SavingRange>& brush, const Wanted& wanted);

    // Each is null, or empty, until it is known for the open map and parameters.
    [[nodiscard]] const ShadedMapPtr& shaded() const { return shaded_.current(); }
    [[nodiscard]] SavingsHistogramPtr savings() const { return shaded() ? savings_.current() : nullptr; }
    [[nodiscard]] const std::optional<Focus>& focus() const { return focus_; }
    // The focus, if the race can be run with it.
    [[nodiscard]] std::optional<Cheat> cheat() const;
    [[nodiscard]] const Highlight* highlight() const;
    // Of a scan under way, if it may be shown. At speed it changes only now and then, so as not to flicker.
    [[nodiscard]] const std::optional<Cheat>& best_so_far() const { return best_so_far_; }
    // The cheats from the selected cell.
    [[nodiscard]] const Tally* from_selected() const { return from_selected_; }

    // On a small map a value's successor is here within a frame or two, and a gap meanwhile would flicker.
    [[nodiscard]] bool is_quick() const {
        return last_shaded() && last_shaded()->measured.map->track.size() <= 100'000;
    }
    // These bridge that gap. On a large map only the shaded map does, for its walls.
    [[nodiscard]] const ShadedMapPtr& last_shaded() const { return shaded_.latest(); }
    [[nodiscard]] SavingsHistogramPtr last_savings() const;
    [[nodiscard]] const Highlight* last_highlight() const;
    // Null also if they are not wanted.
    [[nodiscard]] const Jumps* last_jumps() const;

    // Savings of the cheats scanned so far; may lag by a frame. Null during the floods.
    SavingsHistogramPtr scanned(const ui::Frame& frame);

private:
    void follow_best(const ui::Frame& frame);
    [[nodiscard]] std::optional<Focus> choose_focus(const ui::Frame& frame, bool show_best) const;

    AsyncValue<MapPtr, ShadedMap> shaded_;
    AsyncValue<std::pair<ShadedMapPtr, CheatFilter>, SavingsHistogram> savings_;
    AsyncValue<std::pair<ShadedMapPtr, CheatFilter>, SavingsHistogram> scanned_;
    std::pair<SavingsHistogramPtr, CheatFilter> scanning_; // what scanned_ was last asked for
    AsyncValue<std::tuple<ShadedMapPtr, Cell, Cell>, Highlight> highlight_;
    AsyncValue<std::tuple<ShadedMapPtr, Cell, Rules>, Tally> tally_;
    AsyncValue<std::pair<SavingsHistogramPtr, Jumps::Subset>, Jumps> jumps_;
    std::optional<Cheat> best_so_far_;
    std::int64_t best_taken_at_ = 0; // a step
    bool jumps_wanted_ = false;
    const Tally* from_selected_ = nullptr;
    std::optional<Focus> focus_;
};

} // namespace searchlight::racetrack
