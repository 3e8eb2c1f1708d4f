// Speaks with python/_searchlight/edited_runs.py, which runs a program with one edit after another.
#pragma once

#include <nlohmann/json.hpp>

#include "app/tester/trials.hpp"

namespace searchlight {

// Each function throws Json::exception if the program has written over the results.
class EditedRuns {
public:
    using Edit = Json; // as `listed_edits` gives it

    EditedRuns(Trials& trials, const Fault& fault) : trials_(trials), fault_(fault) {}

    struct Survey {
        std::vector<Edit> edits; // none if the program does not run in a fork as it does by itself
        double seconds = 0;      // of processor time, that the unchanged program takes on the failing input
    };
    [[nodiscard]] Survey survey() const;

    // A trial for each edit, on the model's input; fewer if time ran out. A run is stopped after so much processor
    // time. On the failing input only the failing part matters, so there it may be stopped at that part's answer.
    [[nodiscard]] std::vector<TrialPtr> run(std::span<const Edit> edits, const TrialPtr& model, double seconds) const;

private:
    // Null if it cannot be told from the output so far.
    [[nodiscard]] Json end_of_part_1() const;
    [[nodiscard]] std::vector<Json> results_of(Json request, const TrialPtr& model, double seconds,
                                               std::size_t runs) const;
    [[nodiscard]] TrialPtr trial_of(const Json& result, const Trial& model) const;

    Trials& trials_;
    const Fault& fault_;
};

} // namespace searchlight
