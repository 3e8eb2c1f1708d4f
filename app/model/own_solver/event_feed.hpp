#pragma once

#include "app/model/own_solver/program_test.hpp"

namespace searchlight {

// Whether the user's events are the session's first run.
inline bool shows_log(const Session& session) { return session.playback.first_run()->is_log(); }

// Fills a log of events in the background, from a file or from the user's program, and has the session step through it.
class EventFeed : public Feature {
public:
    using LogPtr = std::shared_ptr<const events::LiveLog>;

    // The test knows how the user's program is run.
    EventFeed(Model& model, const ProgramTest& test);

    // Runs the program on the open input. Only the user starts it.
    void step_program();
    void open_log(const std::filesystem::path& path);
    // The events that have come are kept.
    void stop_work() override { job_.request_stop(); }

    // Shows a log that something else fills.
    void set_log(LogPtr log);
    // Switches between the log and the algorithm.
    void set_shown(bool shown);
    void set_read_options(const events::ReadOptions& options);
    // The log must be on show.
    void jump_to_first_false_claim();
    void jump_to_next_false_claim();

    [[nodiscard]] bool working() const override { return job_.running(); }
    // The log is empty until one is started.
    [[nodiscard]] const LogPtr& log() const { return log_; }
    // The path is empty unless the log came from a file.
    [[nodiscard]] const std::filesystem::path& file() const { return file_; }
    [[nodiscard]] const events::ReadOptions& read_options() const { return read_options_; }

private:
    void opened(const Document& document) override;
    void update() override;

    void start(std::function<Result<void>(events::LiveLog&, const Limits&)> fill);
    void show();
    Result<void> follow_trace();

    const ProgramTest& test_;
    LogPtr log_;
    std::filesystem::path file_;
    events::ReadOptions read_options_;
    InputPtr traced_input_; // the input with which the log, if it is a trace, was last compared
    Job<std::monostate> job_;
};

} // namespace searchlight
