// The places where a program may look for the user's input, and what they hold in a test.
#pragma once

#include "app/tester/program.hpp"
#include "solvers/engine/puzzle.hpp"

namespace searchlight {

// The user's own input, as the program knows it.
struct OwnInput {
    std::filesystem::path path; // whole; empty if it is in no file
    std::string text;           // empty if the user gave none

    static OwnInput of(const Input& input, std::filesystem::path path) { return {std::move(path), input.text()}; }
};

// A text in which the user's input is written, such as a source file.
class Embedding {
public:
    // Empty unless the text holds every line of the input, with the same separator between each line and the next.
    static std::optional<Embedding> find(std::string_view text, std::string_view input);

    // The text with another input in the place of that one.
    [[nodiscard]] std::string with(std::string_view input) const;
    [[nodiscard]] bool is_quoted() const;
    // Whether the input is all that the text holds.
    [[nodiscard]] bool is_all() const;

private:
    std::vector<std::string> around_;
    std::string between_lines_ = "\n";
};

struct ReplacedFile {
    std::filesystem::path path;         // whole, and without links
    std::optional<Embedding> embedding; // without one, the input is all that it holds
};

// The files that get the test input: the user's input file, copies of it in its folder, the file that `--input` names,
// and the sources to patch.
std::vector<ReplacedFile> input_files(const Program& program, const OwnInput& own);

} // namespace searchlight
