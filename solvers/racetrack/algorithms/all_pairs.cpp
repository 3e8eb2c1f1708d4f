// All pairs: each track cell is tried against every other, and nearly all of them turn out to be too far away.
// The work is the square of the number of track cells, whatever the cheat's length.
#include "solvers/racetrack/algorithms/search.hpp"

namespace searchlight::racetrack {
namespace {

class AllPairs final : public RacetrackSearch {
public:
    AllPairs(const MapPtr& input, const Rules& given) : RacetrackSearch(input, given), track_(cells_in_play()) {}

    [[nodiscard]] const SearchInfo& info() const override {
        static const SearchInfo info = make_info("cell", {{"for a in track:", {kind::start}},
                                                          {"  for b in track:", {}},
                                                          {"    if |a-b| > length:", {}},
                                                          {"      continue", {kind::too_long}},
                                                          {"    time = S[a] + |a-b| + E[b]", {}},
                                                          {"    if honest - time < minimum:", {}},
                                                          {"      continue", {kind::too_little}},
                                                          {"    count += 1", {kind::cheat}}});
        return info;
    }

private:
    [[nodiscard]] Steps run(SearchState& state) const override {
        while (state.phase != phase::scan) {
            co_yield checkpoint;
            co_yield flood_step(state);
        }
        for (; state.outer < track_.size(); ++state.outer) {
            if (!state.inside) {
                co_yield checkpoint;
                state.inner = 0;
                co_yield take_start(state, track_[state.outer]);
            }
            for (; state.inner < track_.size(); ++state.inner) {
                if (state.inner == state.outer) continue;
                co_yield checkpoint;
                co_yield try_end(state, track_[state.inner]);
            }
            state.inside = false;
        }
        co_yield finish(state);
    }

    std::vector<Cell> track_;
};

} // namespace

std::shared_ptr<const RacetrackSearch> all_pairs(const MapPtr& map, const Rules& rules) {
    return std::make_shared<const AllPairs>(map, rules);
}

} // namespace searchlight::racetrack
