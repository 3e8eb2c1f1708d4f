// Background work. The UI thread starts jobs and collects results, and never waits for one.
#pragma once

#include <atomic>
#include <condition_variable>
#include <exception>
#include <functional>
#include <list>
#include <memory>
#include <mutex>
#include <optional>
#include <stop_token>
#include <string>
#include <thread>
#include <utility>

namespace searchlight {

// What went wrong, for a person to read.
std::string cause_of(const std::exception& error);

// Owns the threads, and joins them when it goes: it must outlive every Job.
class Workers {
public:
    // `wake` is called on a worker when there is something new to draw.
    explicit Workers(std::function<void()> wake = {}) : wake_(std::move(wake)) {}

    void run(std::function<void()> work);
    // Frees something large away from the UI thread.
    void discard(std::shared_ptr<const void> garbage);

    void announce();
    // The count goes up with every result and every job that ends.
    [[nodiscard]] std::uint64_t updates() const { return updates_; }
    [[nodiscard]] bool idle() const { return running_ == 0; }
    // Blocks until the count differs from `seen` or no work is left, for callers without a frame loop.
    void wait_for_update(std::uint64_t seen);
    // What a job threw, such as a failed allocation.
    std::optional<std::string> take_failure();

private:
    struct Thread {
        std::atomic<bool> done = false;
        std::jthread thread;
    };

    std::function<void()> wake_;
    std::mutex mutex_;
    std::condition_variable changed_;
    std::optional<std::string> failure_;
    std::atomic<std::uint64_t> updates_ = 0;
    std::atomic<int> running_ = 0;
    std::list<Thread> threads_; // last, so that they are joined first
};

// One piece of work at a time. Starting another cancels the last and drops its results, so none is ever stale.
template <class T>
class Job {
public:
    // A worker sends its results through this.
    class Outbox {
    public:
        explicit Outbox(Workers& workers) : workers_(workers) {}
        [[nodiscard]] std::stop_token stop() const { return stop_.get_token(); }
        // This token stops once nobody will take the results.
        [[nodiscard]] std::stop_token abandoned() const { return abandoned_.get_token(); }
        // Replaces a result that has not been taken yet.
        void send(T value) {
            {
                const std::scoped_lock lock(mutex_);
                value_.emplace(std::move(value));
            }
            workers_.announce();
        }

    private:
        friend Job;
        Workers& workers_;
        std::stop_source stop_;
        std::mutex mutex_;
        std::optional<T> value_;
        std::atomic<bool> done_ = false;
        std::stop_source abandoned_;
    };

    Job() = default;
    Job(const Job&) = delete;
    Job& operator=(const Job&) = delete;
    ~Job() { cancel(); }

    // `work` must capture by value: it may outlive whatever started it.
    void start(Workers& workers, std::function<void(Outbox&)> work) {
        cancel();
        outbox_ = std::make_shared<Outbox>(workers);
        workers.run([outbox = outbox_, work = std::move(work)] {
            const std::shared_ptr<void> mark_done(nullptr, [&](void*) { outbox->done_ = true; }); // also on a throw
            work(*outbox);
        });
    }

    std::optional<T> take() {
        if (!outbox_) return std::nullopt;
        std::optional<T> value;
        const bool done = outbox_->done_;
        {
            const std::scoped_lock lock(outbox_->mutex_);
            value.swap(outbox_->value_);
        }
        if (done) outbox_.reset();
        return value;
    }

    // A job counts as running until its last result has been taken.
    [[nodiscard]] bool running() const { return outbox_ != nullptr; }
    // Asks the work to end, but keeps what it sends.
    void request_stop() {
        if (outbox_) outbox_->stop_.request_stop();
    }
    void cancel() {
        if (outbox_) outbox_->abandoned_.request_stop();
        request_stop();
        outbox_.reset();
    }

private:
    std::shared_ptr<Outbox> outbox_;
};

// A value computed in the background from a key, and again when the key changes.
template <class Key, class T>
class AsyncValue {
public:
    using Ptr = std::shared_ptr<const T>;

    // The value for this key, or null while it is being computed. `compute` takes a std::stop_token and returns a T, or
    // a Ptr that is null if it was stopped. It must capture by value.
    template <class Compute>
    const T* get(Workers& workers, const Key& key, Compute compute) {
        if (!key_ || !(*key_ == key)) {
            key_ = key;
            current_.reset();
            job_.start(workers, [compute = std::move(compute)](auto& out) { out.send(share(compute(out.stop()))); });
        } else if (auto value = job_.take(); value && *value) {
            current_ = *value;
            if (Ptr old = std::exchange(latest_, current_)) workers.discard(std::move(old)); // it may be huge
        }
        return current_.get();
    }
    // For a key that may change at every frame. If `patient`, the work in hand is finished before the next begins,
    // since otherwise none ever would be.
    template <class Compute>
    void follow(Workers& workers, const Key& key, bool patient, const Compute& compute) {
        if (patient && key_ && get(workers, *key_, compute) == nullptr) return;
        get(workers, key, compute);
    }
    [[nodiscard]] const Ptr& current() const { return current_; }
    // The newest value, even if it belongs to an earlier key. Never use it for an answer.
    [[nodiscard]] const Ptr& latest() const { return latest_; }

private:
    static Ptr share(Ptr value) { return value; }
    static Ptr share(T value) { return std::make_shared<const T>(std::move(value)); }

    std::optional<Key> key_;
    Ptr current_;
    Ptr latest_;
    Job<Ptr> job_;
};

} // namespace searchlight
