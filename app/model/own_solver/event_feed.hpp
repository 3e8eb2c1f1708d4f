#pragma once

#include "app/model/jobs.hpp"
#include "app/tester/event_source.hpp"

namespace searchlight {

// Fills a log in the background, from a file or from the user's program. Each start makes a new log.
class EventFeed {
public:
    using LogPtr = std::shared_ptr<const events::LiveLog>;

    LogPtr read(Workers& workers, const std::filesystem::path& file);
    // A run that was refused gives a log that says why.
    LogPtr run(Workers& workers, const Result<LoggedRun>& run);
    void update() { job_.take(); }
    // What has come is kept.
    void stop() { job_.request_stop(); }
    void forget();

    [[nodiscard]] bool running() const { return job_.running(); }
    // Empty unless the last log came from one.
    [[nodiscard]] const std::filesystem::path& file() const { return file_; }

private:
    std::filesystem::path file_;
    Job<std::monostate> job_;
};

} // namespace searchlight
