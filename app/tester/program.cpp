#include "app/tester/program.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "app/io/paths.hpp"
#include "app/io/system.hpp"
#include "solvers/text/text.hpp"

namespace searchlight {

bool Program::takes_text() const {
    return std::ranges::any_of(command, [](const std::string& word) { return word.contains(text_mark); });
}

std::vector<std::filesystem::path> Program::named_paths() const {
    std::vector<std::filesystem::path> paths;
    const auto add = [&](std::string_view name) {
        if (name.empty()) return;
        std::vector named{folder / path_named(name)};
        for (const char* ending : program_endings) named.push_back((folder / path_named(name)).concat(ending));
        for (const std::filesystem::path& path : named) {
            if (std::error_code error; std::filesystem::exists(path, error)) paths.push_back(path);
        }
    };
    for (const std::string& word : command) {
        // A name with spaces in it is a whole word, or is in quotes.
        for (const char* separators : {"", "'\"", " \t\n'\"=;&|<>()", " \t\n'\"=:;&|<>()"}) {
            for (std::size_t at = 0, end = 0; at < word.size(); at = end + 1) {
                end = std::min(word.find_first_of(separators, at), word.size());
                add(std::string_view(word).substr(at, end - at));
            }
        }
    }
    std::ranges::sort(paths);
    paths.erase(std::ranges::unique(paths).begin(), paths.end());
    return paths;
}

Result<std::vector<std::string>> split_command(std::string_view typed) {
    std::vector<std::string> words;
    bool in_word = false;
    char quote = 0;
    for (std::size_t i = 0; i < typed.size(); ++i) {
        const char c = typed[i];
        if (quote == 0 && (c == ' ' || c == '\t')) {
            in_word = false;
            continue;
        }
        if (quote == 0 && std::string_view("<>|&;").contains(c)) {
            return refuse(c == '<' ? "leave out the <: standard input is always supplied"
                                   : fmt::format("{} needs a shell, and none is started; write {} round the command", c,
                                                 conventions.shell));
        }
        if (!std::exchange(in_word, true)) words.emplace_back();
        const bool escapes = conventions.backslash_escapes && c == '\\' && i + 1 < typed.size() &&
                             (quote == 0 || (quote == '"' && (typed[i + 1] == '"' || typed[i + 1] == '\\')));
        if (escapes) {
            words.back() += typed[++i];
        } else if (quote == 0 ? c == '"' || c == '\'' : c == quote) {
            quote = quote == 0 ? c : '\0';
        } else {
            words.back() += c;
        }
    }
    if (quote != 0) return refuse(fmt::format("the command has a {} that is never closed", quote));
    if (words.empty()) return refuse("type the command that runs your program");
    return words;
}

std::string join_command(const std::vector<std::string>& words) {
    std::string typed;
    for (const std::string& word : words) {
        const bool plain = !word.empty() && word.find_first_of(" \t<>|&;'\"") == std::string::npos &&
                           !(conventions.backslash_escapes && word.contains('\\'));
        // Where a backslash escapes nothing, a double quote is written within single ones.
        const std::string inner = replaced(conventions.backslash_escapes ? replaced(word, "\\", "\\\\") : word, "\"",
                                           conventions.backslash_escapes ? "\\\"" : "\"'\"'\"");
        typed.append(typed.empty() ? "" : " ").append(plain ? word : '"' + inner + '"');
    }
    return typed;
}

} // namespace searchlight
