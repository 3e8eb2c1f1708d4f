// Diamond: the cells within a cheat's length of a start form a diamond, so each start is tried against those
// alone. The work is the number of track cells times the square of the length.
#include <algorithm>

#include "solvers/racetrack/algorithms/search.hpp"

namespace searchlight::racetrack {
namespace {

class Diamond final : public RacetrackSearch {
public:
    Diamond(std::shared_ptr<const MeasuredMap> measured, const Rules& rules)
        : RacetrackSearch(
              std::move(measured), rules, "cell",
              {"Scan for cheats", "Each cell tries every jump within its diamond; the two distances give the saving."},
              {{"for a in track:", {kind::start}},
               {"  for b within length of a:", {}},
               {"    time = S[a] + |a-b| + E[b]", {}},
               {"    if honest - time < minimum:", {}},
               {"      continue", {kind::too_little}},
               {"    count += 1", {kind::cheat}}}),
          track_(cells_in_play()) {
        for (int y = 0; y <= map().height; ++y) {
            rows_.push_back(std::lower_bound(track_.begin(), track_.end(), Cell(0, y)) - track_.begin());
        }
    }

private:
    [[nodiscard]] Steps run(SearchState& state) const override {
        co_yield flood_from_both_ends(state);
        for (; state.outer < track_.size(); ++state.outer) {
            if (!state.inside) {
                co_yield checkpoint;
                state.inner = next_within_reach(track_[state.outer], 0);
                co_yield take_start(state, track_[state.outer]);
            }
            for (; state.inner < track_.size(); state.inner = next_within_reach(state.from, state.inner + 1)) {
                if (state.inner == state.outer) continue;
                co_yield checkpoint;
                co_yield try_end(state, track_[state.inner]);
            }
            state.inside = false;
        }
        co_yield finish(state);
    }

    // The first index from `index` on of a cell in the diamond round `centre`, or the end of the track.
    [[nodiscard]] std::size_t next_within_reach(Cell centre, std::size_t index) const {
        if (index == track_.size() || manhattan(centre, track_[index]) <= rules_.length) return index;
        const int last_row = std::min(map().height - 1, centre.y + rules_.length);
        for (int y = std::max<int>(track_[index].y, centre.y - rules_.length); y <= last_row; ++y) {
            const int sideways = rules_.length - std::abs(y - centre.y);
            const auto end = track_.begin() + rows_[y + 1];
            const auto begin = track_.begin() + std::max(rows_[y], static_cast<std::ptrdiff_t>(index));
            const auto found = std::ranges::lower_bound(begin, end, centre.x - sideways, {}, &Cell::x);
            if (found != end && found->x <= centre.x + sideways) return found - track_.begin();
        }
        return track_.size();
    }

    std::vector<Cell> track_;
    std::vector<std::ptrdiff_t> rows_; // where each row begins in track_
};

} // namespace

std::shared_ptr<const Search> diamond(const InputPtr& input, const Task& task, const Limits& limits) {
    return make_search<Diamond>(input, task, limits);
}

} // namespace searchlight::racetrack
