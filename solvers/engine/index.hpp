// What one pass over a whole search learns: its length, keyframes, phases, finds and tree.
#pragma once

#include <array>
#include <functional>
#include <optional>

#include "solvers/engine/run.hpp"
#include "solvers/engine/tree.hpp"

namespace searchlight {

// A keyframe, and the kinds of the steps from it to the next one.
struct Interval {
    Keyframe keyframe;
    Kinds kinds = 0;
};

struct BestSoFar {
    std::int64_t position = 0;
    std::int64_t best = 0;
    std::int64_t work = 0;
};

// An immutable snapshot; a longer one replaces it while the indexer runs.
struct Index {
    std::int64_t total = 0; // steps seen so far
    std::int64_t work = 0;  // that they did
    bool ended = false;     // this is the last snapshot
    Stop stop = Stop::none; // why it ended early: the total is then "at least"

    std::vector<Interval> intervals; // the first stands at position 0
    std::size_t keyframe_bytes = 0;
    std::vector<std::int64_t> phase_lengths;      // steps in each phase
    std::array<std::int64_t, max_kinds> counts{}; // steps of each kind
    std::vector<std::uint32_t> finds;             // in each stretch of `stretch` steps
    std::int64_t stretch = 1;
    std::vector<BestSoFar> bests;        // where the best changed; thinned, but the last change is kept
    std::vector<std::int64_t> records;   // the finds that outdid all before them; thinned likewise
    std::vector<std::int64_t> key_steps; // the first of each kind that is KindInfo::key
    std::int64_t late_key_step = 0;      // the first that rules something out after the last record; 0 if none
    SearchTree tree;
    std::optional<Solution> outcome; // once ended

    [[nodiscard]] bool complete() const { return ended && stop == Stop::none; }
    // The interval that holds a step: the last whose keyframe is strictly before it.
    [[nodiscard]] std::size_t interval_of(std::int64_t position) const;
    [[nodiscard]] std::size_t bytes() const { return keyframe_bytes + tree.bytes(); }
};
using IndexPtr = std::shared_ptr<const Index>;

struct IndexBudget {
    std::size_t keyframes = std::size_t{64} << 20; // bytes
    std::size_t tree = std::size_t{48} << 20;
    std::size_t state = std::size_t{8} << 20; // a larger State could not be copied within a frame
    std::int64_t spacing = 512;               // steps between keyframes, until they are thinned
};

// Runs the search to its end or a limit; a low memory limit also lowers the budget.
// `publish` gets a snapshot at the start and then several times a second.
IndexPtr build_index(const std::shared_ptr<const Search>& search, const Limits& limits, const IndexBudget& budget = {},
                     const std::function<void(IndexPtr)>& publish = {});

} // namespace searchlight
