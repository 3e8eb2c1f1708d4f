#pragma once

#include <filesystem>
#include <string>

#include "solvers/engine/puzzle.hpp"

namespace searchlight::test {

// A file under tests/cases, such as "examples/valves.txt".
std::filesystem::path case_path(std::string_view name);
std::string case_text(std::string_view name);
std::string file_text(const std::filesystem::path& path);

// Parses text that the test knows to be good; throws if it is not.
InputPtr parsed(const Puzzle& puzzle, std::string_view text);

// The fast solver on one part.
Solution solved(const Puzzle& puzzle, const InputPtr& input, int part, const Parameters& overrides = {},
                const Limits& limits = {});

} // namespace searchlight::test
