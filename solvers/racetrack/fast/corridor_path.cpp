// The best cheat is found by branch and bound over pairs of stretches of the path. Starting one cell earlier, or ending
// one later, skips one more move and lengthens the cheat by at most one. So no cheat between two stretches saves more
// than the one from the first cell of the first to the last of the second, and none exists if their boxes are too far.
#include "solvers/racetrack/fast/corridor_path.hpp"

#include <bit>
#include <span>

#include "solvers/kit/limit_poller.hpp"

namespace searchlight::racetrack {
namespace {

constexpr int boxed_log_size = 6; // a stretch has a box if it has at least 2^6 cells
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

struct StretchSearch {
    const CorridorPath& path;
    Rules rules; // the minimum rises to the best saving so far
    LimitPoller poller;
    Tally& tally;

    // The stretches of 2^log_size cells that begin at `from` and at `to`.
    void search(int log_size, int from, int to) {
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
        const std::size_t first = path.boxes.size() / 2 * boxed_size;
        const CorridorPath::Box& a = path.boxes[(first + from) >> log_size];
        const CorridorPath::Box& b = path.boxes[(first + to) >> log_size];
        return std::max({a.least_u - b.most_u, b.least_u - a.most_u, a.least_v - b.most_v, b.least_v - a.most_v});
    }
};

} // namespace

void CorridorPath::make_boxes() {
    const std::size_t used = (size + boxed_size - 1) / boxed_size;
    const std::size_t leaves = std::bit_ceil(used);
    boxes.resize(2 * leaves);
    for (std::size_t i = 0; i < used; ++i) {
        const auto [least_u, most_u] = extent(&u[i * boxed_size]);
        const auto [least_v, most_v] = extent(&v[i * boxed_size]);
        boxes[leaves + i] = {least_u, most_u, least_v, most_v};
    }
    std::ranges::fill(std::span(boxes).subspan(leaves + used), boxes[leaves + used - 1]);
    for (std::size_t i = leaves - 1; i > 0; --i) {
        const Box& a = boxes[2 * i];
        const Box& b = boxes[2 * i + 1];
        boxes[i] = {std::min(a.least_u, b.least_u), std::max(a.most_u, b.most_u), std::min(a.least_v, b.least_v),
                    std::max(a.most_v, b.most_v)};
    }
}

bool CorridorPath::find_best(const Rules& rules, const Limits& limits, Tally& tally) const {
    StretchSearch stretches{*this, rules, LimitPoller(limits), tally};
    stretches.search(boxed_log_size + std::countr_zero(boxes.size() / 2), 0, 0);
    return !stretches.poller.expired(0);
}

} // namespace searchlight::racetrack
