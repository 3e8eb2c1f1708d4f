// The contract of a steppable algorithm.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "solvers/engine/solution.hpp"
#include "solvers/engine/steps.hpp"

namespace searchlight {

// Everything that a search needs to go on. Views reach the puzzle's own type through `as`.
class State {
public:
    virtual ~State() = default;
    [[nodiscard]] virtual std::unique_ptr<State> clone() const = 0;
    // What a copy costs. Must take constant time.
    [[nodiscard]] virtual std::size_t bytes() const = 0;
    [[nodiscard]] virtual bool equals(const State& other) const = 0;

    template <class T>
    [[nodiscard]] const T& as() const;
};

// T is a plain copyable struct with `bytes()` and `==`.
template <class T>
class StateOf final : public State {
public:
    explicit StateOf(T initial) : value(std::move(initial)) {}
    [[nodiscard]] std::unique_ptr<State> clone() const override { return std::make_unique<StateOf>(value); }
    [[nodiscard]] std::size_t bytes() const override { return value.bytes(); }
    [[nodiscard]] bool equals(const State& other) const override { return value == other.as<T>(); }

    T value;
};

template <class T>
const T& State::as() const {
    return static_cast<const StateOf<T>&>(*this).value;
}

// A finished phase's result: copies of the State share it, and it compares by value.
template <class T>
struct Frozen : std::shared_ptr<const T> {
    Frozen() = default;
    explicit Frozen(T value) : std::shared_ptr<const T>(std::make_shared<const T>(std::move(value))) {}
    bool operator==(const Frozen& other) const {
        return this->get() == other.get() || (this->get() && other.get() && **this == *other);
    }
};

// What the state panel shows.
struct Inspection {
    static constexpr std::size_t most_entries = 40;

    struct Field {
        std::string name;
        std::string value;
        bool spoiler = false; // gives away the answer or a best route
    };
    std::vector<Field> fields;
    std::string container;            // "Queue" or "Stack"; empty if there is none now
    std::size_t size = 0;             // of the container
    std::vector<std::string> entries; // its first few, the next to leave first
};

// What the user has picked: a place, a pair of places (a cheat, from `place` to `other`) or a node.
struct Selection {
    Place place = nowhere;
    Place other = nowhere;
    Node node = no_node;

    bool operator==(const Selection&) const = default;
    [[nodiscard]] bool empty() const { return *this == Selection{}; }
};

// An algorithm bound to an input and a task. Immutable, and used by several threads at once.
class Search {
public:
    virtual ~Search() = default;
    [[nodiscard]] virtual const SearchInfo& info() const = 0;
    [[nodiscard]] virtual std::unique_ptr<State> start() const = 0;
    // Carries the search on from a state that stands at the start or at a checkpoint. The state is whole at
    // every step, the work between two steps is short, and the last step states the result.
    [[nodiscard]] virtual Steps resume(State& state) const = 0;
    // One plain sentence on the step just taken, with its real numbers.
    [[nodiscard]] virtual std::string sentence(const State& state, const Step& step) const = 0;
    [[nodiscard]] virtual Inspection inspect(const State& state) const = 0;
    // The answer so far, and its evidence. The caller sets `exact` and `stop`.
    [[nodiscard]] virtual Solution outcome(const State& state) const = 0;

    // Whether this step discovers the selected thing; the first that does is "the step that found it".
    [[nodiscard]] virtual bool discovers(const Step& step, const Selection& selection) const {
        return selection.node != no_node ? step.node == selection.node : step.place == selection.place;
    }
};

// Gives an algorithm its own state type T.
template <class T>
class SearchOf : public Search {
public:
    [[nodiscard]] std::unique_ptr<State> start() const final { return std::make_unique<StateOf<T>>(initial()); }
    [[nodiscard]] Steps resume(State& state) const final { return run(static_cast<StateOf<T>&>(state).value); }
    [[nodiscard]] std::string sentence(const State& state, const Step& step) const final {
        return describe(state.as<T>(), step);
    }
    [[nodiscard]] Inspection inspect(const State& state) const final { return show(state.as<T>()); }
    [[nodiscard]] Solution outcome(const State& state) const final { return result(state.as<T>()); }

protected:
    [[nodiscard]] virtual T initial() const = 0;
    [[nodiscard]] virtual Steps run(T& state) const = 0;
    [[nodiscard]] virtual std::string describe(const T& state, const Step& step) const = 0;
    [[nodiscard]] virtual Inspection show(const T& state) const = 0;
    [[nodiscard]] virtual Solution result(const T& state) const = 0;
};

} // namespace searchlight
