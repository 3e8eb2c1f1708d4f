// Turns bytes, as people save and paste them, into trimmed lines that remember where they stood.
#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "solvers/text/diagnostic.hpp"

#include "solvers/text/text.hpp"

namespace searchlight {

inline constexpr std::size_t max_input_bytes = std::size_t{64} << 20;
inline constexpr std::size_t max_input_lines = 4'000'000;

struct Line {
    std::string_view text;
    const char* start = nullptr; // of the untrimmed line; columns count from here
    int number = 0;

    // The same line, narrowed to a part of its text.
    [[nodiscard]] Line with(std::string_view part) const { return {part, start, number}; }
    // A diagnostic that points at text[offset].
    [[nodiscard]] Diagnostic at(std::size_t offset, std::string cause) const;
    [[nodiscard]] std::unexpected<Diagnostic> refuse(std::size_t offset, std::string cause) const {
        return std::unexpected(at(offset, std::move(cause)));
    }
};

struct Text {
    // Valid UTF-8 and never blank: a blank line is a gap in the numbers. They point into the bytes given
    // to read_text, or into `recoded`.
    std::vector<Line> lines;
    std::unique_ptr<const std::string> recoded;
    Warnings warnings;
};

// Accepts UTF-8 or what a byte order mark names, any line ending and non-breaking spaces. Refuses what is empty,
// binary, too big or the site's request to log in.
Result<Text> read_text(std::string_view bytes);

// Refuses what the site sends in place of an input to someone who is not logged in.
Result<void> check_not_log_in_page(const Line& first);

// Strips what source code and chat put around a row: a comment or margin prefix (// -- ; * > | and "# "),
// quotes, a written \n, and a trailing comma, plus sign or backslash.
Line unwrap(const Line& line);

// A Markdown fence: ``` or ~~~, perhaps with a language.
bool is_fence(const Line& line);

// Warns that a line is no part of the input; `what` is, say, "a map row".
void warn_skipped(const Line& line, std::string_view what, Warnings& warnings);

constexpr std::string_view trim(std::string_view text) {
    const auto blank = [](char c) { return c == ' ' || c == '\t'; };
    while (!text.empty() && blank(text.front())) text.remove_prefix(1);
    while (!text.empty() && blank(text.back())) text.remove_suffix(1);
    return text;
}

// A view's iterators are not pointers in every standard library.
constexpr const char* end_of(std::string_view text) { return text.data() + text.size(); }

constexpr std::string_view without_line_end(std::string_view text) {
    return text.substr(0, text.find_last_not_of("\r\n") + 1);
}

// An empty text has no parts, and a separator at the end has an empty one after it.
std::vector<std::string_view> split(std::string_view text, char separator);
std::string lower_case(std::string_view text);
// The text with each `old` in it changed; `old` must not be empty.
std::string replaced(std::string_view text, std::string_view old, std::string_view with);
// The whole UTF-8 character at the offset, quoted for a message.
std::string quoted_character(std::string_view text, std::size_t offset);

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_letter(char c) { return (c | 0x20) >= 'a' && (c | 0x20) <= 'z'; }
constexpr bool is_letter_or_digit(char c) { return is_letter(c) || is_digit(c); }

} // namespace searchlight
