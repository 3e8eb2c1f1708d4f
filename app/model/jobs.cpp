#include "app/model/jobs.hpp"

#include "solvers/text/encoding.hpp"

namespace searchlight {

std::string cause_of(const std::exception& error) {
    return dynamic_cast<const std::bad_alloc*>(&error) != nullptr ? "the program ran out of memory"
                                                                  : printable(error.what());
}

void Workers::run(std::function<void()> work) {
    threads_.remove_if([](const Thread& thread) { return thread.done.load(); });
    ++running_;
    Thread& entry = threads_.emplace_back();
    entry.thread = std::jthread([this, &entry, work = std::move(work)]() mutable {
        try {
            work();
        } catch (const std::exception& error) {
            const std::scoped_lock lock(mutex_);
            failure_ = cause_of(error);
        }
        work = nullptr; // frees what it captured here, not in the thread that joins
        --running_;
        announce();
        entry.done = true;
    });
}

void Workers::discard(std::shared_ptr<const void> garbage) {
    if (garbage) run([garbage = std::move(garbage)] {});
}

void Workers::announce() {
    {
        const std::scoped_lock lock(mutex_);
        ++updates_;
    }
    changed_.notify_all();
    if (wake_) wake_();
}

void Workers::wait_for_update(std::uint64_t seen) {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] { return updates_ != seen || idle(); });
}

std::optional<std::string> Workers::take_failure() {
    const std::scoped_lock lock(mutex_);
    return std::exchange(failure_, std::nullopt);
}

} // namespace searchlight
