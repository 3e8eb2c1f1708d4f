// What the steppable algorithms share: a flood from S, a flood from E, and then a scan of their own.
#pragma once

#include <memory>
#include <vector>

#include "solvers/engine/search.hpp"
#include "solvers/racetrack/algorithms/flood.hpp"
#include "solvers/racetrack/measured_map.hpp"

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
    Flood flood;
    // The scan's outer loop, over starts or walls, and its inner loop, over ends.
    std::size_t outer = 0;
    std::size_t inner = 0;
    bool inside = false;    // the inner loop has begun
    Cell from;              // the start or wall in hand
    std::optional<Cell> to; // the last end tried from there
    std::int64_t tried = 0;
    Tally tally;

    [[nodiscard]] std::size_t bytes() const { return sizeof(SearchState) + flood.bytes(); }
    bool operator==(const SearchState&) const = default;
};

class RacetrackSearch : public SearchOf<SearchState> {
public:
    RacetrackSearch(const MapPtr& map, const Rules& rules);

    // The finished distances. A view shows as much of them as the floods have seen.
    [[nodiscard]] const std::shared_ptr<const MeasuredMap>& measured() const { return measured_; }
    [[nodiscard]] const Rules& rules() const { return rules_; }
    // False if the scan opens walls instead.
    [[nodiscard]] virtual bool scans_pairs() const { return true; }

    [[nodiscard]] bool discovers(const Step& step, const Selection& selection) const override;

protected:
    // The floods' part of a script, followed by the scan's.
    static SearchInfo make_info(std::string_view item, const std::vector<CodeLine>& scan);

    [[nodiscard]] const Map& map() const { return *measured_->map; }
    // The cells connected to S and E, in reading order.
    [[nodiscard]] std::vector<Cell> cells_in_play() const;

    // Each changes the state by one step, and returns that step.
    Step flood_step(SearchState& state) const;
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

    [[nodiscard]] SearchState initial() const final { return {}; }
    [[nodiscard]] std::string describe(const SearchState& state, const Step& step) const override;
    [[nodiscard]] Inspection show(const SearchState& state) const final;
    [[nodiscard]] Solution result(const SearchState& state) const final;

private:
    std::shared_ptr<const MeasuredMap> measured_;
    Rules rules_;
};

std::shared_ptr<const RacetrackSearch> diamond(const MapPtr& map, const Rules& rules);
std::shared_ptr<const RacetrackSearch> all_pairs(const MapPtr& map, const Rules& rules);
std::shared_ptr<const RacetrackSearch> remove_wall(const MapPtr& map, const Rules& rules);

} // namespace searchlight::racetrack
