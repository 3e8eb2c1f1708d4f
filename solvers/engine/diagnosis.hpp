// "Why is my answer wrong?"
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "solvers/engine/marks.hpp"
#include "solvers/engine/parameters.hpp"
#include "solvers/engine/solution.hpp"
#include "solvers/text/diagnostic.hpp"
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
    std::shared_ptr<const Evidence> evidence; // for the puzzle's own view to draw; may be null
    Marks marks;                              // for the common views to draw

    [[nodiscard]] bool has_picture() const { return evidence || !marks.paths.empty() || !marks.places.empty(); }
};

// A match is weak where chance would often give one.
enum class Strength { strong, weak };

struct Mistake {
    std::string id;       // for two mistakes at once, both ids joined by +
    std::string summary;  // the faulty rule, in one sentence
    std::string look_for; // what it looks like in code
    Witness witness;
    Counterexample counterexample; // its input is empty if none was found
    Strength strength = Strength::strong;
    std::optional<std::int64_t> value; // the wrong length, cap or the like
};

enum class Deviation { none, high, low };

struct Diagnosis {
    bool correct = false;
    Deviation direction = Deviation::none;
    std::vector<Mistake> mistakes; // every known one that gives exactly the user's answer
    std::vector<Witness> hints;    // each depends on the answer given
    Stop stop = Stop::none;        // if stopped, some mistakes were not tried

    [[nodiscard]] bool has_strong_match() const;
};

// The verdict alone: right, high or low. A stopped solution can prove only that a number is worse than its own.
Diagnosis judge(const Answer& given, const Solution& right);

// How many mistakes give a wrong answer, and how much that means.
std::string matches_in_words(const Diagnosis& diagnosis);

// The ids of the single mistakes that explain more than one of the guesses.
std::vector<std::string> common_mistakes(std::span<const Answer> guesses, std::span<const Diagnosis> diagnoses);

} // namespace searchlight
