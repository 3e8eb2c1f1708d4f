// Tries small edits of a Python program, in memory, to find one with which it gives the right answers.
#pragma once

#include "app/tester/trials.hpp"

namespace searchlight {

// The lines of such edits, the best first. Edits of the lines that the inquiry suspects are tried sooner than others.
std::vector<recording::Suspect> find_mends(Trials& trials, const Fault& fault, const recording::Inquiry& inquiry);

} // namespace searchlight
