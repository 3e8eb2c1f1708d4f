#pragma once

#include "app/model/own_solver/program_test.hpp"
#include "solvers/events/states/any_search.hpp"

namespace searchlight {

// Whether the user's events are the session's first run.
inline bool shows_log(const Session& session) { return session.playback.first_run()->is_log(); }

// Whether the input is no puzzle's, so that there is nothing to show but the user's events.
inline bool lacks_puzzle(const Session& session) { return &session.puzzle() == &events::any_search(); }

// Whether the events on show follow rules of their own, so that the puzzle's parts and answers are beside the point.
inline bool shows_own_rules(const Session& session) {
    const events::CheckedLog* log = session.playback.log();
    return lacks_puzzle(session) || (session.mode() == Mode::watch && log != nullptr && log->names_states());
}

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
    // Shows the way to the selected state by itself, or goes back to the whole log.
    void toggle_branch();

    [[nodiscard]] bool working() const override { return job_.running(); }
    [[nodiscard]] bool shows_branch() const { return branch_.has_value(); }
    [[nodiscard]] bool can_show_branch() const;
    // The log is empty until one is started.
    [[nodiscard]] const LogPtr& log() const { return log_; }
    // The path is empty unless the log came from a file.
    [[nodiscard]] const std::filesystem::path& file() const { return file_; }
    [[nodiscard]] const events::ReadOptions& read_options() const { return read_options_; }

private:
    struct Branch {
        LogPtr log;
        events::StateReading reading; // that of the whole log
        Moment left_at;
    };

    void opened(const Document& document) override;
    void update() override;

    void start(std::function<Result<void>(events::LiveLog&, const Limits&)> fill);
    void show();
    Result<void> follow_trace();

    const ProgramTest& test_;
    LogPtr log_;
    std::optional<Branch> branch_;
    std::filesystem::path file_;
    events::ReadOptions read_options_;
    InputPtr traced_input_; // the input with which the log, if it is a trace, was last compared
    Job<std::monostate> job_;
};

} // namespace searchlight
