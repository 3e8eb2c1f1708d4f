#include "app/model/lesson/prediction.hpp"

namespace searchlight {

void Prediction::set_on(bool on) {
    on_ = on;
    stage_ = Stage::waiting;
    asked_at_.reset();
    job_.cancel();
    guesses_ = right_guesses_ = 0;
    if (on && playback_.solved()) playback_.go_to(0);
}

void Prediction::update(std::uint64_t search_revision) {
    if (!on_) return;
    const bool paused = !playback_.solved() && !playback_.playing() && playback_.arrived();
    const auto now = paused ? std::optional(Pause{search_revision, playback_.position()}) : std::nullopt;
    // The way to the answer's step may take several frames.
    const bool on_the_way = stage_ == Stage::answered && !playback_.solved() && !playback_.playing() &&
                            asked_at_ == Pause{search_revision, playback_.position()};
    if (on_the_way) return;
    if (std::exchange(asked_at_, now) != now || !now) {
        stage_ = Stage::waiting;
        now ? look_ahead() : job_.cancel();
    }
    const auto found = job_.take();
    if (!found) return;
    stage_ = *found ? Stage::asking : Stage::nothing_to_ask;
    if (!*found) return;
    next_ = **found;
    choice_ = playback_.first_run()->search()->info().kinds[next_.step.kind].choice;
    guess_ = nowhere;
}

void Prediction::look_ahead() {
    constexpr double patience = 10; // seconds
    const AlgorithmRun& run = *playback_.first_run();
    const auto has_place = [](const Step& step) { return step.place != nowhere; };
    const StepFinder base{run.search(), run.shared_index(), {kinds_that_choose(run.search()->info()), has_place}};
    job_.start(workers_, [base, from = playback_.position()](auto& out) {
        StepFinder finder = base;
        finder.limits = Limits{.cancel = out.stop()}.within(patience);
        const std::vector<DescribedStep> around = steps_around(finder, from, 1);
        out.send(!around.empty() && around.back().position > from ? std::optional(around.back()) : std::nullopt);
    });
}

void Prediction::answer(Place guess) {
    if (stage_ != Stage::asking) return;
    stage_ = Stage::answered;
    guess_ = guess;
    guesses_ += guess != nowhere ? 1 : 0;
    right_guesses_ += guess == taken() ? 1 : 0;
    playback_.go_to(next_.position);
    asked_at_->position = next_.position;
}

} // namespace searchlight
