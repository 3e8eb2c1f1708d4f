#pragma once

#include "app/model/playback.hpp"

namespace searchlight {

// While it is on, each pause asks which place the search takes next. A private run of the search knows the answer.
class Prediction {
public:
    enum class Stage {
        waiting, // for a pause, or for the private run
        asking,
        answered,
        nothing_to_ask,
    };

    Prediction(Workers& workers, Playback& playback) : workers_(workers), playback_(playback) {}

    void set_on(bool on);
    // A new revision means other steps.
    void update(std::uint64_t search_revision);
    // Goes to the step that answers the question. `nowhere` is no guess, and is not counted.
    void answer(Place guess);
    void ask_again() { asked_at_.reset(); }

    [[nodiscard]] bool on() const { return on_; }
    [[nodiscard]] Stage stage() const { return stage_; }
    // These three are for the stages `asking` and `answered`.
    [[nodiscard]] const Choice& choice() const { return choice_; }
    [[nodiscard]] Place taken() const { return next_.step.place; }
    [[nodiscard]] Place guess() const { return guess_; }
    [[nodiscard]] int guesses() const { return guesses_; }
    [[nodiscard]] int right_guesses() const { return right_guesses_; }

private:
    struct Pause {
        std::uint64_t search_revision = 0;
        std::int64_t position = 0;
        bool operator==(const Pause&) const = default;
    };

    void look_ahead();

    Workers& workers_;
    Playback& playback_;
    bool on_ = false;
    Stage stage_ = Stage::waiting;
    std::optional<Pause> asked_at_;
    Job<std::optional<DescribedStep>> job_;
    DescribedStep next_;
    Choice choice_;
    Place guess_ = nowhere;
    int guesses_ = 0;
    int right_guesses_ = 0;
};

} // namespace searchlight
