// Finds, in a recording, the lines at which a program gets the cave wrong before it searches it.
#pragma once

#include "solvers/recording/inquiry.hpp"
#include "solvers/valves/diagnosis/program_search.hpp"

namespace searchlight::valves {

void accuse_wrong_rate(recording::Inquiry& inquiry, const ProgramSearch& search);
// Names the line that stores the distance, or the loop that should.
void accuse_distance(recording::Inquiry& inquiry, const ProgramSearch& search, Place from, Place to);

} // namespace searchlight::valves
