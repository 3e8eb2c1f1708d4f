#include "app/model/algorithm_table.hpp"

namespace searchlight {

void AlgorithmTable::fill(const Question& question, const SearchBudget& budget) {
    rows_.clear();
    for (const AlgorithmInfo& algorithm : question.puzzle->info.algorithms) {
        if (question.puzzle->validate(question.task, algorithm.name)) rows_.push_back({&algorithm});
    }
    job_.start(workers_, [question, budget, empty = rows_](auto& out) {
        std::vector<Row> rows = empty;
        for (Row& row : rows) {
            row.totals = run_algorithm(question, *row.algorithm, budget.from_now(out.stop()).within(most_seconds));
            out.send(rows);
        }
    });
}

void AlgorithmTable::clear() {
    job_.cancel();
    rows_.clear();
}

void AlgorithmTable::update() {
    if (auto rows = job_.take()) rows_ = std::move(*rows);
}

} // namespace searchlight
