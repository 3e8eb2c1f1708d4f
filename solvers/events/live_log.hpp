// A log that one thread writes while others follow it.
#pragma once

#include <condition_variable>
#include <mutex>

#include "solvers/engine/index.hpp"
#include "solvers/engine/puzzle.hpp"
#include "solvers/events/log_search.hpp"

namespace searchlight::events {

class LiveLog {
public:
    // These two are LogWriter's, under a lock.
    bool append(std::string_view bytes);
    void end(Ending ending);

    [[nodiscard]] LogText text() const;
    [[nodiscard]] bool has_events() const;
    // Blocks until the text goes on past the offset or has ended, or until it is cancelled.
    void await_more(LogText::Offset offset, const std::stop_token& cancel) const;

private:
    mutable std::mutex mutex_;
    mutable std::condition_variable_any changed_;
    LogWriter writer_;
};

// Reads, checks and indexes a log as it grows, until it ends or is cancelled. Each search that is published carries on
// from the one before, unless its log's `restarts` has gone up.
void follow(const LiveLog& log, const Question& question, const ReadOptions& options, const SearchBudget& budget,
            const std::stop_token& cancel,
            const std::function<void(std::shared_ptr<const LogSearch>, IndexPtr)>& publish);

} // namespace searchlight::events
