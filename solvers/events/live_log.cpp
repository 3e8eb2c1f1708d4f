#include "solvers/events/live_log.hpp"

#include <thread>

#include "solvers/engine/indexer.hpp"
#include "solvers/events/reader.hpp"

namespace searchlight::events {

bool LiveLog::append(std::string_view bytes) {
    const std::scoped_lock lock(mutex_);
    changed_.notify_all();
    return writer_.append(bytes);
}

void LiveLog::end(Ending ending) {
    const std::scoped_lock lock(mutex_);
    changed_.notify_all();
    writer_.end(std::move(ending));
}

LogText LiveLog::text() const {
    const std::scoped_lock lock(mutex_);
    return writer_.text();
}

bool LiveLog::has_events() const {
    const std::scoped_lock lock(mutex_);
    return writer_.has_events();
}

void LiveLog::await_more(LogText::Offset offset, const std::stop_token& cancel) const {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, cancel, [&] { return writer_.text().end() > offset || writer_.text().ending; });
}

void follow(const LiveLog& log, const Question& question, const ReadOptions& options, const SearchBudget& budget,
            const std::stop_token& cancel,
            const std::function<void(std::shared_ptr<const LogSearch>, IndexPtr)>& publish) {
    constexpr std::size_t bytes_at_once = 8 << 20;
    constexpr std::int64_t steps_at_once = 4096;
    constexpr auto shortest_interval = std::chrono::milliseconds(40);
    if (question.puzzle->claims == nullptr) return;
    const auto claims =
        question.puzzle->claims(question.input, question.task, {.cancel = cancel, .shared = budget.shared});
    if (!claims) return;
    Reader reader(question, claims, options);
    std::optional<Indexer> indexer;
    for (int restarts = 0; !cancel.stop_requested(); log.await_more(reader.offset(), cancel)) {
        const auto began = Clock::now();
        const LogText text = log.text();
        const auto search =
            std::make_shared<const LogSearch>(reader.read(text, budget.from_now(cancel), bytes_at_once));
        if (std::exchange(restarts, search->log().restarts) == search->log().restarts && indexer) {
            indexer->carry_on(search);
        } else {
            indexer.emplace(search, IndexBudget());
        }
        while (indexer->advance(steps_at_once)) {
            if (cancel.stop_requested()) return;
        }
        if (search->log().ended) return publish(search, indexer->finish(Stop::none));
        publish(search, indexer->snapshot());
        if (reader.offset() == text.end()) std::this_thread::sleep_until(began + shortest_interval);
    }
}

} // namespace searchlight::events
