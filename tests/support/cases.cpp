#include "tests/support/cases.hpp"

#include <fstream>
#include <sstream>

namespace searchlight::test {

std::filesystem::path case_path(std::string_view name) {
    return std::filesystem::path(SEARCHLIGHT_SOURCE_DIR) / "tests/cases" / name;
}

std::string case_text(std::string_view name) { return file_text(case_path(name)); }

std::string file_text(const std::filesystem::path& path) {
    const std::ifstream file(path, std::ios::binary);
    if (!file) throw std::runtime_error("cannot open " + path.string());
    std::ostringstream text;
    text << file.rdbuf();
    return text.str();
}

InputPtr parsed(const Puzzle& puzzle, std::string_view text) {
    const auto loaded = load(text, {&puzzle}, &puzzle);
    if (!loaded) throw std::runtime_error(loaded.error().message("input"));
    return loaded->input;
}

Solution solved(const Puzzle& puzzle, const InputPtr& input, int part, const Parameters& overrides,
                const Limits& limits) {
    const Task task = puzzle.task(part, overrides);
    return puzzle.solve(input, {&task, 1}, limits)[0];
}

} // namespace searchlight::test
