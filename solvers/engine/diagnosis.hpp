// "Why is my answer wrong?" and "check my work".
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "solvers/engine/parameters.hpp"
#include "solvers/engine/solution.hpp"
#include "solvers/text/sentence.hpp"

namespace searchlight {

// A small input on which a mistake shows, to copy into one's own tests.
struct Counterexample {
    std::string input;
    int part = 1;
    Parameters overrides;
    Answer right;
    Answer wrong;
};

// Something to point at on the user's own input.
struct Witness {
    Sentence caption;
    std::shared_ptr<const Evidence> evidence; // for the view to draw; may be null
};

struct Mistake {
    std::string id;
    std::string summary;  // the faulty rule, in one sentence
    std::string look_for; // what it looks like in code
    Witness witness;
    Counterexample counterexample;
};

enum class Deviation { none, high, low };

struct Diagnosis {
    bool correct = false;
    Deviation direction = Deviation::none;
    std::vector<Mistake> mistakes; // every known one that gives exactly the user's answer
    std::vector<Witness> hints;    // when there is none
    Stop stop = Stop::none;        // if stopped, some mistakes were not tried
};

// The verdict alone: right, high or low. A stopped solution can prove only that a number is worse than its own.
Diagnosis judge(const Answer& given, const Solution& right);

// The result of checking pasted work.
struct Review {
    bool correct = false;
    std::vector<Witness> findings;     // the verdict first; one with evidence of its own can be pointed at
    std::vector<std::string> readings; // the ways in which the text can be read, if there are several
    int reading = 0;                   // the one that was used
    bool ambiguous = false;            // the reading is a guess, so ask the user
    std::shared_ptr<const Evidence> evidence;
};

} // namespace searchlight
