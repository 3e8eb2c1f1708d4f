// Windows gives a program one line of text, which the program splits by rules of its own.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "solvers/text/diagnostic.hpp"

namespace searchlight {

struct CommandLine {
    std::filesystem::path program;
    std::string text;
};

// Finds the program, in `folder` if that is given and then on PATH. The line gives it the words as they are.
Result<CommandLine> command_line_for(const std::vector<std::string>& words, const std::filesystem::path& folder);

} // namespace searchlight
