// What a puzzle supplies so that the user's own program can be tested on it.
#pragma once

#include <array>
#include <span>

#include "solvers/engine/diagnosis.hpp"

namespace searchlight {

namespace recording {
class Inquiry;
}

class Patterns;
class Input;
using InputPtr = std::shared_ptr<const Input>;

// What the program answered for one part of one input.
struct Observation {
    InputPtr input;
    Task task;
    Answer given;
};

// Unless `wild`, inputs keep to all that the official ones share with the puzzle's example, since solvers rely on it.
struct Sampling {
    Task task;
    std::uint64_t seed = 1;
    bool wild = false;
    InputPtr own; // the user's input, which shows what kind their program reads; may be null
};

// How hard an input is to check by hand. The first number matters most.
struct InputSize {
    std::array<std::int64_t, 4> rank{};
    std::string text; // "17x17, 3 cheats"
    bool easy = false;

    bool operator<(const InputSize& other) const { return rank < other.rank; }
};

// What the right answer is made of, so that a person can check it.
struct Workings {
    std::vector<std::string> lines;
    Witness shown; // without evidence, the solved picture says it all
};

// The simplest known mistakes that give every one of the answers, with witnesses on the first, which is wrong.
using FittingMistakes = std::vector<Mistake>(std::span<const Observation> observations, const Limits& limits);
// `scale` runs from 0, the smallest that can show a bug, to 1. Null if none can be found.
using SampleInput = InputPtr(const Sampling& sampling, double scale);

// Follows what a wrong answer lacks, or has too much, through a recording of the program.
using Inquire = void(recording::Inquiry& inquiry, const Limits& limits);

struct Testing {
    SampleInput* sample;
    // Inputs that may fail as this one does, in any order. Those that are no smaller are ignored. A program's results
    // are remembered, so offering the same input again costs nothing.
    std::vector<InputPtr> (*smaller)(const InputPtr& input, const Sampling& sampling);
    InputSize (*size)(const InputPtr& input, const Task& task);
    Workings (*workings)(const Observation& failure, const Limits& limits);
    FittingMistakes* fitting_mistakes;

    // For a puzzle whose answer may be a word: a regular expression for it, and whether another word is as good.
    std::string_view word_pattern;
    bool (*is_as_good)(const Observation& observation, const Answer& right) = nullptr;
    // For a puzzle whose solvers may tell the example from a real input by its size.
    InputPtr (*as_large_as)(const Input& model, const Sampling& sampling) = nullptr;
    // The only part to judge unless the user names one, or 0 for both.
    int (*usual_part)(const Task& task) = [](const Task&) { return 0; };
    const Patterns& (*patterns)() = nullptr;
    Inquire* inquire = nullptr;
};

} // namespace searchlight
