// Looks for steps before or after a position, by replaying keyframe intervals on a private run.
#pragma once

#include <atomic>
#include <functional>

#include "solvers/engine/index.hpp"

namespace searchlight {

struct StepFilter {
    Kinds kinds = every_kind;              // intervals without any are not replayed
    std::function<bool(const Step&)> test; // if empty, any step of those kinds
};

struct StepFinder {
    std::shared_ptr<const Search> search;
    IndexPtr index;
    StepFilter filter;
    Limits limits;
    std::atomic<std::int64_t>* cleared = nullptr; // told how far it has come without a hit

    // The positions of up to `count` matching steps strictly after `from`, nearest first.
    [[nodiscard]] std::vector<std::int64_t> after(std::int64_t from, std::size_t count) const;
    // Likewise, strictly before it.
    [[nodiscard]] std::vector<std::int64_t> before(std::int64_t from, std::size_t count) const;
};

// A step with its number and its sentence.
struct DescribedStep {
    std::int64_t position = 0;
    Step step;
    Sentence sentence;
};

// The matching steps around a position, in order: up to `each_side` that have been taken, and as many to come.
std::vector<DescribedStep> steps_around(const StepFinder& finder, std::int64_t position, std::size_t each_side);

} // namespace searchlight
