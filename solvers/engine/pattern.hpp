// A short statement that accounts for every run of a wrong program, such as "You miss exactly the cheats that end on
// E". A puzzle lists the things that make up its answer and their properties, and the statements are built from those.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "solvers/engine/testing.hpp"

namespace searchlight {

// A program's answer beside the right one.
struct JudgedRun : Observation {
    Answer right;
    bool is_wrong = false;
    std::int64_t size = 0; // of the input
};

// A number that each thing has. Each phrase follows a plural noun, and one that is empty is never used. A property
// whose phrases have no {} is 1 or 0.
struct Property {
    std::string_view high;   // "go at least {} to the right"
    std::string_view low;    // "go at most {} to the right"
    std::string_view equal;  // "go exactly {} to the right"
    std::string_view amount; // if an answer may be off by it: "the cost of the start"
    std::string_view input;  // if it is 1 or 0 for the whole input: "the cave has a loop"
};

// Where the answer is a count, the things are those that count and those that nearly do. Where it is the best score,
// they are the solutions that are at least as good as the program's answer.
struct Thing {
    int near_miss = 0;    // from 1, it numbers the way in which the thing does not count
    bool is_best = false; // it gives the right answer
    bool gives = false;   // it gives the program's answer
};

struct Condition {
    enum class Test : std::uint8_t { always, equal, high, low };

    Test test = Test::always;
    std::uint8_t property = 0;
    int value = 0;

    [[nodiscard]] bool holds(std::span<const int> values) const {
        const int its = values[property];
        return test == Test::always || its == value || (test == Test::high && its > value) ||
               (test == Test::low && its < value);
    }
};

struct Statement {
    // A form that says more comes before one that says less.
    enum class Form : std::uint8_t { off_by, equals, misses, counts_twice, counts_also, flaw, right_unless, legal };

    Form form = Form::misses;
    Condition first; // for `off_by` and `equals`: its value is a constant, or else the sign of its property
    Condition second;
    bool either = false; // one of the two conditions is enough
    int number = 0;      // of the near miss or the flaw

    [[nodiscard]] bool covers(std::span<const int> values) const {
        return either ? first.holds(values) || second.holds(values) : first.holds(values) && second.holds(values);
    }
};

struct Things {
    std::vector<Thing> all;
    std::vector<int> values; // those of each thing's properties in turn
};

// What a puzzle supplies. Any thread may use it.
class Patterns {
public:
    virtual ~Patterns() = default;

    // None if there are too many.
    [[nodiscard]] virtual std::optional<Things> things(const JudgedRun& run, const Limits& limits) const = 0;
    // Whether a wrong answer has one of the `flaws`.
    [[nodiscard]] virtual bool has_flaw(const JudgedRun& /*run*/, int /*flaw*/) const { return false; }
    // A picture of the statement on the first run, which is wrong.
    [[nodiscard]] virtual Witness show(std::span<const JudgedRun> runs, const Statement& statement,
                                       const Limits& limits) const = 0;

    std::string noun;      // "cheats"
    bool is_count = false; // of the things, rather than their best score
    std::vector<Property> properties;
    std::vector<std::string> near_misses; // "are too long"
    std::vector<std::string> flaws;       // "your path leaves the grid"; the more telling come first
};

// Patterns over things of the type T. A new property is one row of the table.
template <class T>
class PatternsOf : public Patterns {
public:
    struct Row {
        Property words;
        int (*of)(const T&);
    };

    using Visit = std::function<void(const T&, const Thing&)>;

    [[nodiscard]] std::optional<Things> things(const JudgedRun& run, const Limits& limits) const final {
        Things found;
        const bool whole = for_each(run, limits, [&](const T& one, const Thing& thing) {
            found.all.push_back(thing);
            for (const auto of : getters_) found.values.push_back(of(one));
        });
        return whole ? std::optional(std::move(found)) : std::nullopt;
    }

    void add(std::span<const Row> rows) {
        for (const auto& [words, of] : rows) {
            properties.push_back(words);
            getters_.push_back(of);
        }
    }

protected:
    // Gives false if there are too many.
    virtual bool for_each(const JudgedRun& run, const Limits& limits, const Visit& visit) const = 0;

    [[nodiscard]] bool covers(const Statement& statement, const T& one) const {
        std::vector<int> values;
        values.reserve(getters_.size());
        for (const auto of : getters_) values.push_back(of(one));
        return statement.covers(values);
    }

private:
    std::vector<int (*)(const T&)> getters_;
};

struct Pattern {
    std::string sentence;
    int runs = 0;       // on which it was checked
    int fresh_runs = 0; // of those, the ones that were made after it was found
    Witness witness;
};

// Keeps the statements that fit every run, and gives one once fresh runs have had a fair chance to refute it.
class PatternSearch {
public:
    // The first run is wrong, and the smaller inputs come first.
    PatternSearch(const Patterns& patterns, std::span<const JudgedRun> runs, const Limits& limits);

    [[nodiscard]] bool is_open() const { return !fitting_.empty(); }
    // Whether a run on this input would put the leading statement to a hard test. The run has the right answer.
    [[nodiscard]] bool is_telling(const JudgedRun& run) const;
    void test(const JudgedRun& fresh);
    // Whether further runs are unlikely to change the result.
    [[nodiscard]] bool is_settled() const;
    [[nodiscard]] std::optional<Pattern> result() const;

private:
    struct Fit {
        Statement statement;
        std::vector<bool> allows; // for `right_unless`: by checked run, whether it allows a failure
    };

    void propose(std::span<const JudgedRun> runs);
    bool check(const JudgedRun& run);
    [[nodiscard]] const Fit* leader() const;
    [[nodiscard]] double failures_ruled_out(const Fit& fit) const;

    const Patterns& patterns_;
    const Limits& limits_;
    std::vector<Fit> fitting_; // the simplest first
    std::vector<JudgedRun> checked_;

    int fresh_ = 0;
    int fresh_failures_ = 0;
};

} // namespace searchlight
