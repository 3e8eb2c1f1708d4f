#pragma once

#include "app/model/jobs.hpp"
#include "solvers/engine/totals.hpp"

namespace searchlight {

// The totals of each of a puzzle's algorithms on one question. They are run in turn, and only on request.
class AlgorithmTable {
public:
    struct Row {
        const AlgorithmInfo* algorithm = nullptr;
        std::optional<Totals> totals; // none until it has run
    };
    // Each algorithm has this limit, so that one that never ends does not keep the rest waiting.
    static constexpr double most_seconds = 20;

    explicit AlgorithmTable(Workers& workers) : workers_(workers) {}

    void fill(const Question& question, const SearchBudget& budget);
    void clear();
    void update();
    void stop() { job_.request_stop(); }

    // There is a row for each algorithm that can answer the question, and none before `fill`.
    [[nodiscard]] const std::vector<Row>& rows() const { return rows_; }
    [[nodiscard]] bool working() const { return job_.running(); }

private:
    Workers& workers_;
    std::vector<Row> rows_;
    Job<std::vector<Row>> job_;
};

} // namespace searchlight
