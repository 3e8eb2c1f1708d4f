#pragma once

#include "app/model/jobs.hpp"
#include "solvers/text/diagnostic.hpp"

namespace searchlight {

// Keeps a file up to date: one write at a time, at most once a second, and none after a failure.
class BackgroundWriter {
public:
    [[nodiscard]] bool ready(double now) const { return !failed_ && !job_.running() && now >= next_write_; }
    [[nodiscard]] bool failed() const { return failed_; }

    // `write` must capture by value.
    void start(Workers& workers, double now, std::function<Result<void>()> write) {
        next_write_ = now + 1;
        job_.start(workers, [write = std::move(write)](auto& out) { out.send(write()); });
    }
    // Gives the failure of a write, the first time that it is asked.
    Result<void> collect() {
        Result<void> result = job_.take().value_or(Result<void>());
        if (!result) failed_ = true;
        return result;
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
    double next_write_ = 0;
    bool failed_ = false;
};

} // namespace searchlight
