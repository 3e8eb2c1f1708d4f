// The two scans over pairs of track cells, which differ only in how far from a start they look for ends.
//
// All pairs tries each cell against every other, and nearly all turn out to be too far away. Its work is the square of
// the number of track cells. Diamond tries only the cells within a cheat's length, which form a diamond. Its work is
// the number of track cells times the square of that length.
#include <algorithm>

#include "solvers/racetrack/algorithms/search.hpp"

namespace searchlight::racetrack {
namespace {

class PairSearch final : public RacetrackSearch {
public:
    PairSearch(std::shared_ptr<const MeasuredMap> measured, const Rules& rules, int reach, const PhaseInfo& scan,
               const std::vector<CodeLine>& code)
        : RacetrackSearch(std::move(measured), rules, "cell", scan, code), reach_(reach) {
        for (int y = 0; y < map().height; ++y) {
            for (int x = 0; x < map().width; ++x) {
                if (measured_->in_play({x, y})) track_.emplace_back(x, y);
            }
            row_starts_.push_back(std::ssize(track_));
        }
    }

private:
    [[nodiscard]] Steps run(SearchState& state) const override {
        co_yield flood_from_both_ends(state);
        for (; state.outer < track_.size(); ++state.outer) {
            if (!state.inside) {
                co_yield checkpoint;
                co_yield take_start(state);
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

    Step take_start(SearchState& state) const {
        state.from = track_[state.outer];
        state.to.reset();
        state.inside = true;
        state.inner = next_within_reach(state.from, 0);
        return scan_step(state, kind::start, map().place(state.from), measured_->before(state.from));
    }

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

    // The first track cell from `index` on that is within reach of `centre`, or the end of the track.
    [[nodiscard]] std::size_t next_within_reach(Cell centre, std::size_t index) const {
        if (reach_ == max_cheat_length || index == track_.size() || manhattan(centre, track_[index]) <= reach_)
            return index;
        const int last_row = std::min(map().height - 1, centre.y + reach_);
        for (int y = std::max<int>(track_[index].y, centre.y - reach_); y <= last_row; ++y) {
            const int sideways = reach_ - std::abs(y - centre.y);
            const auto end = track_.begin() + row_starts_[y + 1];
            const auto begin = track_.begin() + std::max(row_starts_[y], static_cast<std::ptrdiff_t>(index));
            const auto found = std::ranges::lower_bound(begin, end, centre.x - sideways, {}, &Cell::x);
            if (found != end && found->x <= centre.x + sideways) return found - track_.begin();
        }
        return track_.size();
    }

    int reach_;
    std::vector<Cell> track_;                   // the cells connected to S and E, in reading order
    std::vector<std::ptrdiff_t> row_starts_{0}; // where each row begins in track_, and where the last ends
};

} // namespace

std::shared_ptr<const Search> diamond(const InputPtr& input, const Task& task, const Limits& limits) {
    const PhaseInfo scan{"Scan for cheats",
                         "Each cell tries every jump within its diamond; the two distances give the saving."};
    const std::vector<CodeLine> code{{"for a in track:", {kind::start}},     {"  for b within length of a:", {}},
                                     {"    time = S[a] + |a-b| + E[b]", {}}, {"    if honest - time < minimum:", {}},
                                     {"      continue", {kind::too_little}}, {"    count += 1", {kind::cheat}}};
    return make_search<PairSearch>(input, task, limits, Rules::of(task).length, scan, code);
}

std::shared_ptr<const Search> all_pairs(const InputPtr& input, const Task& task, const Limits& limits) {
    const PhaseInfo scan{"Scan all pairs",
                         "Each cell tries every other, though nearly all are too far away to jump to."};
    const std::vector<CodeLine> code{{"for a in track:", {kind::start}},     {"  for b in track:", {}},
                                     {"    if |a-b| > length:", {}},         {"      continue", {kind::too_long}},
                                     {"    time = S[a] + |a-b| + E[b]", {}}, {"    if honest - time < minimum:", {}},
                                     {"      continue", {kind::too_little}}, {"    count += 1", {kind::cheat}}};
    return make_search<PairSearch>(input, task, limits, max_cheat_length, scan, code);
}

} // namespace searchlight::racetrack
