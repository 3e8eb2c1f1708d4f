#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace searchlight::events {

// A line of either format that `trace` writes, as an event with its sentence as the note. None if it is no step.
std::optional<std::string> event_of_trace_line(std::string_view line);

} // namespace searchlight::events
