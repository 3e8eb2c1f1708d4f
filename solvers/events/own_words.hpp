// Reads the lines that a program prints in its own words. The reader of events and the tester share this.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace searchlight::events {

// Words that name a part, such as "Part One", "p2" or "gold".
struct PartLabel {
    std::string_view text; // points into the line
    int part = 1;
};

// The label that starts at this offset of a line in lower case.
std::optional<PartLabel> label_at(std::string_view lower, std::size_t at);
std::vector<PartLabel> part_labels(std::string_view line);

// The text without a terminal's escape sequences.
std::string without_colours(std::string_view text);

} // namespace searchlight::events
