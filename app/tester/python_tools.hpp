// Puts one of the tools in app/tester/python into a run of the user's Python program.
#pragma once

#include <filesystem>
#include <fstream>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace searchlight {

struct Program;

// Whether the command, or a script that it names, starts Python.
bool runs_python(const Program& program);

struct PythonTool {
    std::string module;
    std::string request; // JSON

    // It records every line, for at most so long.
    static PythonTool recorder();
    static constexpr double recorder_seconds = 8;
    // It writes the events of the program's searches, as they happen.
    static PythonTool searches();

    // Python finds the tool in this folder, which is also where the tool writes.
    void install(const std::filesystem::path& folder, std::map<std::string, std::string>& environment) const;
    // Those of each Python process, in the order in which they began.
    static std::vector<std::string> results_in(const std::filesystem::path& folder);
};

// Follows the file of events that a tool writes into its folder.
class ToolEvents {
public:
    ToolEvents(const std::filesystem::path& folder, std::function<void(std::string_view)> take)
        : path_(folder / "events"), take_(std::move(take)) {}

    // Passes on the whole lines that have come since the last call.
    void pass_on();

private:
    std::filesystem::path path_;
    std::function<void(std::string_view)> take_;
    std::ifstream file_;
    std::string unfinished_;
};

// A file of the tools, which was embedded at build time.
std::string_view python_file(std::string_view name);

} // namespace searchlight
