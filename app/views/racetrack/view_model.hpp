// What a frame shows, worked out from the Frame: which cheat is in focus, and which derived values belong to it.
#pragma once

#include <tuple>

#include "app/views/common/grid_marks.hpp"
#include "app/views/racetrack/shading.hpp"
#include "solvers/racetrack/algorithms/search.hpp"

namespace searchlight::racetrack {

struct MapBoard : ui::Board {
    const MeasuredMap& measured; // of the previous map, until an edit has been flooded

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
// The words that go before the verdict on the focus, such as "Missed: ".
inline std::string_view label_of(const ui::Frame& frame, const Focus& focus) {
    if (focus.reason == Focus::Reason::extra && evidence_of(frame) != nullptr) return evidence_of(frame)->extra_label;
    return focus.reason == Focus::Reason::missing ? "Missed: " : "";
}
// The search's state, while it is being stepped and has not finished. Null otherwise, and for a search of another kind.
const SearchState* scan_under_way(const ui::Frame& frame);
// A search that is not one of the racetrack's own is drawn from its marks alone.
inline bool is_other_search(const ui::Frame& frame) { return !frame.solved && frame.state<SearchState>() == nullptr; }
bool opens_walls(const ui::Frame& frame);
// Whether the scan has yet to try the cheat.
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
    // The best cheat of a scan under way, if it may be shown. At speed it changes only now and then, so as not to
    // flicker.
    [[nodiscard]] const std::optional<Cheat>& best_so_far() const { return best_so_far_; }
    // The cheats from the selected cell.
    [[nodiscard]] const Tally* from_selected() const { return from_selected_; }

    // Whether the map is so small that new values arrive within a frame or two. The old ones are then shown meanwhile,
    // since a gap would flicker.
    [[nodiscard]] bool is_quick() const {
        return last_shaded() && last_shaded()->measured.map->track.size() <= 100'000;
    }
    // These give the old values on a quick map. On any map the old shaded map stays, so that there are walls to draw.
    [[nodiscard]] const ShadedMapPtr& last_shaded() const { return shaded_.latest(); }
    [[nodiscard]] SavingsHistogramPtr last_savings() const;
    [[nodiscard]] const Highlight* last_highlight() const;
    // Also null if jumps are not wanted.
    [[nodiscard]] const Jumps* last_jumps() const;

    // The savings of the cheats scanned so far, which may lag by a frame. Null during the floods.
    SavingsHistogramPtr scanned(const ui::Frame& frame);

private:
    void follow_best(const ui::Frame& frame);
    [[nodiscard]] std::optional<Focus> choose_focus(const ui::Frame& frame, bool show_best) const;

    AsyncValue<MapPtr, ShadedMap> shaded_;
    AsyncValue<std::pair<ShadedMapPtr, CheatFilter>, SavingsHistogram> savings_;
    AsyncValue<std::pair<ShadedMapPtr, CheatFilter>, SavingsHistogram> scanned_;
    SavingsHistogramPtr scanned_part_of_; // the whole of which scanned_ was last asked for a part
    AsyncValue<std::tuple<ShadedMapPtr, Cell, Cell>, Highlight> highlight_;
    AsyncValue<std::tuple<ShadedMapPtr, Cell, Rules>, Tally> tally_;
    AsyncValue<std::pair<SavingsHistogramPtr, Jumps::Subset>, Jumps> jumps_;
    std::optional<Cheat> best_so_far_;
    std::int64_t best_taken_at_ = 0; // the step at which best_so_far_ was taken
    bool jumps_wanted_ = false;
    const Tally* from_selected_ = nullptr;
    std::optional<Focus> focus_;
};

} // namespace searchlight::racetrack
