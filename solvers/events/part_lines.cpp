#include <algorithm>

#include "solvers/events/own_words.hpp"
#include "solvers/events/reading.hpp"
#include "solvers/text/event_line.hpp"
#include "solvers/text/text.hpp"

namespace searchlight::events {
namespace {

bool is_lone_value(std::string_view text) {
    text = trim(text);
    return !text.empty() && std::ranges::all_of(text, is_letter_or_digit);
}

bool holds_value(std::string_view text) {
    return std::ranges::any_of(text, is_digit) || is_lone_value(text.substr(text.find_last_of(":=") + 1));
}

} // namespace

// Only the word "part" can divide a log, since a line about a cheat may well speak of p1 and p2.
void PartLines::add_labels(std::string_view line) {
    const std::string lower = lower_case(line);
    for (std::size_t at = 0; !change && (at = lower.find("part", at)) != std::string::npos; ++at) {
        const auto label = label_at(lower, at);
        if (!label) continue;
        const std::string_view before(lower.data(), at);
        const std::string_view after = std::string_view(lower).substr(at + label->text.size());
        // A compiler or a traceback may name a function or a file after a part.
        if (before.ends_with('`') || before.ends_with('/') || after.starts_with('(')) continue;
        const PartLine found{label->part, events, holds_value(after)};
        if (!first) first = found;
        (found.part == first->part ? before_change : change) = found;
        follows_label_ = true;
    }
}

void PartLines::read_on(const LogText& text) {
    while (offset_ < text.end()) {
        const std::string_view line = text.take_line(offset_);
        const bool follows_label = std::exchange(follows_label_, false);
        if (is_event_line(line)) {
            const std::string_view event = trim(line);
            has_part_events = has_part_events || event.starts_with("@part ") || event.starts_with("@part:");
            ++events;
        } else if (!change) {
            if (follows_label && is_lone_value(line)) before_change->is_answer = true;
            add_labels(line);
        }
    }
}

} // namespace searchlight::events
