// All pairs: each track cell is tried against every other, and nearly all of them turn out to be too far away.
// The work is the square of the number of track cells, whatever the cheat's length.
#include "solvers/racetrack/algorithms/search.hpp"

namespace searchlight::racetrack {
namespace {

class AllPairs final : public RacetrackSearch {
public:
    AllPairs(std::shared_ptr<const MeasuredMap> measured, const Rules& rules)
        : RacetrackSearch(
              std::move(measured), rules, "cell",
              {"Scan all pairs", "Each cell tries every other, though nearly all are too far away to jump to."},
              {{"for a in track:", {kind::start}},
               {"  for b in track:", {}},
               {"    if |a-b| > length:", {}},
               {"      continue", {kind::too_long}},
               {"    time = S[a] + |a-b| + E[b]", {}},
               {"    if honest - time < minimum:", {}},
               {"      continue", {kind::too_little}},
               {"    count += 1", {kind::cheat}}}),
          track_(cells_in_play()) {}

private:
    [[nodiscard]] Steps run(SearchState& state) const override {
        co_yield flood_from_both_ends(state);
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

std::shared_ptr<const Search> all_pairs(const InputPtr& input, const Task& task, const Limits& limits) {
    return make_search<AllPairs>(input, task, limits);
}

} // namespace searchlight::racetrack
