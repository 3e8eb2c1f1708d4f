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

// A piece of a user's line, safe and short enough for a message.
std::string brief(std::string_view piece);
std::string quoted_briefly(std::string_view piece);

} // namespace searchlight
