// What the commands that take a log of events share.
#pragma once

#include "app/cli/request.hpp"
#include "solvers/events/checked_log.hpp"

namespace searchlight::cli {

inline constexpr std::ptrdiff_t most_warnings_shown = 20;

Option order_option();
Option fields_option();
// With --events and --colour too.
std::vector<Option> event_options();
events::ReadOptions read_options_of(const Call& call);

// A trace brings its own part and parameters, so an option that differs from them is bad usage.
void require_task_of_trace(const Request& request, const Task& traced);

// Prints its warnings, and how it ended if it is not whole. Gives the status for that ending. A log with no event at
// all ends the command.
Exit report_log(const Call& call, const events::CheckedLog& log, std::string_view name);

} // namespace searchlight::cli
