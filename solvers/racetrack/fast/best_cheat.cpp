// Branch and bound over pairs of stretches of the path. Starting one cell earlier, or ending one later, skips one
// more move and lengthens the cheat by at most one. So no cheat between two stretches saves more than the one from
// the first cell of the first to the last cell of the second, and none exists if their boxes are out of reach.
#include "solvers/racetrack/fast/best_cheat.hpp"

#include <algorithm>

#include "solvers/kit/limit_poller.hpp"

namespace searchlight::racetrack {
namespace {

constexpr int boxed_log_size = 5; // a stretch has a box if it has at least 2^5 cells
constexpr int boxed_size = 1 << boxed_log_size;
static_assert(boxed_size <= CorridorPath::slack);

// A plain loop of a fixed length, which compilers vectorise.
std::pair<std::int16_t, std::int16_t> extent(const std::int16_t* values) {
    std::int16_t least = values[0];
    std::int16_t most = values[0];
    for (int i = 0; i < boxed_size; ++i) {
        least = values[i] < least ? values[i] : least;
        most = values[i] > most ? values[i] : most;
    }
    return {least, most};
}

} // namespace

struct BestCheatFinder::StretchSearch {
    const BestCheatFinder& finder;
    Rules rules; // the minimum rises to the best saving so far
    LimitPoller poller;
    Tally& tally;

    // The stretches of 2^log_size cells that begin at `from` and at `to`.
    void search(int log_size, int from, int to) {
        const CorridorPath& path = finder.path_;
        if (to >= path.size || to < from) return;
        const int last = std::min(to + (1 << log_size), path.size) - 1;
        const int length = path.distance(from, last);
        const int saving = last - from - length;
        if (saving < rules.minimum) return;
        if (length <= rules.length) {
            rules.minimum = saving;
            tally.consider({path.cell(from), path.cell(last), saving});
        }
        if (log_size == 0) return;
        const int nearest = log_size < boxed_log_size ? length - 2 * ((1 << log_size) - 1) : gap(log_size, from, to);
        if (nearest > rules.length || poller.expired(1)) return;
        const int half = 1 << (log_size - 1);
        search(log_size - 1, from, to + half);
        search(log_size - 1, from, to);
        search(log_size - 1, from + half, to + half);
        search(log_size - 1, from + half, to);
    }

    [[nodiscard]] int gap(int log_size, int from, int to) const {
        const Box& a = finder.boxes_[log_size - boxed_log_size][from >> log_size];
        const Box& b = finder.boxes_[log_size - boxed_log_size][to >> log_size];
        return std::max({a.least_u - b.most_u, b.least_u - a.most_u, a.least_v - b.most_v, b.least_v - a.most_v});
    }
};

BestCheatFinder::BestCheatFinder(const CorridorPath& path) : path_(path) {
    std::vector<Box> shortest((path.size + boxed_size - 1) / boxed_size);
    for (std::size_t i = 0; i < shortest.size(); ++i) {
        const auto [least_u, most_u] = extent(&path.u[i * boxed_size]);
        const auto [least_v, most_v] = extent(&path.v[i * boxed_size]);
        shortest[i] = {least_u, most_u, least_v, most_v};
    }
    boxes_.push_back(std::move(shortest));
    while (boxes_.back().size() > 1) {
        const std::vector<Box>& halves = boxes_.back();
        std::vector<Box> wholes((halves.size() + 1) / 2);
        for (std::size_t i = 0; i < wholes.size(); ++i) {
            const Box& a = halves[2 * i];
            const Box& b = halves[std::min(2 * i + 1, halves.size() - 1)];
            wholes[i] = {std::min(a.least_u, b.least_u), std::max(a.most_u, b.most_u), std::min(a.least_v, b.least_v),
                         std::max(a.most_v, b.most_v)};
        }
        boxes_.push_back(std::move(wholes));
    }
}

bool BestCheatFinder::find(const Rules& rules, const Limits& limits, Tally& tally) const {
    StretchSearch stretches{*this, rules, LimitPoller(limits), tally};
    stretches.search(boxed_log_size + static_cast<int>(boxes_.size()) - 1, 0, 0);
    return !stretches.poller.expired(0);
}

} // namespace searchlight::racetrack
