#pragma once

#include <expected>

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

    enum class Motion { paused, forward, back, result };

    explicit Playback(Workers& workers) : workers_(workers) {}

    // Starts over on the solved picture. A first run that has none opens at its halt, or else at its end. A second run
    // is compared with the first.
    void set_runs(std::vector<std::unique_ptr<AlgorithmRun>> runs);
    // `now` is in seconds, on any clock. The coroutines are resumed until the deadline at most.
    void update(double now, Clock::time_point deadline);

    void play(PlayDirection direction);
    // Plays forwards from the position that was last asked for, and pauses at `last`.
    void play_on_to(std::int64_t last);
    void pause(std::string remark = {});
    void step(PlayDirection direction);
    void go_to(std::int64_t position);
    // Goes to the step that does this unit of work.
    void go_to_work(std::int64_t units);
    // A run without a solved picture goes to its end.
    void show_solved();
    void jump_to_item(PlayDirection direction);
    void jump_to_find(PlayDirection direction);
    void jump_to_breakpoint(PlayDirection direction);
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
    // Null unless the first run is a log of events.
    [[nodiscard]] const events::CheckedLog* log() const { return first_run()->log(); }
    [[nodiscard]] std::int64_t total() const { return runs_.empty() ? 0 : runs_[0]->total() + remaining_steps(); }
    [[nodiscard]] std::int64_t position() const { return std::min(wanted_, total()); }
    // The work of whichever run has done more: by now, and in all.
    [[nodiscard]] std::int64_t work() const;
    [[nodiscard]] std::int64_t total_work() const;
    // The first run's phases. The compared run's remaining steps count as one more.
    [[nodiscard]] Outline outline() const;
    // How long the phase on show has been playing; none unless it plays forwards at the fitted speed.
    [[nodiscard]] std::optional<double> seconds_in_phase() const;
    [[nodiscard]] bool solved() const { return picture_ == Picture::solved; }
    [[nodiscard]] Motion motion() const { return motion_; }
    [[nodiscard]] bool playing() const { return motion_ == Motion::forward || motion_ == Motion::back; }
    [[nodiscard]] bool animating_result() const { return motion_ == Motion::result; }
    [[nodiscard]] bool fitted() const { return !speed_; }
    [[nodiscard]] double speed() const;
    // The steps a second at which the picture changes, while it plays or follows the end of a growing run.
    [[nodiscard]] double rate() const { return playing() ? speed() : growth_rate_; }
    [[nodiscard]] bool indexing() const;
    [[nodiscard]] bool jumping() const { return jump_job_.running(); }
    [[nodiscard]] bool settled() const;
    // Whether the position that was asked for is on show, which may have to wait for the indexer.
    [[nodiscard]] bool arrived() const { return info() != nullptr && settled() && (wanted_ <= total() || !indexing()); }
    // Whether the picture changes without any input.
    [[nodiscard]] bool moving() const {
        return motion_ != Motion::paused || !settled() || ease() < 1 || growth_rate_ > 0;
    }
    // From 0 to 1 as the picture moves from the previous step to this one.
    [[nodiscard]] float ease() const;
    [[nodiscard]] std::optional<float> result_progress() const { return result_progress_; }
    [[nodiscard]] const std::vector<Breakpoint>& breakpoints() const { return breakpoints_; }
    // Why it stopped, or did not move: "Stopped at a breakpoint."
    [[nodiscard]] const std::string& remark() const { return remark_; }

private:
    enum class Picture {
        solved,
        opening, // follows the first run's halt, until the user moves
        step,
    };

    // Looks ahead of the playing for the next breakpoint.
    struct Lookout {
        std::shared_ptr<const Search> search;               // a run that has grown has another, and needs a new look
        std::shared_ptr<std::atomic<std::int64_t>> cleared; // no breakpoint comes before this step
        Job<std::optional<std::int64_t>> job;
        std::optional<std::int64_t> found;
    };

    [[nodiscard]] const SearchInfo* info() const;
    [[nodiscard]] std::int64_t remaining_steps() const;
    void update_first(Clock::time_point deadline);
    void update_compared(Clock::time_point deadline);
    void move_to(std::int64_t position);
    void advance(double seconds);
    void look_out(PlayDirection direction);
    void jump(StepFilter filter, PlayDirection direction, std::int64_t from, std::string if_none);

    Workers& workers_;
    std::vector<std::unique_ptr<AlgorithmRun>> runs_;
    std::vector<Breakpoint> breakpoints_;
    Picture picture_ = Picture::solved;
    std::int64_t wanted_ = never;
    std::optional<float> result_progress_;
    std::string remark_;

    Motion motion_ = Motion::paused;
    double fractional_position_ = 0; // while playing
    std::int64_t last_to_play_ = never;
    std::optional<Lookout> lookout_;
    std::optional<double> speed_;
    Pace pace_;
    std::int64_t paced_steps_ = 0; // the total that pace_ was made for

    double now_ = 0;
    bool idle_ = true; // the time since the last update was not spent playing
    double eased_for_ = 1;
    double growth_rate_ = 0;
    double grown_at_ = 0;

    std::optional<std::int64_t> level_step_; // the compared run's step when the first has ended
    Job<std::int64_t> level_job_;
    Job<std::expected<std::int64_t, std::string>> jump_job_; // sends where to go, or a remark on why not
    std::optional<std::int64_t> sought_work_;
};

// How long a pace has been in the phase that holds the position.
double seconds_in_phase(const Index& index, const Pace& pace, double position);

} // namespace searchlight
