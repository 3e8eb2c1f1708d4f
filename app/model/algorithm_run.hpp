#pragma once

#include "app/model/jobs.hpp"
#include "solvers/engine/puzzle.hpp"
#include "solvers/engine/step_finder.hpp"
#include "solvers/engine/timeline.hpp"
#include "solvers/events/live_log.hpp"
#include "solvers/events/log_search.hpp"

namespace searchlight {

// A step at which playing pauses, and what to tell the user there.
struct Halt {
    std::int64_t position = 0;
    std::string_view remark;
};

// One algorithm on one task: a worker makes the search and indexes it, and the frame loop steps it.
class AlgorithmRun {
public:
    AlgorithmRun(Workers& workers, const Question& question, std::string_view algorithm, const SearchBudget& budget);
    // The user's events take the algorithm's place, and are followed as they come.
    AlgorithmRun(Workers& workers, const Question& question, std::shared_ptr<const events::LiveLog> log,
                 const events::ReadOptions& options, const SearchBudget& budget);
    // So does a recording of the user's program. The function is called on a worker.
    AlgorithmRun(Workers& workers, std::function<std::shared_ptr<const Search>()> make_recorded,
                 const SearchBudget& budget);
    AlgorithmRun(const AlgorithmRun&) = delete;
    AlgorithmRun& operator=(const AlgorithmRun&) = delete;
    ~AlgorithmRun() { workers_.discard(std::move(timeline_)); }

    // Takes the indexer's news and moves towards a position, or as far as so much work takes it.
    void update(std::variant<std::int64_t, Work> target, Clock::time_point deadline);
    void stop_indexing() { indexer_.request_stop(); }

    [[nodiscard]] const AlgorithmInfo& algorithm() const { return algorithm_; }
    [[nodiscard]] bool is_exact() const { return is_exact_; }
    // Both are null until the worker has made the search.
    [[nodiscard]] const Run* run() const { return timeline_ ? &timeline_->run() : nullptr; }
    [[nodiscard]] const Index* index() const { return timeline_ ? timeline_->index().get() : nullptr; }
    [[nodiscard]] IndexPtr shared_index() const { return timeline_ ? timeline_->index() : nullptr; }
    [[nodiscard]] std::shared_ptr<const Search> search() const { return timeline_ ? timeline_->search() : nullptr; }

    [[nodiscard]] bool is_log() const { return algorithm_.make == nullptr; }
    [[nodiscard]] bool is_recording() const; // if so, it counts as a log, but has no `log()`
    [[nodiscard]] bool has_solved_picture() const { return !is_log(); }
    // The log as far as it has been read. It is null for an algorithm, and until the worker has begun.
    [[nodiscard]] const events::CheckedLog* log() const { return log_search_ ? &log_search_->log() : nullptr; }
    // What is wrong at the step on show; null if nothing is.
    [[nodiscard]] const Discrepancy* discrepancy() const { return discrepancy_ ? &*discrepancy_ : nullptr; }
    // A log halts at its first false claim, or where it proves itself wrong.
    [[nodiscard]] std::optional<Halt> halt() const;
    // True once after its steps have changed, as when a log's cells turn out to be written otherwise.
    bool take_restart() { return std::exchange(restarted_, false); }

    [[nodiscard]] std::int64_t total() const { return timeline_ ? index()->total : 0; }
    [[nodiscard]] std::int64_t work() const { return timeline_ ? run()->work().units : 0; }
    [[nodiscard]] std::int64_t total_work() const { return timeline_ ? index()->work : 0; }
    [[nodiscard]] bool indexing() const { return indexer_.running(); }
    [[nodiscard]] bool settled() const { return !timeline_ || timeline_->settled(); }
    // Whether it stands at the last step of a search that ran to its end.
    [[nodiscard]] bool finished() const { return timeline_ && index()->complete() && run()->position() == total(); }
    // The step that was shown before this one.
    [[nodiscard]] const Step& previous() const { return previous_; }

    // These two give a function for a worker to call with its stop token. The search must have been made.
    [[nodiscard]] std::function<StepFinder(std::stop_token)> finder(StepFilter filter, double seconds) const;
    // The function finds the last step that has done no more than so much work.
    [[nodiscard]] std::function<std::int64_t(std::stop_token)> step_at(Work work) const;

private:
    struct IndexUpdate {
        std::shared_ptr<const Search> search;
        IndexPtr index;
    };

    void adopt(IndexUpdate update);

    Workers& workers_;
    const AlgorithmInfo& algorithm_;
    bool is_exact_ = true;
    Job<IndexUpdate> indexer_;
    std::shared_ptr<Timeline> timeline_;
    Step previous_;
    std::shared_ptr<const events::LogSearch> log_search_;
    std::optional<Discrepancy> discrepancy_;
    bool restarted_ = false;
};

} // namespace searchlight
