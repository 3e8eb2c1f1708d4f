#include "app/model/answers.hpp"

namespace searchlight {
namespace {

// A search that is too big shows a first bound after this long, rather than nothing for a minute.
constexpr double first_look_seconds = 0.3;

} // namespace

void Answers::ask(const Question& question, const SearchBudget& budget) {
    Part& part = parts_[question.task.part - 1];
    if (part.question == question) return;
    part.question = question;
    part.solution.reset();
    part.job.start(workers_, [question, budget](auto& out) {
        const Limits limits = budget.from_now(out.stop());
        const auto solve = [&](const Limits& within) {
            return question.puzzle->solve(question.input, {&question.task, 1}, within)[0];
        };
        const Solution first = solve(limits.within(first_look_seconds));
        out.send(first);
        if (first.stop != Stop::time || limits.expired()) return;
        const Solution second = solve(limits);
        if (second.stop == Stop::none || !first.beats(second)) out.send(second);
    });
}

void Answers::drop(int part) {
    parts_[part - 1].job.cancel();
    parts_[part - 1].question = {};
}

void Answers::update() {
    for (Part& part : parts_) {
        if (auto solution = part.job.take()) part.solution = std::move(solution);
    }
}

void Answers::stop() {
    for (Part& part : parts_) part.job.request_stop();
}

const Solution* Answers::of(int part) const {
    const auto& solution = parts_[part - 1].solution;
    return solution ? &*solution : nullptr;
}

} // namespace searchlight
