// What workers derive from the open map for the view to draw. All of it is immutable once made.
#pragma once

#include <utility>

#include "app/model/jobs.hpp"
#include "app/views/common/grid_layer.hpp"
#include "solvers/racetrack/fast/cheat_table.hpp"

namespace searchlight::racetrack {

// In a layer of shades: a wall, track with no value, and then the ramp.
inline constexpr int wall_shade = 0;
inline constexpr int blank_shade = 1;
inline constexpr int first_shade = 2;
inline constexpr int last_shade = 255;

struct ShadedMap {
    std::shared_ptr<const MeasuredMap> shared;
    const MeasuredMap& measured = *shared;
    int farthest_from_start = 0;
    LayerPtr from_start;
    LayerPtr to_end;
};
using ShadedMapPtr = std::shared_ptr<const ShadedMap>;

int shade_of(std::int64_t value, std::int64_t greatest);

// A survey, with its histogram in bins that are wide enough to draw.
struct SavingsHistogram {
    ShadedMapPtr shaded;
    CheatTable table;
    int bin_width = 0; // bin i holds the savings above i * bin_width, up to (i + 1) * bin_width
    std::vector<std::int64_t> bins;
    LayerPtr heat; // null for a scan that is under way
};
using SavingsHistogramPtr = std::shared_ptr<const SavingsHistogram>;

// A cheat with its routes. In the layer, a cell's low four bits link it to its neighbours in the order of `moves`,
// and the bits above them are its Stretch.
struct Highlight {
    enum Stretch : std::uint8_t { none, skipped, before, after };

    ShadedMapPtr shaded;
    Cheat cheat;
    std::vector<Cell> honest;  // by picosecond
    std::vector<Cell> cheater; // likewise
    LayerPtr route;
};
using HighlightPtr = std::shared_ptr<const Highlight>;

// Each gives null if it is stopped.
ShadedMapPtr shade_map(const MapPtr& map, const std::stop_token& stop);
SavingsHistogramPtr count_savings(const ShadedMapPtr& shaded, const CheatFilter& filter, int bin_width,
                                  const std::stop_token& stop);
HighlightPtr make_highlight(const ShadedMapPtr& shaded, Cell from, Cell to);

// A AsyncValue that hands out shared values, and lets a worker free the one that it replaces: they can be huge.
template <class Key, class T>
class SharedAsyncValue {
public:
    using Ptr = std::shared_ptr<const T>;

    template <class Compute>
    void want(Workers& workers, const Key& key, Compute compute) {
        const Ptr* ready = derived_.get(workers, key, std::move(compute));
        current_ = ready != nullptr ? *ready : nullptr;
        if (!current_ || current_ == latest_) return;
        if (Ptr old = std::exchange(latest_, current_)) workers.discard(std::move(old));
    }

    // Null while it is being computed.
    [[nodiscard]] const Ptr& current() const { return current_; }
    // May belong to an earlier key.
    [[nodiscard]] const Ptr& latest() const { return latest_; }

private:
    AsyncValue<Key, Ptr> derived_;
    Ptr current_;
    Ptr latest_;
};

} // namespace searchlight::racetrack
