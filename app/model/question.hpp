#pragma once

#include "solvers/engine/puzzle.hpp"

namespace searchlight {

// All that a worker needs to know of the open puzzle. It is a value, so it outlives any edit.
struct Question {
    const Puzzle* puzzle = nullptr;
    InputPtr input;
    Task task;

    bool operator==(const Question&) const = default;
};

} // namespace searchlight
