#include "app/tester/program.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace searchlight {

bool Program::takes_text() const {
    return std::ranges::any_of(command, [](const std::string& word) { return word.contains(text_mark); });
}

std::vector<std::filesystem::path> Program::named_paths() const {
    std::vector<std::filesystem::path> paths;
    const auto add = [&](std::string_view name) {
        std::error_code error;
        if (!name.empty() && std::filesystem::exists(folder / name, error)) paths.push_back(folder / name);
    };
    for (const std::string& word : command) {
        // A name with spaces in it is a whole word, or is in quotes.
        for (const char* separators : {"", "'\"", " \t\n'\"=:;&|<>()"}) {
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
            return refuse(
                c == '<'
                    ? "leave out the <: standard input is always supplied"
                    : fmt::format("{} needs a shell, and none is started; write sh -c '...' round the command", c));
        }
        if (!std::exchange(in_word, true)) words.emplace_back();
        const bool escapes = c == '\\' && i + 1 < typed.size() &&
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
        const bool plain = !word.empty() && word.find_first_of(" \t<>|&;'\"\\") == std::string::npos;
        typed.append(typed.empty() ? "" : " ").append(plain ? "" : "\"");
        for (const char c : word) typed.append(c == '"' || c == '\\' ? "\\" : "").push_back(c);
        typed += plain ? "" : "\"";
    }
    return typed;
}

} // namespace searchlight
