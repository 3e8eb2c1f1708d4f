#include "app/model/algorithm_run.hpp"

#include "solvers/events/reader.hpp"

namespace searchlight {
namespace {

constexpr AlgorithmInfo users_program{"your program", nullptr, "The events that it printed"};
constexpr AlgorithmInfo recorded_program{"your program", nullptr, "The lines that it ran"};

} // namespace

AlgorithmRun::AlgorithmRun(Workers& workers, const Question& question, std::string_view algorithm,
                           const SearchBudget& budget)
    : workers_(workers),
      algorithm_(*question.puzzle->algorithm(algorithm)),
      is_exact_(question.is_answered_exactly_by(algorithm_)) {
    indexer_.start(workers, [question, name = algorithm_.name, budget](auto& out) {
        const auto& [puzzle, input, task] = question;
        const auto search = puzzle->search(input, task, name, {.cancel = out.abandoned(), .shared = budget.shared});
        if (!search) return;
        const auto send = [&](IndexPtr index) { out.send({search, std::move(index)}); };
        send(build_index(search, budget.from_now(out.stop()), {}, send));
    });
}

AlgorithmRun::AlgorithmRun(Workers& workers, const Question& question, std::shared_ptr<const events::LiveLog> log,
                           const events::ReadOptions& options, const SearchBudget& budget)
    : workers_(workers), algorithm_(users_program) {
    indexer_.start(workers, [log = std::move(log), question, options, budget](auto& out) {
        events::follow(*log, question, options, budget, out.abandoned(),
                       [&](auto search, IndexPtr index) { out.send({std::move(search), std::move(index)}); });
    });
}

AlgorithmRun::AlgorithmRun(Workers& workers, std::function<std::shared_ptr<const Search>()> make_recorded,
                           const SearchBudget& budget)
    : workers_(workers), algorithm_(recorded_program) {
    indexer_.start(workers, [make = std::move(make_recorded), budget](auto& out) {
        const auto search = make();
        out.send({search, build_index(search, budget.from_now(out.stop()))});
    });
}

bool AlgorithmRun::is_recording() const { return &algorithm_ == &recorded_program; }

void AlgorithmRun::adopt(IndexUpdate update) {
    const auto longer = std::dynamic_pointer_cast<const events::LogSearch>(update.search);
    if (log() != nullptr && log()->restarts != longer->log().restarts) {
        workers_.discard(std::move(timeline_));
        discrepancy_.reset();
        restarted_ = true;
    }
    log_search_ = longer;
    if (timeline_) {
        workers_.discard(timeline_->index());
        timeline_->extend(std::move(update.search), std::move(update.index));
        // A later event may have made the one on show false, or right.
        if (longer) discrepancy_ = longer->discrepancy(run()->position());
    } else {
        timeline_ = std::make_shared<Timeline>(std::move(update.search), std::move(update.index));
    }
}

void AlgorithmRun::update(std::variant<std::int64_t, Work> target, Clock::time_point deadline) {
    if (auto update = indexer_.take()) adopt(std::move(*update));
    if (!timeline_) return;
    std::visit([&](auto where) { timeline_->seek(where); }, target);
    if (timeline_->settled()) return;
    previous_ = run()->step();
    timeline_->work(deadline);
    if (log_search_) discrepancy_ = log_search_->discrepancy(run()->position());
}

std::optional<Halt> AlgorithmRun::halt() const {
    if (log() == nullptr) return std::nullopt;
    if (!log()->false_claims.empty()) return Halt{log()->false_claims[0].event + 1, "First false claim."};
    const auto fault = std::ranges::find_if(log()->contradictions, &events::Contradiction::is_fault);
    if (fault == log()->contradictions.end()) return std::nullopt;
    return Halt{fault->event + 1, "The search contradicts itself."};
}

std::function<StepFinder(std::stop_token)> AlgorithmRun::finder(StepFilter filter, double seconds) const {
    return [search = search(), index = shared_index(), filter = std::move(filter), seconds](std::stop_token stop) {
        return StepFinder{search, index, filter, Limits{.cancel = std::move(stop)}.within(seconds)};
    };
}

std::function<std::int64_t(std::stop_token)> AlgorithmRun::step_at(Work work) const {
    return [search = search(), index = shared_index(), work](const std::stop_token& stop) {
        Timeline timeline(search, index);
        timeline.seek(work);
        while (!timeline.settled() && !stop.stop_requested())
            timeline.work(Clock::now() + std::chrono::milliseconds(5));
        return timeline.run().position();
    };
}

} // namespace searchlight
