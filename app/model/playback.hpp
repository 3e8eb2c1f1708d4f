#pragma once

#include "app/model/algorithm_run.hpp"
#include "app/model/breakpoint.hpp"
#include "solvers/engine/pace.hpp"

namespace searchlight {

enum class Heading { back = -1, on = 1 };

// The one clock that drives the lanes: playing, stepping, jumping to finds and stopping at breakpoints.
class Playback {
public:
    static constexpr double slowest = 1; // steps a second
    static constexpr double fastest = 1e9;
    static constexpr double fitted_seconds = 20;
    static constexpr double tour_seconds = 10;

    explicit Playback(Workers& workers) : workers_(workers) {}

    // Starts over on the solved picture. A second lane is compared with the first.
    void set_lanes(std::vector<std::unique_ptr<Lane>> lanes);
    // `now` is in seconds, on any clock. The coroutines are resumed until the deadline at most.
    void update(double now, Clock::time_point deadline);

    void play(Heading heading);
    void pause();
    void step(Heading heading);
    void go_to(std::int64_t position);
    void show_solved();
    void jump_to_item(Heading heading);
    void jump_to_find(Heading heading);
    void jump_to_breakpoint(Heading heading);
    void jump_to_discovery(const Selection& selection);
    // Without a speed, the search is fitted into about 20 seconds.
    void set_speed(std::optional<double> steps_a_second);
    void set_breakpoints(std::vector<Breakpoint> breakpoints);
    void toggle_breakpoint(const Breakpoint& breakpoint);
    // The result's animation, on the solved picture: the race, the walk or the agents' tour.
    void play_tour();
    void set_tour(float fraction);
    // Gives up a jump and the indexing.
    void stop_work();

    [[nodiscard]] const std::vector<std::unique_ptr<Lane>>& lanes() const { return lanes_; }
    // The lane that the code panel, the jumps and the breakpoints follow; null when nothing is open.
    [[nodiscard]] const Lane* lane() const { return lanes_.empty() ? nullptr : lanes_[0].get(); }
    [[nodiscard]] const Lane* longest_lane() const;
    [[nodiscard]] std::int64_t total() const { return lanes_.empty() ? 0 : longest_lane()->total(); }
    [[nodiscard]] std::int64_t position() const { return std::min(wanted_, total()); }
    [[nodiscard]] Pace pace() const;
    [[nodiscard]] bool solved() const { return solved_; }
    [[nodiscard]] bool playing() const { return playing_; }
    [[nodiscard]] Heading heading() const { return heading_; }
    [[nodiscard]] bool fitted() const { return !speed_; }
    [[nodiscard]] double speed() const;
    [[nodiscard]] bool indexing() const;
    [[nodiscard]] bool jumping() const { return hunt_.running() && !playing_; }
    [[nodiscard]] bool settled() const;
    // The picture changes without any input.
    [[nodiscard]] bool moving() const { return playing_ || touring_ || !settled() || ease() < 1; }
    // From 0 to 1 as the picture glides from the previous step to this one.
    [[nodiscard]] float ease() const;
    [[nodiscard]] std::optional<float> tour() const { return tour_; }
    [[nodiscard]] bool touring() const { return touring_; }
    [[nodiscard]] const std::vector<Breakpoint>& breakpoints() const { return breakpoints_; }
    // Why it stopped, or did not move: "Stopped at a breakpoint."
    [[nodiscard]] const std::string& remark() const { return remark_; }

private:
    [[nodiscard]] const Script* script() const;
    void move_to(std::int64_t position);
    void advance(double seconds);
    void jump(Quarry quarry, Heading heading, std::int64_t from, std::string if_none);
    void start_hunt(Quarry quarry, Heading heading, std::int64_t from);
    void collect_hunt();
    void look_for_breakpoint();

    Workers& workers_;
    std::vector<std::unique_ptr<Lane>> lanes_;
    std::vector<Breakpoint> breakpoints_;
    std::int64_t wanted_ = never;
    double cursor_ = 0; // the position with its fraction, while playing
    bool solved_ = true;
    bool playing_ = false;
    Heading heading_ = Heading::on;
    std::optional<double> speed_;
    std::optional<float> tour_;
    bool touring_ = false;
    double now_ = 0;
    bool resting_ = true; // the time since the last update was not spent playing
    double eased_for_ = 1;
    std::string remark_;

    // While playing, the hunt looks ahead for a breakpoint; otherwise it is a jump.
    Job<std::optional<std::int64_t>> hunt_;
    std::shared_ptr<std::atomic<std::int64_t>> cleared_;
    std::optional<std::int64_t> next_break_;
    bool looked_ahead_ = false;
    std::string if_none_;
};

} // namespace searchlight
