// The contract of a steppable algorithm.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "solvers/engine/marks.hpp"
#include "solvers/engine/solution.hpp"
#include "solvers/engine/source.hpp"
#include "solvers/engine/steps.hpp"
#include "solvers/engine/tree.hpp"

namespace searchlight {

// Everything that a search needs to go on.
class State {
public:
    virtual ~State() = default;
    [[nodiscard]] virtual std::unique_ptr<State> clone() const = 0;
    // What a copy costs. Must take constant time.
    [[nodiscard]] virtual std::size_t bytes() const = 0;
    [[nodiscard]] virtual bool equals(const State& other) const = 0;

    // Null unless it is a StateOf<T>.
    template <class T>
    [[nodiscard]] const T* as() const;
};

// T is a plain copyable struct with `bytes()` and `==`.
template <class T>
class StateOf final : public State {
public:
    explicit StateOf(T initial) : value(std::move(initial)) {}
    [[nodiscard]] std::unique_ptr<State> clone() const override { return std::make_unique<StateOf>(value); }
    [[nodiscard]] std::size_t bytes() const override { return value.bytes(); }
    [[nodiscard]] bool equals(const State& other) const override {
        return other.as<T>() != nullptr && value == *other.as<T>();
    }

    T value;
};

template <class T>
const T* State::as() const {
    const auto* own = dynamic_cast<const StateOf<T>*>(this);
    return own != nullptr ? &own->value : nullptr;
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

// The part of a puzzle's State that only one of its algorithms has. It is copied and compared by value.
class OwnState {
public:
    OwnState() = default;
    template <class T>
    explicit OwnState(T value) : state_(std::make_unique<StateOf<T>>(std::move(value))) {}
    OwnState(const OwnState& other) : state_(other.state_ ? other.state_->clone() : nullptr) {}
    OwnState& operator=(OwnState other) {
        state_.swap(other.state_);
        return *this;
    }

    // T is the type that it was made from.
    template <class T>
    [[nodiscard]] T& get() {
        return static_cast<StateOf<T>&>(*state_).value;
    }
    template <class T>
    [[nodiscard]] const T& get() const {
        return static_cast<const StateOf<T>&>(*state_).value;
    }
    [[nodiscard]] std::size_t bytes() const { return state_ ? state_->bytes() : 0; }
    bool operator==(const OwnState& other) const {
        return state_ && other.state_ ? state_->equals(*other.state_) : state_ == other.state_;
    }

private:
    std::unique_ptr<State> state_;
};

// What the state panel shows.
struct Inspection {
    static constexpr std::size_t most_entries = 40;

    struct Field {
        std::string name;
        Sentence value;
    };
    std::vector<Field> fields;
    std::string container;         // "Queue" or "Stack"; empty if there is none now
    std::size_t size = 0;          // of the container
    std::vector<Sentence> entries; // its first few, the next to leave first

    void add(std::string name, Sentence value) { fields.push_back({std::move(name), std::move(value)}); }
    template <class Entry>
    void list(std::string name, std::size_t count, const Entry& entry) {
        container = std::move(name);
        size = count;
        entries.clear();
        for (std::size_t i = 0; i < std::min(count, most_entries); ++i) entries.emplace_back(entry(i));
    }
};

// What the user has picked: a place, a pair of places (from `place` to `other`) or a node.
struct Selection {
    Place place = nowhere;
    Place other = nowhere;
    Node node = no_node;

    bool operator==(const Selection&) const = default;
    [[nodiscard]] bool empty() const { return *this == Selection{}; }
};

struct NamedNumber {
    std::string_view name;
    double value = 0;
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
    [[nodiscard]] virtual Sentence sentence(const State& state, const Step& step) const = 0;
    [[nodiscard]] virtual Inspection inspect(const State& state) const = 0;
    // They last as long as the state stays as it is. Before the first step, `step` is null.
    [[nodiscard]] virtual Marks marks(const State& state, const Step* step) const = 0;
    // The answer so far, and its evidence. The caller sets `exact` and `stop`.
    [[nodiscard]] virtual Solution outcome(const State& state) const = 0;

    // Whether what the search has in hand at this step may turn out to be the answer.
    [[nodiscard]] virtual bool holds_answer(const State& /*state*/, const Step& step) const {
        return info().kinds[step.kind].find;
    }

    // The most that its queue or stack has held so far.
    [[nodiscard]] virtual std::size_t largest_frontier(const State& /*state*/) const { return 0; }
    // Of a table that only grows, and that all its States share rather than copy.
    [[nodiscard]] virtual std::size_t shared_bytes() const { return 0; }

    // For a log, whose events have any number of numbers and may open several nodes each.
    [[nodiscard]] virtual std::vector<NamedNumber> named_numbers(const Step& /*step*/) const { return {}; }
    [[nodiscard]] virtual const SearchTree* own_tree() const { return nullptr; }

    // For the user's program: the line of its source that made the step.
    [[nodiscard]] virtual SourceLine source_of(const Step& /*step*/) const { return {}; }

    // A node's label, and its tooltip once `position` steps are taken. If they are empty, the tree view uses its place.
    [[nodiscard]] virtual std::string node_name(const TreeNode& /*node*/) const { return {}; }
    [[nodiscard]] virtual Sentence describe_node(const SearchTree& /*tree*/, Node /*number*/,
                                                 std::int64_t /*position*/) const {
        return {};
    }

    // Whether this step discovers the selected thing; the first that does is "the step that found it".
    [[nodiscard]] virtual bool discovers(const Step& step, const Selection& selection) const {
        return selection.node != no_node ? step.node == selection.node : step.place == selection.place;
    }
};

// Gives an algorithm its own state type T, which may keep a tally `largest_frontier`.
template <class T>
class SearchOf : public Search {
public:
    [[nodiscard]] std::unique_ptr<State> start() const final { return std::make_unique<StateOf<T>>(initial()); }
    [[nodiscard]] Steps resume(State& state) const final { return run(static_cast<StateOf<T>&>(state).value); }
    [[nodiscard]] Sentence sentence(const State& state, const Step& step) const final {
        return describe(*state.as<T>(), step);
    }
    [[nodiscard]] Inspection inspect(const State& state) const final { return show(*state.as<T>()); }
    [[nodiscard]] Marks marks(const State& state, const Step* step) const final { return mark(*state.as<T>(), step); }
    [[nodiscard]] Solution outcome(const State& state) const final {
        Solution solution = result(*state.as<T>());
        solution.aim = info().aim;
        return solution;
    }
    [[nodiscard]] std::size_t largest_frontier(const State& state) const final {
        if constexpr (requires { &T::largest_frontier; }) return state.as<T>()->largest_frontier;
        return 0;
    }

protected:
    [[nodiscard]] virtual T initial() const = 0;
    [[nodiscard]] virtual Steps run(T& state) const = 0;
    [[nodiscard]] virtual Sentence describe(const T& state, const Step& step) const = 0;
    [[nodiscard]] virtual Inspection show(const T& state) const = 0;
    [[nodiscard]] virtual Marks mark(const T& state, const Step* step) const = 0;
    [[nodiscard]] virtual Solution result(const T& state) const = 0;
};

} // namespace searchlight
