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
    Cell from;              // the start or wall in hand
    std::optional<Cell> to; // the last end tried from there
    std::int64_t tried = 0;
    Tally tally;
    std::size_t largest_frontier = 0;

    void note_queue() { largest_frontier = std::max(largest_frontier, flood.queue.size()); }
    [[nodiscard]] std::size_t bytes() const { return sizeof(SearchState) + flood.bytes(); }
    bool operator==(const SearchState&) const = default;
};

class RacetrackSearch : public SearchOf<SearchState> {
public:
    [[nodiscard]] const SearchInfo& info() const final { return info_; }
    [[nodiscard]] bool discovers(const Step& step, const Selection& selection) const override;

protected:
    // The pseudocode follows that of the floods.
    RacetrackSearch(std::shared_ptr<const MeasuredMap> measured, const Rules& rules, std::string_view item,
                    const PhaseInfo& scan, const std::vector<CodeLine>& code);

    [[nodiscard]] const Map& map() const { return *measured_->map; }
    // The cells connected to S and E, in reading order.
    [[nodiscard]] std::vector<Cell> cells_in_play() const;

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

    // Each changes the state by one step, and returns that step.
    Step take_start(SearchState& state, Cell from) const;
    [[gnu::always_inline]] Step try_end(SearchState& state, Cell to) const {
        state.to = to;
        ++state.tried;
        Step step{.kind = kind::too_long,
                  .phase = phase::scan,
                  .place = map().place(state.from),
                  .other = map().place(to),
                  .extra = manhattan(state.from, to)};
        if (step.extra <= rules_.length) {
            const Cheat cheat = measured_->cheat(state.from, to);
            step.value = cheat.saving;
            step.kind = cheat.saving >= rules_.minimum ? kind::cheat : kind::too_little;
            if (step.kind == kind::cheat) state.tally.add(cheat);
        }
        step.best = state.tally.count;
        return step;
    }
    static Step finish(SearchState& state);

    [[nodiscard]] SearchState initial() const override { return {}; }
    [[nodiscard]] Sentence describe(const SearchState& state, const Step& step) const override;
    [[nodiscard]] Inspection show(const SearchState& state) const final;
    [[nodiscard]] Marks mark(const SearchState& state, const Step* step) const final;
    [[nodiscard]] Solution result(const SearchState& state) const final;

    std::shared_ptr<const MeasuredMap> measured_; // marks show as much of it as the floods have seen
    Rules rules_;

private:
    SearchInfo info_;
};

template <class Algorithm>
std::shared_ptr<const Search> make_search(const InputPtr& input, const Task& task, const Limits& limits) {
    auto measured = MeasuredMap::measure(as_map(input), limits);
    return measured ? std::make_shared<const Algorithm>(std::move(measured), Rules::of(task)) : nullptr;
}

} // namespace searchlight::racetrack
