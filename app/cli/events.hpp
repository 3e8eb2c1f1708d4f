// What the commands that take a log of events share.
#pragma once

#include "app/cli/request.hpp"
#include "solvers/events/checked_log.hpp"

namespace searchlight::cli {

Option order_option();
// With --events and --colour too.
std::vector<Option> event_options();
events::ReadOptions read_options_of(const Call& call);

// Prints its warnings, and how it ended if it is not whole. Gives the status for that ending. A log with no event at
// all ends the command.
Exit report_log(const Call& call, const events::CheckedLog& log, std::string_view name);

} // namespace searchlight::cli
