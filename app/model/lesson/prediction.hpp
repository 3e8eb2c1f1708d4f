#pragma once

#include "app/model/model.hpp"

namespace searchlight {

// While it is on, each pause asks which place the search takes next. A private run of the search knows the answer.
class Prediction {
public:
    enum class Stage {
        off,
        waiting, // for a pause, or for the private run
        asking,
        answered,
        nothing_to_ask,
    };

    explicit Prediction(Model& model) : model_(model) {}

    void set_on(bool on);
    void update();
    // Goes to the step that answers the question. `nowhere` is no guess, and is not counted.
    void answer(Place guess);
    void ask_again() { asked_at_.reset(); }

    [[nodiscard]] bool on() const { return stage_ != Stage::off; }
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
    [[nodiscard]] Playback& playback() const { return model_.session()->playback; }

    Model& model_;
    Stage stage_ = Stage::off;
    std::optional<Pause> asked_at_;
    Job<std::optional<DescribedStep>> job_;
    DescribedStep next_;
    Choice choice_;
    Place guess_ = nowhere;
    int guesses_ = 0;
    int right_guesses_ = 0;
};

} // namespace searchlight
