#pragma once

#include "solvers/events/checked_log.hpp"
#include "solvers/events/live_log.hpp"

namespace searchlight::events {

// Writes the events of the way to one arrival as a log of their own. The whole log has a state graph.
void write_branch(const CheckedLog& whole, Node node, LiveLog& branch);

} // namespace searchlight::events
