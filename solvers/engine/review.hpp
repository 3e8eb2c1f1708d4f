// "Check my work": a puzzle's claims turn pasted text into events, which are judged like those of a program.
#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "solvers/engine/puzzle.hpp"

namespace searchlight {

struct Review {
    struct FirstWrong {
        int line = 0;
        Discrepancy discrepancy;
    };

    bool correct = false;
    std::vector<Witness> findings; // the first is the verdict, and its picture shows all of the work
    Readings readings;
    std::optional<CellNotation> notation; // none unless the work names cells
    std::int64_t missing = 0;             // entries that a list lacks
    std::optional<FirstWrong> first_wrong;
    // The limit that left it open whether legal work is the best. Such work is not correct, but nor is it wrong.
    Stop stop = Stop::none;
};

// The user may choose one of a review's readings, or only the order of its cells. The rest is detected.
using ChosenReading = std::optional<std::variant<int, CellOrder>>;

Result<Review> review_work(const Question& question, const Text& text, ChosenReading reading, const Limits& limits);

} // namespace searchlight
