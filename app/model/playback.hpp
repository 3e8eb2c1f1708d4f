#pragma once

#include "app/model/algorithm_run.hpp"
#include "app/model/breakpoint.hpp"
#include "solvers/engine/pace.hpp"

namespace searchlight {

enum class PlayDirection { back = -1, forward = 1 };

// The one clock that drives the algorithm runs: playing, stepping, jumping to finds and stopping at breakpoints.
// A position is a step of the first run, and a compared run keeps level with it in work. If that has more work to do,
// its remaining steps follow the first run's last.
class Playback {
public:
    static constexpr double slowest = 1; // steps a second
    static constexpr double fastest = 1e9;
    static constexpr double fitted_seconds = 20;
    static constexpr double result_seconds = 10;

    explicit Playback(Workers& workers) : workers_(workers) {}

    // Starts over on the solved picture; a log is followed to its first false claim instead. A second run is compared
    // with the first.
    void set_runs(std::vector<std::unique_ptr<AlgorithmRun>> runs);
    // `now` is in seconds, on any clock. The coroutines are resumed until the deadline at most.
    void update(double now, Clock::time_point deadline);

    void play(PlayDirection direction);
    // Plays forwards and pauses at that position, starting once the picture that was asked for is on show.
    void play_on_to(std::int64_t last);
    void pause();
    void step(PlayDirection direction);
    void go_to(std::int64_t position);
    // To the step that does this unit of work.
    void go_to_work(std::int64_t units);
    // Holds the compared run at a step of its own, until the next move.
    void hold_compared(std::int64_t step) { held_ = step; }
    // For a log, its end.
    void show_solved();
    void jump_to_item(PlayDirection direction);
    void jump_to_find(PlayDirection direction);
    void jump_to_breakpoint(PlayDirection direction);
    void jump_to_first_false_claim();
    void jump_to_next_false_claim();
    void jump_to_discovery(const Selection& selection);
    // Without a speed, the search is fitted into about 20 seconds.
    void set_speed(std::optional<double> steps_a_second);
    void set_breakpoints(std::vector<Breakpoint> breakpoints);
    void toggle_breakpoint(const Breakpoint& breakpoint);
    // Plays the result's animation, on the solved picture.
    void animate_result();
    void set_result_progress(float fraction);
    // Gives up a jump and the indexing.
    void stop_work();

    [[nodiscard]] const std::vector<std::unique_ptr<AlgorithmRun>>& runs() const { return runs_; }
    // The run that the code panel, the jumps and the breakpoints follow; null when nothing is open.
    [[nodiscard]] const AlgorithmRun* first_run() const { return runs_.empty() ? nullptr : runs_[0].get(); }
    [[nodiscard]] std::int64_t total() const { return runs_.empty() ? 0 : runs_[0]->total() + remaining_steps(); }
    [[nodiscard]] std::int64_t position() const { return std::min(wanted_, total()); }
    // The most of either run: now, and in all.
    [[nodiscard]] std::int64_t work() const;
    [[nodiscard]] std::int64_t total_work() const;
    // None if there is no compared run.
    [[nodiscard]] std::optional<std::int64_t> compared_step() const;
    // The first run's phases, and as one more the compared run's remaining steps.
    [[nodiscard]] Outline outline() const;
    // How long a pace has been in the first run's phase at a position.
    [[nodiscard]] double seconds_in_phase(const Pace& pace, double position) const;
    // The same for the picture on show; none unless it plays forwards at the fitted speed.
    [[nodiscard]] std::optional<double> seconds_in_phase() const;
    [[nodiscard]] bool solved() const { return solved_; }
    [[nodiscard]] bool playing() const { return playing_; }
    [[nodiscard]] PlayDirection direction() const { return direction_; }
    [[nodiscard]] bool fitted() const { return !speed_; }
    [[nodiscard]] double speed() const;
    // Steps a second at which the picture changes: while it plays, or follows the end of a growing log.
    [[nodiscard]] double rate() const { return playing_ ? speed() : arrival_rate_; }
    [[nodiscard]] bool indexing() const;
    [[nodiscard]] bool jumping() const { return finder_job_.running() && !playing_; }
    [[nodiscard]] bool settled() const;
    // The position that was asked for is on show, which may have to wait for the indexer.
    [[nodiscard]] bool arrived() const { return info() != nullptr && settled() && (wanted_ <= total() || !indexing()); }
    // The picture changes without any input.
    [[nodiscard]] bool moving() const {
        return playing_ || play_on_to_ || animating_result_ || !settled() || ease() < 1 || arrival_rate_ > 0;
    }
    // From 0 to 1 as the picture moves from the previous step to this one.
    [[nodiscard]] float ease() const;
    [[nodiscard]] std::optional<float> result_progress() const { return result_progress_; }
    [[nodiscard]] bool animating_result() const { return animating_result_; }
    [[nodiscard]] const std::vector<Breakpoint>& breakpoints() const { return breakpoints_; }
    // Why it stopped, or did not move: "Stopped at a breakpoint."
    [[nodiscard]] const std::string& remark() const { return remark_; }

private:
    [[nodiscard]] const SearchInfo* info() const;
    // The step of the first after a position, if there is one.
    [[nodiscard]] std::optional<std::int64_t> false_claim_after(std::int64_t position) const;
    [[nodiscard]] std::int64_t remaining_steps() const;
    void update_compared(Clock::time_point deadline);
    void follow_log(Clock::time_point deadline);
    void move_to(std::int64_t position);
    void start_playing_on();
    void advance(double seconds);
    void jump(StepFilter filter, PlayDirection direction, std::int64_t from, std::string if_none);
    void start_finder(StepFilter filter, PlayDirection direction, std::int64_t from);
    void collect_finder();
    void forget_finder();
    void look_for_breakpoint();

    Workers& workers_;
    std::vector<std::unique_ptr<AlgorithmRun>> runs_;
    std::vector<Breakpoint> breakpoints_;
    std::int64_t wanted_ = never;
    double fractional_position_ = 0; // while playing
    bool solved_ = true;
    bool playing_ = false;
    std::optional<std::int64_t> play_on_to_;
    PlayDirection direction_ = PlayDirection::forward;
    std::optional<double> speed_;
    std::optional<float> result_progress_;
    bool animating_result_ = false;
    double now_ = 0;
    bool idle_ = true; // the time since the last update was not spent playing
    double eased_for_ = 1;
    std::string remark_;
    double arrival_rate_ = 0;
    double arrived_at_ = 0; // when the log last grew
    Pace pace_;
    std::int64_t paced_steps_ = 0; // the total that pace_ was made for

    std::optional<std::int64_t> held_;
    std::optional<std::int64_t> level_step_; // the compared run's step when the first has ended
    Job<std::int64_t> level_job_;

    // Runs a StepFinder: for the next breakpoint while playing, and otherwise for a jump.
    Job<std::optional<std::int64_t>> finder_job_;
    std::shared_ptr<std::atomic<std::int64_t>> searched_to_; // the finder has found nothing before this step
    std::optional<std::int64_t> next_break_;
    std::optional<std::int64_t> sought_work_;
    std::shared_ptr<const Search> looked_through_; // for the next breakpoint; a log that has grown is another
    bool awaits_false_claim_ = false;              // until the user moves
    std::string if_none_;
};

} // namespace searchlight
