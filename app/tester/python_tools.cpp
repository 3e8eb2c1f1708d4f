#include "app/tester/python_tools.hpp"

#include <algorithm>
#include <array>
#include <fstream>
#include <set>

#include <fmt/format.h>

#include "app/io/files.hpp"
#include "app/io/system.hpp"
#include "app/tester/program.hpp"
#include "app/tester/regex.hpp"
#include "solvers/text/text.hpp"

namespace searchlight {

namespace fs = std::filesystem;

bool runs_python(const Program& program) {
    constexpr std::uintmax_t largest_script = 64 << 10;
    static const Regex python =
        *Regex::compile(R"((?i)(?:\b(?:python|pypy)[\d.]*|(?<![\w.-])py)(?:\.exe)?(?![\w/\\-])|\.pyw?\b)");
    const auto names_python = [](std::string_view text) { return !python.matches(text).empty(); };
    const auto starts_python = [&](const fs::path& file) {
        std::error_code error;
        const bool is_small = fs::file_size(file, error) <= largest_script;
        const std::string text = is_small ? read_file(file).value_or("") : "";
        const std::string ending = lower_case(file.extension().string());
        const bool is_script = text.starts_with("#!") || ending == ".sh" || ending == ".ps1" || is_batch_file(file);
        return is_script && names_python(text);
    };
    return std::ranges::any_of(program.command, names_python) ||
           std::ranges::any_of(program.named_paths(), starts_python);
}

PythonTool PythonTool::recorder() { return {"recorder", fmt::format(R"({{"seconds": {}}})", recorder_seconds)}; }

PythonTool PythonTool::searches() {
    // Each takes about 150 bytes here, and a program that is only being watched should not fill the machine.
    constexpr int most_events = 5'000'000;
    return {"searches", fmt::format(R"({{"most_events": {}}})", most_events)};
}

void ToolEvents::pass_on() {
    if (!file_.is_open()) file_.open(path_, std::ios::binary);
    std::array<char, 1 << 16> piece{};
    while (file_.is_open() && !file_.read(piece.data(), piece.size()).bad() && file_.gcount() > 0) {
        const std::size_t whole = unfinished_.append(piece.data(), file_.gcount()).rfind('\n') + 1;
        take_(std::string_view(unfinished_).substr(0, whole));
        unfinished_.erase(0, whole);
    }
    // Some C runtimes remember the end of a file until the next seek.
    file_.clear();
    if (file_.is_open()) file_.seekg(std::streamoff(file_.tellg()));
}

void PythonTool::install(const fs::path& folder, std::map<std::string, std::string>& environment) const {
    std::error_code error;
    for (const std::string_view name : split(PYTHON_FILES, ' ')) {
        fs::create_directories((folder / name).parent_path(), error);
        std::ofstream(folder / name, std::ios::binary) << python_file(name);
    }
    std::ofstream(folder / "request.json", std::ios::binary) << request;
    std::string& path = environment["PYTHONPATH"];
    path = path.empty() ? folder.string() : folder.string() + conventions.between_folders + path;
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
