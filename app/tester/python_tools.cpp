#include "app/tester/python_tools.hpp"

#include <algorithm>
#include <fstream>
#include <set>

#include <fmt/format.h>

#include "app/io/files.hpp"
#include "app/tester/program.hpp"
#include "app/tester/regex.hpp"
#include "solvers/text/text.hpp"

namespace searchlight {

namespace fs = std::filesystem;

bool runs_python(const Program& program) {
    constexpr std::uintmax_t largest_script = 64 << 10;
    static const Regex python = *Regex::compile(R"(\b(?:python|pypy)[\d.]*(?:\.exe)?(?![\w/-])|\.pyw?\b)");
    const auto names_python = [](std::string_view text) { return !python.matches(text).empty(); };
    const auto starts_python = [&](const fs::path& file) {
        std::error_code error;
        const bool is_small = fs::file_size(file, error) <= largest_script;
        const std::string text = is_small ? read_file(file).value_or("") : "";
        return (text.starts_with("#!") || file.extension() == ".sh") && names_python(text);
    };
    return std::ranges::any_of(program.command, names_python) ||
           std::ranges::any_of(program.named_paths(), starts_python);
}

PythonTool PythonTool::recorder() { return {"recorder", fmt::format(R"({{"seconds": {}}})", recorder_seconds)}; }

void PythonTool::install(const fs::path& folder, std::map<std::string, std::string>& environment) const {
    std::error_code error;
    fs::create_directories(folder / "_searchlight/edits", error);
    std::ofstream(folder / "request.json", std::ios::binary) << request;
    std::ofstream(folder / "sitecustomize.py", std::ios::binary) << python_file("sitecustomize.py");
    for (const char* name : {"__init__", "recorder", "edited_runs", "edits/__init__", "edits/expressions",
                             "edits/source", "edits/statements", "edits/survey"}) {
        const std::string file = fmt::format("_searchlight/{}.py", name);
        std::ofstream(folder / file, std::ios::binary) << python_file(file);
    }
    std::string& path = environment["PYTHONPATH"];
    path = folder.string() + (path.empty() ? "" : ":") + path;
    environment["SEARCHLIGHT_TOOL"] = module;
}

std::vector<std::string> PythonTool::results_in(const fs::path& folder) {
    std::error_code error;
    std::set<fs::path> files;
    for (const auto& entry : fs::directory_iterator(folder, error)) {
        if (entry.path().extension() == ".results" && entry.is_regular_file(error)) files.insert(entry);
    }
    std::vector<std::string> texts;
    // Each process keeps to the cap by itself, and all together must too.
    for (std::size_t bytes = 0; const fs::path& file : files) {
        std::string& text = texts.emplace_back();
        std::ignore = read_in_pieces(file, {}, [&](std::string_view piece) {
            text += piece;
            return (bytes += piece.size()) < 2 * max_input_bytes;
        });
    }
    return texts;
}

} // namespace searchlight
