#pragma once

#include "solvers/engine/puzzle.hpp"

namespace searchlight::events {

// Stands in for a puzzle that Searchlight does not know. It takes any text, and has no places and no answers, so all
// that it shows is a program's events. It is not among the puzzles that are offered.
const Puzzle& any_search();

// Loads the input of a program whose events are to be shown. What is no known puzzle's is a grid if it is a rectangle,
// and otherwise belongs to `any_search`.
Result<Loaded> load_beside_events(std::string_view bytes, const Puzzles& puzzles);

} // namespace searchlight::events
