#include "solvers/engine/totals.hpp"

#include "solvers/engine/run.hpp"

namespace searchlight {

Totals run_algorithm(const Question& question, const AlgorithmInfo& algorithm, const Limits& limits) {
    MakeSearch* const make = algorithm.make_unwatched != nullptr ? algorithm.make_unwatched : algorithm.make;
    const auto search = make(question.input, question.task, limits);
    if (!search) return {.solution = {.exact = false, .stop = Stop::time}};
    const SearchInfo& info = search->info();
    Totals totals;
    Run run(search);
    std::optional<std::int64_t> record;
    const Stop stop = run_to_end(run, limits, [&] {
        if (!info.is_record(run.step(), record)) return;
        record = run.step().value;
        totals.work_until_best = run.work().units;
    });
    totals.solution = search->outcome(run.state());
    totals.solution.stop = stop;
    totals.solution.exact = question.is_answered_exactly_by(algorithm) && stop == Stop::none;
    totals.steps = run.position();
    totals.work = run.work().units;
    totals.largest_frontier = search->largest_frontier(run.state());
    return totals;
}

} // namespace searchlight
