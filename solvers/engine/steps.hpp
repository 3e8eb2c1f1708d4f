#pragma once

#include <coroutine>
#include <memory>

#include "solvers/engine/step.hpp"

namespace searchlight {

// `co_yield checkpoint;` opens each loop body, before any change. It marks a point at which a fresh coroutine
// on a copy of the State would carry on identically. It is not a step, and suspends only when asked to.
struct Checkpoint {};
inline constexpr Checkpoint checkpoint;

// The coroutine of a steppable algorithm. Keep it flat: a step passed up through nested generators is slow.
class Steps {
public:
    struct promise_type {
        Step step;
        bool wants_checkpoint = false;

        struct MaybeSuspend {
            bool suspend;
            [[nodiscard]] bool await_ready() const noexcept { return !suspend; }
            void await_suspend(std::coroutine_handle<> /*unused*/) const noexcept {}
            void await_resume() const noexcept {}
        };

        Steps get_return_object() { return Steps(Handle::from_promise(*this)); }
        std::suspend_always initial_suspend() noexcept { return {}; }
        std::suspend_always final_suspend() noexcept { return {}; }
        std::suspend_always yield_value(const Step& yielded) noexcept {
            // Member by member: a wide copy of what was just written in narrow pieces stalls the processor.
            const auto& [kind, phase, place, other, node, parent, value, extra, best] = yielded;
            step.kind = kind;
            step.phase = phase;
            step.place = place;
            step.other = other;
            step.node = node;
            step.parent = parent;
            step.value = value;
            step.extra = extra;
            step.best = best;
            return {};
        }
        MaybeSuspend yield_value(Checkpoint /*unused*/) noexcept {
            const bool wanted = wants_checkpoint;
            wants_checkpoint = false;
            return {wanted};
        }
        void return_void() noexcept {}
        void unhandled_exception() { throw; }
    };

    // Runs to the next step or wanted checkpoint; false at the end.
    bool resume() {
        if (!handle().done()) handle().resume();
        return !handle().done();
    }
    [[nodiscard]] promise_type& promise() const { return handle().promise(); }

private:
    using Handle = std::coroutine_handle<promise_type>;
    struct Destroy {
        void operator()(void* frame) const { Handle::from_address(frame).destroy(); }
    };

    explicit Steps(Handle handle) : frame_(handle.address()) {}
    [[nodiscard]] Handle handle() const { return Handle::from_address(frame_.get()); }

    std::unique_ptr<void, Destroy> frame_;
};

} // namespace searchlight
