#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "solvers/engine/trace_origin.hpp"

namespace searchlight::events {

// Turns a line of a trace, in either format, into an event whose note is the step's sentence. None if it is no step.
std::optional<std::string> event_of_trace_line(std::string_view line);
// None unless the text is a JSON object that says what a trace was made of.
std::optional<TraceOrigin> origin_in(std::string_view text);

} // namespace searchlight::events
