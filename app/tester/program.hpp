// The user's own program, and how to start it.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "solvers/text/diagnostic.hpp"

namespace searchlight {

// Relative paths are from `folder`.
struct Program {
    std::vector<std::string> command; // {} stands for an input's path, and {text} for its text
    std::filesystem::path folder;     // to run in; whole
    std::filesystem::path input;      // the file that it reads, if that is not the user's input
    std::filesystem::path patch;      // a source file in which the user's input is written
    std::filesystem::path root;       // a wider folder to copy
};

// Splits a typed command at spaces, honouring quotes and backslashes. Nothing is expanded, and what needs a shell is
// refused.
Result<std::vector<std::string>> split_command(std::string_view typed);

} // namespace searchlight
