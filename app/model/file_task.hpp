#pragma once

#include "app/model/jobs.hpp"
#include "solvers/text/diagnostic.hpp"

namespace searchlight {

struct WriterReport {
    std::function<void(float)> progress;        // from 0 to 1
    std::function<void(std::string)> cut_short; // says what a limit has kept out of a file that is written all the same
};

// Writes a file, and leaves nothing behind if it is stopped.
using FileWriter = std::function<Result<void>(const std::stop_token& stop, const WriterReport& report)>;

// A save or an export that runs in the background.
class FileTask {
public:
    FileTask(Workers& workers, std::string file, FileWriter work, std::function<void()> on_success)
        : file_(std::move(file)), on_success_(std::move(on_success)) {
        job_.start(workers, [work = std::move(work)](auto& out) {
            try {
                Status end{1};
                end.result = work(out.stop(), {.progress = [&](float progress) { out.send({progress}); },
                                               .cut_short = [&](std::string why) { end.shortfall = std::move(why); }});
                out.send(std::move(end));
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
    [[nodiscard]] const std::string& shortfall() const { return status_.shortfall; } // empty if the file is whole
    [[nodiscard]] bool cancelled() const { return cancelled_; }

private:
    struct Status {
        float progress = 0;
        Result<void> result = refuse("it ended without a result");
        std::string shortfall;
    };

    std::string file_;
    std::function<void()> on_success_;
    Job<Status> job_;
    Status status_;
    bool cancelled_ = false;
};

} // namespace searchlight
