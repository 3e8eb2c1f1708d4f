#pragma once

#include <coroutine>
#include <memory>
#include <utility>

#include "solvers/engine/step.hpp"

namespace searchlight {

// `co_yield checkpoint;` opens each loop body, before any change. It marks a point at which a fresh coroutine
// on a copy of the State would carry on identically. It is not a step, and suspends only when asked to.
struct Checkpoint {};
inline constexpr Checkpoint checkpoint;

// The coroutine of a steppable algorithm. `co_yield sub_search(state);` delegates to another, whose steps and
// checkpoints go straight to the run, at no cost for the depth.
class Steps {
public:
    struct promise_type;
    using Handle = std::coroutine_handle<promise_type>;

    struct promise_type {
        // These three are used only in the outermost coroutine.
        Step step;
        bool wants_checkpoint = false;
        std::coroutine_handle<> running = Handle::from_promise(*this);

        promise_type* outermost = this;
        std::coroutine_handle<> caller = std::noop_coroutine();

        struct SwitchTo : std::suspend_always {
            std::coroutine_handle<> next;

            [[nodiscard]] std::coroutine_handle<> await_suspend(Handle from) const noexcept {
                return from.promise().outermost->running = next;
            }
        };
        struct MaybeSuspend {
            bool suspend;
            [[nodiscard]] bool await_ready() const noexcept { return !suspend; }
            void await_suspend(std::coroutine_handle<> /*unused*/) const noexcept {}
            void await_resume() const noexcept {}
        };

        Steps get_return_object() { return Steps(Handle::from_promise(*this)); }
        std::suspend_always initial_suspend() noexcept { return {}; }
        SwitchTo final_suspend() noexcept { return {{}, caller}; }
        [[gnu::always_inline]] std::suspend_always yield_value(const Step& yielded) noexcept {
            // Member by member: a wide copy of what was just written in narrow pieces stalls the processor.
            const auto& [kind, phase, place, other, node, parent, value, extra, best] = yielded;
            Step& to = outermost->step;
            to.kind = kind;
            to.phase = phase;
            to.place = place;
            to.other = other;
            to.node = node;
            to.parent = parent;
            to.value = value;
            to.extra = extra;
            to.best = best;
            return {};
        }
        SwitchTo yield_value(const Steps& sub_search) noexcept {
            sub_search.promise().outermost = outermost;
            sub_search.promise().caller = Handle::from_promise(*this);
            return {{}, sub_search.handle()};
        }
        MaybeSuspend yield_value(Checkpoint /*unused*/) noexcept {
            return {std::exchange(outermost->wants_checkpoint, false)};
        }
        void return_void() noexcept {}
        void unhandled_exception() { throw; }
    };

    // Runs to the next step or wanted checkpoint; false at the end.
    bool resume() {
        promise().running.resume();
        return !handle().done();
    }
    [[nodiscard]] promise_type& promise() const { return handle().promise(); }

private:
    struct Destroy {
        void operator()(void* frame) const { Handle::from_address(frame).destroy(); }
    };

    explicit Steps(Handle handle) : frame_(handle.address()) {}
    [[nodiscard]] Handle handle() const { return Handle::from_address(frame_.get()); }

    std::unique_ptr<void, Destroy> frame_;
};

} // namespace searchlight
