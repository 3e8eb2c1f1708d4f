// Records a Python program on the input on which it fails, and finds the lines to look at.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "solvers/recording/inquiry.hpp"

namespace searchlight {

struct Fault;
struct Program;
class Trials;

// A file of the recorder, which was embedded at build time.
std::string_view recorder_file(std::string_view name);

// Whether the command, or a script that it names, starts Python.
bool runs_python(const Program& program);

struct RecordedFailure {
    std::shared_ptr<const recording::Recording> recording; // null if there is none
    Observation observed;                                  // in the recorded run
    std::vector<recording::Suspect> suspects;
    std::string note; // a sentence, if there is no recording or it is not whole
};

// The recorded run is one more, so it changes no verdict. The evidence is that of a mistake or a pattern, if any.
RecordedFailure record_failure(Trials& trials, const Fault& fault, const Evidence* evidence);

} // namespace searchlight
