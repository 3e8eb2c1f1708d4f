// What a frame shows, worked out from the Frame: which cheat is in focus, and which derived values belong to it.
#pragma once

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

    [[nodiscard]] bool is_fault() const { return reason == Reason::extra || reason == Reason::missing; }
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

// What the picture shows of a search under way.
enum class Stage {
    none,  // no search of the racetrack's own is under way
    flood, // a flood as it spreads
    pause, // no flood has begun, or one has just ended
    start, // one start, and what lies within its reach
    sweep, // starts or walls that pass too fast to be shown one by one
};
Stage stage_of(const ui::Frame& frame, const MeasuredMap& measured);
// How many starts, or walls, the scan passes in a second.
double starts_a_second(const ui::Frame& frame, const SearchState& scan);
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
    // The best cheat of a scan under way, if it may be shown.
    [[nodiscard]] const std::optional<Cheat>& best_so_far() const { return best_so_far_; }

    // Whether the map is so small that new values arrive within a frame or two. The old ones are then shown meanwhile,
    // since a gap would flicker.
    [[nodiscard]] bool is_quick() const {
        return last_shaded() && last_shaded()->measured.map->track.size() <= 100'000;
    }
    // These give the old values on a quick map. On any map the old shaded map stays, so that there are walls to draw.
    [[nodiscard]] const ShadedMapPtr& last_shaded() const { return shaded_.latest(); }
    [[nodiscard]] SavingsHistogramPtr last_savings() const;
    // These are also null if there is no cheat in focus, or jumps are not wanted.
    [[nodiscard]] const Highlight* highlight() const;
    [[nodiscard]] const Jumps* jumps() const;

    // The savings of the cheats scanned so far, which may lag by a frame. Null unless a scan has begun.
    SavingsHistogramPtr scanned(const ui::Frame& frame);

private:
    [[nodiscard]] std::optional<Focus> choose_focus(const ui::Frame& frame) const;

    AsyncValue<MapPtr, ShadedMap> shaded_;
    AsyncValue<std::pair<ShadedMapPtr, CheatFilter>, SavingsHistogram> savings_;
    AsyncValue<std::pair<ShadedMapPtr, CheatFilter>, SavingsHistogram> scanned_;
    SavingsHistogramPtr scanned_part_of_; // the whole of which scanned_ was last asked for a part
    AsyncValue<std::pair<ShadedMapPtr, Cheat>, Highlight> highlight_;
    AsyncValue<std::pair<SavingsHistogramPtr, bool>, Jumps> jumps_;
    std::optional<Cheat> best_so_far_;
    Wanted wanted_;
    std::optional<Focus> focus_;
};

} // namespace searchlight::racetrack
