#pragma once

#include "app/model/jobs.hpp"
#include "solvers/text/diagnostic.hpp"

namespace searchlight {

// Writes a file. It reports its progress from 0 to 1, and leaves nothing behind if it is stopped.
using FileWriter = std::function<Result<void>(const std::stop_token& stop, const std::function<void(float)>& report)>;

// A save or an export that runs in the background.
class FileTask {
public:
    FileTask(Workers& workers, std::string file, FileWriter work, std::function<void()> on_success)
        : file_(std::move(file)), on_success_(std::move(on_success)) {
        job_.start(workers, [work = std::move(work)](auto& out) {
            try {
                out.send({1, work(out.stop(), [&](float progress) { out.send({progress}); })});
            } catch (const std::exception& error) {
                out.send({1, refuse(cause_of(error))});
            }
        });
    }

    // Gives the result, once the task has ended.
    std::optional<Result<void>> update() {
        if (auto sent = job_.take()) status_ = std::move(*sent);
        if (job_.running()) return std::nullopt;
        if (status_.result && on_success_) on_success_();
        return status_.result;
    }
    void cancel() {
        cancelled_ = true;
        job_.request_stop();
    }

    [[nodiscard]] const std::string& file() const { return file_; }
    [[nodiscard]] float progress() const { return status_.progress; }
    [[nodiscard]] bool cancelled() const { return cancelled_; }

private:
    struct Status {
        float progress = 0;
        Result<void> result = refuse("it ended without a result");
    };

    std::string file_;
    std::function<void()> on_success_;
    Job<Status> job_;
    Status status_;
    bool cancelled_ = false;
};

} // namespace searchlight
