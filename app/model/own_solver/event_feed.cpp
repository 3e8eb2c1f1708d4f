#include "app/model/own_solver/event_feed.hpp"

namespace searchlight {
namespace {

// Whoever follows the log waits for its end, so it gets one even if the work throws.
template <class Fill>
EventFeed::LogPtr fill_in_background(Job<std::monostate>& job, Workers& workers, Fill fill) {
    const auto log = std::make_shared<events::LiveLog>();
    job.start(workers, [log, fill = std::move(fill)](auto& out) {
        try {
            std::ignore = fill(*log, Limits{.cancel = out.stop()});
        } catch (const std::exception& error) {
            log->end({events::Ending::Kind::unreadable, cause_of(error)});
        }
    });
    return log;
}

} // namespace

EventFeed::LogPtr EventFeed::read(Workers& workers, const std::filesystem::path& file) {
    file_ = file;
    return fill_in_background(
        job_, workers, [file](events::LiveLog& log, const Limits& limits) { return read_log(file, log, limits); });
}

EventFeed::LogPtr EventFeed::run(Workers& workers, const Result<LoggedRun>& run) {
    file_.clear();
    return fill_in_background(job_, workers, [run](events::LiveLog& log, const Limits& limits) {
        if (!run) log.end({events::Ending::Kind::unreadable, run.error().cause});
        return run && run_into_log(*run, log, limits);
    });
}

void EventFeed::forget() {
    job_.cancel();
    file_.clear();
}

} // namespace searchlight
