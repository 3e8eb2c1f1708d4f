// Records a Python program on the input on which it fails, and finds the lines to look at.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "solvers/recording/inquiry.hpp"

namespace searchlight {

struct Fault;
class Trials;

struct RecordedFailure {
    std::shared_ptr<const recording::Recording> recording; // null if there is none
    Observation observed;                                  // in the recorded run
    std::vector<recording::Suspect> suspects;
    std::string note; // a sentence, if there is no recording or it is not whole
};

// The recorded run is one more, so it changes no verdict. The evidence is that of a mistake or a pattern, if any.
RecordedFailure record_failure(Trials& trials, const Fault& fault, const Evidence* evidence);

} // namespace searchlight
