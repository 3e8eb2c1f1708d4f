#include "app/io/windows/command_line.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <ranges>

#include "app/io/child.hpp"
#include "app/io/paths.hpp"
#include "app/io/system.hpp"
#include "app/io/windows/win32.hpp"
#include "solvers/text/text.hpp"

namespace searchlight {
namespace {

namespace fs = std::filesystem;

// Empty if there is none. Unlike the system's own search, it never looks in this program's current folder unasked.
fs::path find_program(const fs::path& name, const fs::path& folder) {
    std::vector<fs::path> folders;
    if (!folder.empty() || name.has_parent_path()) folders.push_back(folder);
    std::string listed = name.has_parent_path() ? "" : variables()["PATH"];
    std::erase(listed, '"');
    for (const std::string_view each : split(listed, ';')) {
        if (!each.empty()) folders.emplace_back(each);
    }
    for (const fs::path& place : folders) {
        std::vector files{whole_path(place / name)};
        for (const char* ending : program_endings) files.push_back(whole_path((place / name).concat(ending)));
        for (const fs::path& file : files) {
            // An app from the Store is started through a file that cannot be opened.
            if (has_program_ending(file) && (GetFileAttributesW(file.c_str()) & FILE_ATTRIBUTE_DIRECTORY) == 0)
                return file;
        }
    }
    return {};
}

// Backslashes are doubled only before a quote. `inner_quote` is how one is written within the word.
std::string in_quotes(std::string_view word, std::string_view inner_quote) {
    std::string quoted = "\"";
    std::size_t backslashes = 0;
    for (const char c : word) {
        if (c == '"') quoted.append(backslashes, '\\').append(inner_quote);
        if (c != '"') quoted += c;
        backslashes = c == '\\' ? backslashes + 1 : 0;
    }
    return quoted.append(backslashes, '\\') + '"';
}

// A batch file compares its arguments with their quotes on, so a plain one gets none.
bool is_plain_word(std::string_view word) {
    const auto is_plain = [](char c) { return is_letter_or_digit(c) || std::string_view("\\/:._-+").contains(c); };
    return !word.empty() && std::ranges::all_of(word, is_plain);
}

// The shell reads the line of a batch file. Within quotes all is text to it, but for percent signs and line ends.
Result<CommandLine> batch_line(const fs::path& file, std::vector<std::string> words) {
    words[0] = file.string();
    for (std::string& word : words) {
        if (word.find_first_of("%\r\n") != std::string::npos)
            return refuse("a batch file's name and arguments cannot hold a percent sign or a line end");
        // A doubled quote keeps the shell inside the quotes, where one with a backslash would not.
        if (!is_plain_word(word)) word = in_quotes(word, "\"\"");
    }
    std::wstring system(MAX_PATH, 0);
    system.resize(GetSystemDirectoryW(system.data(), MAX_PATH));
    return CommandLine{fs::path(system) / "cmd.exe",
                       fmt::format(R"(cmd.exe /d /v:off /s /c "{}")", fmt::join(words, " "))};
}

} // namespace

bool on_path(std::string_view program) { return !find_program(path_named(program), {}).empty(); }

bool joins_its_arguments(std::string_view program) {
    const std::string name = lower_case(path_named(program).stem().string());
    return name == "cmd" || name == "powershell" || name == "pwsh" || name == "wsl";
}

Result<CommandLine> command_line_for(const std::vector<std::string>& words, const fs::path& folder) {
    const fs::path program = find_program(path_named(words.at(0)), folder);
    if (program.empty()) return refuse("there is no such program");
    if (is_batch_file(program)) return batch_line(program, words);
    CommandLine line{program, '"' + program.string() + '"'};
    // A script for cmd is passed as it was written, since cmd takes off the outer quotes and knows no backslash.
    const bool is_cmd = lower_case(program.stem().string()) == "cmd";
    for (const std::string& word : words | std::views::drop(1)) {
        line.text += ' ';
        if (is_cmd) {
            line.text += word.empty() || word.contains(' ') ? '"' + word + '"' : word;
        } else {
            line.text += is_plain_word(word) ? word : in_quotes(word, "\\\"");
        }
    }
    return line;
}

} // namespace searchlight
