#include "app/model/lesson/prediction.hpp"

namespace searchlight {

void Prediction::set_on(bool on) {
    stage_ = on ? Stage::waiting : Stage::off;
    asked_at_.reset();
    job_.cancel();
    guesses_ = right_guesses_ = 0;
    if (on && playback().solved()) playback().go_to(0);
}

void Prediction::update() {
    if (!on()) return;
    const Session& session = *model_.session();
    if (session.mode() != Mode::watch || session.has_stand_in()) return set_on(false);
    const bool paused = !playback().solved() && !playback().playing();
    const Pause here{session.search_revision(), playback().position()};
    // The way to the answer's step may take several frames.
    if (stage_ == Stage::answered && paused && asked_at_ == here) return;
    const auto now = paused && playback().arrived() ? std::optional(here) : std::nullopt;
    if (std::exchange(asked_at_, now) != now || !now) {
        stage_ = Stage::waiting;
        now ? look_ahead() : job_.cancel();
    }
    const auto found = job_.take();
    if (!found) return;
    stage_ = *found ? Stage::asking : Stage::nothing_to_ask;
    if (!*found) return;
    next_ = **found;
    choice_ = playback().first_run()->search()->info().kinds[next_.step.kind].choice;
    guess_ = nowhere;
}

void Prediction::look_ahead() {
    constexpr double patience = 10; // seconds
    const AlgorithmRun& run = *playback().first_run();
    const auto has_place = [](const Step& step) { return step.place != nowhere; };
    const auto finder_for = run.finder({kinds_that_choose(run.search()->info()), has_place}, patience);
    job_.start(model_.workers(), [finder_for, from = playback().position()](auto& out) {
        const std::vector<DescribedStep> around = steps_around(finder_for(out.stop()), from, 1);
        out.send(!around.empty() && around.back().position > from ? std::optional(around.back()) : std::nullopt);
    });
}

void Prediction::answer(Place guess) {
    if (stage_ != Stage::asking) return;
    stage_ = Stage::answered;
    guess_ = guess;
    guesses_ += guess != nowhere ? 1 : 0;
    right_guesses_ += guess == taken() ? 1 : 0;
    playback().go_to(next_.position);
    asked_at_->position = next_.position;
}

} // namespace searchlight
