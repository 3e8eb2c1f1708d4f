// The lines in which a program names a part in its own words, such as "--- Part 1 ---" or "Part two: 285".
#pragma once

#include "solvers/events/log_text.hpp"

namespace searchlight::events {

struct PartLine {
    int part = 0;
    std::uint32_t events_before = 0; // lines that start with the mark, readable or not
    bool is_answer = false;          // an answer comes after its part's events, and a heading before them
};

// Finds such lines in a growing log, and keeps the few that can divide it.
class PartLines {
public:
    // The text is the same as last time, or longer.
    void read_on(const LogText& text);

    std::optional<PartLine> first;
    std::optional<PartLine> before_change; // the last line that names the same part as `first`, before `change`
    std::optional<PartLine> change;        // the first line that names the other part
    std::uint32_t events = 0;
    bool has_part_events = false; // the log has `@part` events, which override all such lines

private:
    void add_labels(std::string_view line);

    LogText::Offset offset_ = 0;
    bool follows_label_ = false;
};

} // namespace searchlight::events
