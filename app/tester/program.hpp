// The user's own program, and how to start it.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "solvers/text/diagnostic.hpp"

namespace searchlight {

// In a command, these stand for an input's path and for its text.
inline constexpr std::string_view path_mark = "{}";
inline constexpr std::string_view text_mark = "{text}";

bool mentions(const std::vector<std::string>& command, std::string_view mark);

// Relative paths are from `folder`.
struct Program {
    std::vector<std::string> command;
    std::filesystem::path folder; // to run in; whole
    std::filesystem::path input;  // the file that it reads, if that is not the user's input
    std::filesystem::path patch;  // a source file in which the user's input is written
    std::filesystem::path root;   // a wider folder to copy
};

// Splits a typed command at spaces, honouring quotes and backslashes. Nothing is expanded, and what needs a shell is
// refused.
Result<std::vector<std::string>> split_command(std::string_view typed);
// The reverse.
std::string join_command(const std::vector<std::string>& words);

} // namespace searchlight
