#pragma once

#include <cstdint>
#include <memory>

#include "solvers/engine/search.hpp"

namespace searchlight {

// How far a run has come, in terms that mean the same for all of a puzzle's algorithms. It rises with every step.
struct Work {
    std::int64_t units = 0;
    std::int64_t steps = 0; // since the last unit

    auto operator<=>(const Work&) const = default;
};

// A State at a checkpoint, after `position` steps.
struct Keyframe {
    std::int64_t position = 0;
    std::shared_ptr<const State> state;
    Work work;
};

// One coroutine working on one State.
class Run {
public:
    explicit Run(const std::shared_ptr<const Search>& search) : Run(search, search->start(), 0, {}) {}
    // Has no current step until it takes one.
    Run(const std::shared_ptr<const Search>& search, const Keyframe& from)
        : Run(search, from.state->clone(), from.position, from.work) {}

    // Takes one step; false at the end.
    bool advance() {
        if (!steps_.resume()) return false;
        count_step();
        return true;
    }

    // The same, but if a checkpoint comes before the step, hands `keep` a keyframe of it.
    template <class Keep>
    bool advance(Keep&& keep) {
        steps_.promise().wants_checkpoint = true;
        if (!steps_.resume()) return false;
        if (steps_.promise().wants_checkpoint) {
            steps_.promise().wants_checkpoint = false;
            count_step();
            return true;
        }
        keep(Keyframe{position_, state_->clone(), work()});
        return advance();
    }

    // Goes on with a longer version of the search. Both must stand at a checkpoint after every step.
    void carry_on(std::shared_ptr<const Search> longer) {
        const Step last = step();
        steps_ = longer->resume(*state_);
        steps_.promise().step = last;
        work_kinds_ = kinds_with(longer->info(), &KindInfo::work);
        search_ = std::move(longer);
    }

    [[nodiscard]] std::int64_t position() const { return position_; }
    [[nodiscard]] Work work() const { return {work_, position_ - last_work_}; }
    [[nodiscard]] bool shares_too_much(const Limits& limits) const {
        return search_->shared_bytes() > limits.memory / 2;
    }
    // A container that grows holds its old and new storage at once. `beside` is what the caller keeps of the run.
    [[nodiscard]] bool holds_too_much(const Limits& limits, std::size_t beside = 0) const {
        return state_->bytes() + beside > limits.memory / 3 || shares_too_much(limits);
    }
    [[nodiscard]] const Step& step() const { return steps_.promise().step; }
    [[nodiscard]] const State& state() const { return *state_; }
    [[nodiscard]] const Search& search() const { return *search_; }
    [[nodiscard]] const KindInfo& kind() const { return search_->info().kinds[step().kind]; }
    [[nodiscard]] Marks marks() const { return search_->marks(*state_, position_ == 0 ? nullptr : &step()); }
    [[nodiscard]] Sentence sentence() const {
        return position_ == 0 ? "The search has not taken a step yet." : search_->sentence(*state_, step());
    }

private:
    Run(std::shared_ptr<const Search> search, std::unique_ptr<State> state, std::int64_t position, Work work)
        : search_(std::move(search)),
          state_(std::move(state)),
          steps_(search_->resume(*state_)),
          position_(position),
          work_kinds_(kinds_with(search_->info(), &KindInfo::work)),
          work_(work.units),
          last_work_(position - work.steps) {}

    void count_step() {
        ++position_;
        if ((work_kinds_ & only(step().kind)) == 0) return;
        ++work_;
        last_work_ = position_;
    }

    std::shared_ptr<const Search> search_;
    std::unique_ptr<State> state_;
    Steps steps_;
    std::int64_t position_;
    Kinds work_kinds_;
    std::int64_t work_;
    std::int64_t last_work_; // the position of the last step that was work
};

// Runs to the end or to a limit, and says which. `after_step` is called after each step.
template <class AfterStep>
Stop run_to_end(Run& run, const Limits& limits, AfterStep after_step) {
    constexpr std::int64_t steps_between_checks = 256;
    while (run.advance()) {
        after_step();
        if (run.position() % steps_between_checks != 0) continue;
        if (limits.expired()) return Stop::time;
        if (run.holds_too_much(limits)) return Stop::memory;
    }
    return Stop::none;
}

inline Stop run_to_end(Run& run, const Limits& limits) {
    return run_to_end(run, limits, [] {});
}

} // namespace searchlight
