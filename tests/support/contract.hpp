// The suite that every puzzle and algorithm must pass. A puzzle joins it from its own tests:
//
//     INSTANTIATE_TEST_SUITE_P(Vault, Contract, testing::ValuesIn(subjects(vault::puzzle(), reference)), subject_name);
#pragma once

#include <gtest/gtest.h>

#include <functional>

#include "solvers/engine/puzzle.hpp"
#include "solvers/kit/random.hpp"

namespace searchlight::test {

struct Problem {
    std::string text;
    int part = 1;
    Parameters overrides;
};

// What a puzzle's tests know independently of its solvers.
struct Reference {
    // Problems with known answers, on which every algorithm ends within a second or so.
    std::vector<std::pair<Problem, Answer>> published;
    // A random problem of a few thousand steps at most, as awkward as the rules allow.
    std::function<Problem(Random&)> small_problem;
    // The rules, followed to the letter.
    std::function<Answer(const Input&, const Task&)> brute_force;
};

struct Subject {
    const Puzzle* puzzle;
    AlgorithmInfo algorithm;
    Reference reference;
};

// One for each of the puzzle's algorithms.
std::vector<Subject> subjects(const Puzzle& puzzle, const Reference& reference);
std::string subject_name(const testing::TestParamInfo<Subject>& info);

class Contract : public testing::TestWithParam<Subject> {};

} // namespace searchlight::test
