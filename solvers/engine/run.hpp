#pragma once

#include <cstdint>
#include <memory>

#include "solvers/engine/search.hpp"

namespace searchlight {

// A State at a checkpoint, after `position` steps.
struct Keyframe {
    std::int64_t position = 0;
    std::shared_ptr<const State> state;
};

// One coroutine working on one State.
class Run {
public:
    explicit Run(const std::shared_ptr<const Search>& search) : Run(search, search->start(), 0) {}
    // Has no current step until it takes one.
    Run(const std::shared_ptr<const Search>& search, const Keyframe& from)
        : Run(search, from.state->clone(), from.position) {}

    // Takes one step; false at the end.
    bool advance() {
        if (!steps_.resume()) return false;
        ++position_;
        return true;
    }

    // The same, but if a checkpoint comes before the step, hands `keep` a keyframe of it.
    template <class Keep>
    bool advance(Keep&& keep) {
        steps_.promise().wants_checkpoint = true;
        if (!steps_.resume()) return false;
        if (steps_.promise().wants_checkpoint) {
            steps_.promise().wants_checkpoint = false;
            ++position_;
            return true;
        }
        keep(Keyframe{position_, state_->clone()});
        return advance();
    }

    [[nodiscard]] std::int64_t position() const { return position_; }
    [[nodiscard]] const Step& step() const { return steps_.promise().step; }
    [[nodiscard]] const State& state() const { return *state_; }
    [[nodiscard]] const Search& search() const { return *search_; }
    [[nodiscard]] const KindInfo& kind() const { return search_->info().kinds[step().kind]; }
    [[nodiscard]] Marks marks() const { return search_->marks(*state_, position_ == 0 ? nullptr : &step()); }
    [[nodiscard]] Sentence sentence() const {
        return position_ == 0 ? "The search has not taken a step yet." : search_->sentence(*state_, step());
    }

private:
    Run(std::shared_ptr<const Search> search, std::unique_ptr<State> state, std::int64_t position)
        : search_(std::move(search)), state_(std::move(state)), steps_(search_->resume(*state_)), position_(position) {}

    std::shared_ptr<const Search> search_;
    std::unique_ptr<State> state_;
    Steps steps_;
    std::int64_t position_;
};

// Runs to the end or to a limit, and says which.
inline Stop run_to_end(Run& run, const Limits& limits) {
    constexpr std::int64_t steps_between_checks = 256;
    while (run.advance()) {
        if (run.position() % steps_between_checks != 0) continue;
        if (limits.expired()) return Stop::time;
        // A container that grows holds its old and new storage at once.
        if (run.state().bytes() > limits.memory / 3) return Stop::memory;
    }
    return Stop::none;
}

} // namespace searchlight
