#include "solvers/events/part_lines.hpp"

#include <algorithm>

#include "solvers/text/event_line.hpp"
#include "solvers/text/text.hpp"

namespace searchlight::events {
namespace {

// Takes all up to the end of the next label off a line in lower case, and gives its part; 0 if there is none.
int take_label(std::string_view& line) {
    constexpr std::string_view word = "part";
    constexpr std::array<std::string_view, 8> names{"1", "2", "one", "two", "i", "ii", "a", "b"};
    for (std::size_t at = line.find(word); at != std::string_view::npos; at = line.find(word, at + 1)) {
        const std::size_t begin = std::min(line.find_first_not_of(" _-#", at + word.size()), line.size());
        const std::string_view name(line.begin() + begin,
                                    std::find_if_not(line.begin() + begin, line.end(), is_letter_or_digit));
        const std::string_view rest = line.substr(begin + name.size());
        const auto* known = std::ranges::find(names, name);
        // A compiler or a traceback may name a function or a file after a part.
        const bool is_code = (at > 0 && (is_letter(line[at - 1]) || std::string_view("`/").contains(line[at - 1]))) ||
                             rest.starts_with('(');
        if (known == names.end() || is_code || (begin == at + word.size() && !is_digit(name[0]))) continue;
        line = rest;
        return static_cast<int>((known - names.begin()) % 2) + 1;
    }
    return 0;
}

bool is_lone_value(std::string_view text) {
    text = trim(text);
    return !text.empty() && std::ranges::all_of(text, is_letter_or_digit);
}

bool holds_value(std::string_view text) {
    return std::ranges::any_of(text, is_digit) || is_lone_value(text.substr(text.find_last_of(":=") + 1));
}

} // namespace

void PartLines::add(const PartLine& line) {
    if (!first) first = line;
    if (!change) (line.part == first->part ? before_change : change) = line;
}

void PartLines::read_on(const LogText& text) {
    while (offset_ < text.end()) {
        const std::string_view line = text.line_at(offset_);
        offset_ = LogText::after(offset_, line);
        const bool follows_label = std::exchange(follows_label_, false);
        if (is_event_line(line)) {
            has_part_events = has_part_events || trim(line).starts_with("@part ") || trim(line).starts_with("@part:");
            ++events;
        } else if (!change) {
            if (follows_label && is_lone_value(line)) before_change->is_answer = true;
            const std::string lower = lower_case(line);
            std::string_view rest = lower;
            for (int part = take_label(rest); part != 0; part = take_label(rest)) {
                add({part, events, holds_value(rest)});
                follows_label_ = true;
            }
        }
    }
}

} // namespace searchlight::events
