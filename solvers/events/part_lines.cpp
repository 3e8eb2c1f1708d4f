#include "solvers/events/part_lines.hpp"

#include <algorithm>

#include "solvers/events/own_words.hpp"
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
    if (!lower.contains("part")) return;
    for (const auto& [label, part] : part_labels(lower)) {
        const std::string_view before(lower.data(), label.data());
        const std::string_view after = std::string_view(lower).substr(before.size() + label.size());
        // A compiler or a traceback may name a function or a file after a part.
        const bool is_code = before.ends_with('`') || before.ends_with('/') || after.starts_with('(');
        if (!label.starts_with("part") || is_code || change) continue;
        const PartLine found{part, events, holds_value(after)};
        if (!first) first = found;
        (part == first->part ? before_change : change) = found;
        follows_label_ = true;
    }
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
            add_labels(line);
        }
    }
}

} // namespace searchlight::events
