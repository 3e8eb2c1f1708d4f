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

// Which source files get the test input in place of the user's own, if that is written in them.
enum class Patched { none, those_named, all };

struct Program {
    std::vector<std::string> command;
    std::filesystem::path folder; // the absolute path of the folder to run in
    std::filesystem::path input;  // the file that it reads, relative to `folder`, if not the user's input
    Patched patched = Patched::those_named;

    [[nodiscard]] bool takes_text() const; // the command has the text mark
    // The whole paths of the files and folders that the command names, also inside a word such as a shell's script.
    [[nodiscard]] std::vector<std::filesystem::path> named_paths() const;
};

// Splits a typed command at spaces, honouring quotes, and backslashes where they are not part of a path. Nothing is
// expanded, and what needs a shell is refused.
Result<std::vector<std::string>> split_command(std::string_view typed);
// Joins words so that `split_command` gives them back.
std::string join_command(const std::vector<std::string>& words);

} // namespace searchlight
