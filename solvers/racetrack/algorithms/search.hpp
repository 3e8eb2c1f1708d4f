// What the steppable algorithms share: a flood from S, a flood from E, and then a scan of their own.
#pragma once

#include <memory>
#include <vector>

#include "solvers/kit/flood.hpp"
#include "solvers/racetrack/measured_map.hpp"
#include "solvers/racetrack/puzzle.hpp"

namespace searchlight::racetrack {

namespace phase {
enum : std::uint8_t { from_start, from_end, scan };
}

// A step about a pair has the cheat's start as its `place` and its end as its `other`.
namespace kind {
enum : std::uint8_t { begin, visit, reach, flooded, start, too_long, too_little, cheat, open, spread, result };
}

struct SearchState {
    std::uint8_t phase = phase::from_start;
    bool finished = false;
    bool opens_walls = false; // the scan is over walls, not pairs of cells
    Flood flood;
    // The scan's outer loop, over starts or walls, and its inner loop, over ends.
    std::size_t outer = 0;
    std::size_t inner = 0;
    bool inside = false;    // the inner loop has begun
    Cell from;              // the start or the wall that is being tried
    std::optional<Cell> to; // the last end tried from there
    std::int64_t tried = 0;
    Tally tally;
    std::size_t largest_frontier = 0;

    // Before any end has been tried, this is a cell that comes before all others in reading order.
    [[nodiscard]] Cell last_end() const { return to.value_or(Cell(0, -1)); }
    void note_queue() { largest_frontier = std::max(largest_frontier, flood.queue.size()); }
    [[nodiscard]] std::size_t bytes() const { return sizeof(SearchState) + flood.bytes(); }
    bool operator==(const SearchState&) const = default;
};

class RacetrackSearch : public SearchOf<SearchState> {
public:
    [[nodiscard]] const SearchInfo& info() const final { return info_; }
    [[nodiscard]] bool discovers(const Step& step, const Selection& selection) const override;

protected:
    // The scan's phase and pseudocode follow those of the two floods.
    RacetrackSearch(std::shared_ptr<const MeasuredMap> measured, const Rules& rules, std::string_view item,
                    const PhaseInfo& scan, const std::vector<CodeLine>& code);

    [[nodiscard]] const Map& map() const { return *measured_->map; }

    // The first two phases.
    [[nodiscard]] Steps flood_from_both_ends(SearchState& state) const;
    // Carries on a flood over the track and the wall `opened`.
    template <class Report>
    [[nodiscard]] Steps flood_track(Flood& flood, Report report, Place opened = nowhere, Place goal = nowhere) const {
        return flood.run(
            [&grid = map()](Place place) { return grid.neighbours(place); },
            [track = map().track.data(), opened](Place place) { return track[place] != 0 || place == opened; }, report,
            goal);
    }

    static Step scan_step(const SearchState& state, std::uint8_t step_kind, Place place, std::int64_t value) {
        return {.kind = step_kind, .phase = phase::scan, .place = place, .value = value, .best = state.tally.count};
    }
    static Step finish(SearchState& state);

    [[nodiscard]] SearchState initial() const override { return {}; }
    [[nodiscard]] Sentence describe(const SearchState& state, const Step& step) const override;
    [[nodiscard]] Inspection show(const SearchState& state) const final;
    [[nodiscard]] Marks mark(const SearchState& state, const Step* step) const final;
    [[nodiscard]] Solution result(const SearchState& state) const final;

    std::shared_ptr<const MeasuredMap> measured_; // measured beforehand; the marks show only what the floods have seen
    Rules rules_;

private:
    SearchInfo info_;
};

template <class Algorithm, class... Arguments>
std::shared_ptr<const Search> make_search(const InputPtr& input, const Task& task, const Limits& limits,
                                          const Arguments&... arguments) {
    auto measured = MeasuredMap::measure(as_map(input), limits);
    return measured ? std::make_shared<const Algorithm>(std::move(measured), Rules::of(task), arguments...) : nullptr;
}

} // namespace searchlight::racetrack
