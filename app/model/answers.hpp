#pragma once

#include <array>

#include "app/model/jobs.hpp"
#include "solvers/engine/puzzle.hpp"

namespace searchlight {

// The fast solver's answers to both parts. One is dropped the moment that its question changes.
class Answers {
public:
    explicit Answers(Workers& workers) : workers_(workers) {}

    void ask(const Question& question, const SearchBudget& budget);
    // Stops solving a part, for a caller that shows only the other.
    void drop(int part);
    void update();
    // Settles for the bounds found so far.
    void stop();

    // The solution is null until there is one. While its part is `working`, it may be a first bound.
    [[nodiscard]] const Solution* of(int part) const;
    [[nodiscard]] bool working(int part) const { return parts_[part - 1].job.running(); }
    [[nodiscard]] bool working() const { return working(1) || working(2); }

private:
    struct Part {
        Question question;
        std::optional<Solution> solution;
        Job<Solution> job;
    };

    Workers& workers_;
    std::array<Part, 2> parts_;
};

} // namespace searchlight
