// The lines in which a program names a part in its own words, such as "--- Part 1 ---" or "Part two: 285".
#pragma once

#include "solvers/events/log_text.hpp"

namespace searchlight::events {

struct PartLine {
    int part = 0;
    std::uint32_t events_before = 0; // lines that start with the mark, readable or not
    bool is_answer = false;          // so it comes after its part; otherwise it is a heading
};

// Keeps the few of them that can divide a log.
class PartLines {
public:
    // The text is the same as last time, or longer.
    void read_on(const LogText& text);

    std::optional<PartLine> first;
    std::optional<PartLine> before_change; // the last of the first one's part, before any of the other
    std::optional<PartLine> change;        // the first of the other part
    std::uint32_t events = 0;
    bool has_part_events = false; // `@part`, which leaves no doubt

private:
    void add(const PartLine& line);

    LogText::Offset offset_ = 0;
    bool follows_label_ = false;
};

} // namespace searchlight::events
