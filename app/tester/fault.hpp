// What went wrong in a trial, which known mistakes explain that, and the words for it.
#pragma once

#include "app/tester/answer_reader.hpp"

namespace searchlight {

struct Fault {
    TrialPtr trial;
    FailureKind kind = FailureKind::wrong;
    int part = 1;
    Deviation direction = Deviation::none;
    Answer got;

    // A crash is like any other, since the part that it is put down to may be a guess.
    [[nodiscard]] bool is_like(const Fault& other) const {
        return kind == other.kind &&
               (kind != FailureKind::wrong || (part == other.part && direction == other.direction));
    }
};

// Lists each wrong answer of the trial, and then its crash or timeout.
std::vector<Fault> faults_of(const TrialPtr& trial, const AnswerReader& reader, const TestSetup& setup);

// The known mistakes that give the program's answer to the faulty part in every one of the trials.
std::vector<Mistake> name_mistakes(const Fault& fault, std::span<const TrialPtr> trials, const AnswerReader& reader,
                                   const Testing& testing, const Limits& limits);

// "is too low in part 2", "exits with status 1"
std::string describe(const Fault& fault);
// How a run that did not end well ended: "exits with status 1".
std::string describe_end(const ProgramRun& run);
// " Its output ends:" and those lines, indented.
std::string quoted_output(const ProgramRun& run);

} // namespace searchlight
