#pragma once

#include "app/model/jobs.hpp"
#include "solvers/text/diagnostic.hpp"

namespace searchlight {

// Keeps a file up to date: one write at a time, and at most once a second. After a failure it waits longer.
class BackgroundWriter {
public:
    [[nodiscard]] bool ready(double now) const { return !job_.running() && now >= last_write_ + (failed_ ? 30 : 1); }
    // Whether the last write that has ended failed.
    [[nodiscard]] bool failed() const { return failed_; }

    // `write` must capture by value.
    void start(Workers& workers, double now, std::function<Result<void>()> write) {
        last_write_ = now;
        job_.start(workers, [write = std::move(write)](auto& out) { out.send(write()); });
    }
    // Gives the first of a run of failures, once.
    Result<void> collect() {
        const auto result = job_.take();
        return result && !std::exchange(failed_, !*result) ? *result : Result<void>();
    }
    // Waits for the write that is under way, and collects it. It blocks, so it is for quitting.
    Result<void> finish() {
        for (; job_.running(); std::this_thread::yield()) {
            if (auto result = collect(); !result) return result;
        }
        return {};
    }

private:
    Job<Result<void>> job_;
    double last_write_ = -1;
    bool failed_ = false;
};

} // namespace searchlight
