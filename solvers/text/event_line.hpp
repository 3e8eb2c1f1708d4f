// The syntax of an event that a program prints: @KIND [PLACE [OTHER]] [NAME=VALUE ...] [-- a note]
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "solvers/text/diagnostic.hpp"

namespace searchlight {

inline constexpr char event_mark = '@';

struct EventField {
    std::string_view name;
    std::string_view value;       // without its quotes
    std::optional<double> number; // infinity is one
};

// It points into the line, which may hold any bytes.
struct EventLine {
    std::string_view kind;
    std::string_view places; // for the puzzle to read
    std::vector<EventField> fields;
    std::string_view note;

    // The line starts with the mark. One EventLine can read many, which saves allocating.
    Result<void> parse(std::string_view line);
    // Null if there is none.
    [[nodiscard]] const EventField* field(std::string_view name) const {
        for (const EventField& any : fields) {
            if (any.name == name) return &any;
        }
        return nullptr;
    }
};

// It may be indented, as the lines of a recursion often are.
constexpr bool is_event_line(std::string_view line) {
    const std::size_t first = line.find_first_not_of(" \t");
    return first != std::string_view::npos && line[first] == event_mark;
}

constexpr bool opens_bracket(char c) { return c == '(' || c == '[' || c == '{'; }
constexpr bool closes_bracket(char c) { return c == ')' || c == ']' || c == '}'; }
// Of the quoted text that starts at this offset, with its quotes. It is 0 if none does, as at an apostrophe.
constexpr std::size_t quoted_length(std::string_view text, std::size_t at) {
    if (text[at] != '"' && text[at] != '\'') return 0;
    if (at > 0 && !std::string_view(" \t,=:([{").contains(text[at - 1])) return 0;
    // A quote within a word is part of the text, whether or not it is escaped.
    for (std::size_t end = at + 1; end < text.size(); ++end) {
        const bool ends_word = end + 1 == text.size() || std::string_view(" \t,:)]}").contains(text[end + 1]);
        if (text[end] == text[at] && ends_word) return end + 1 - at;
    }
    return 0;
}

// A piece of a user's line, safe and short enough for a message.
std::string brief(std::string_view piece);
std::string quoted_briefly(std::string_view piece);

} // namespace searchlight
