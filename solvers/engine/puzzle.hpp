// The contract of a puzzle. The command line, the window's controls and the contract tests work from it alone.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "solvers/engine/claims.hpp"
#include "solvers/engine/diagnosis.hpp"
#include "solvers/engine/parameters.hpp"
#include "solvers/engine/places.hpp"
#include "solvers/engine/search.hpp"
#include "solvers/engine/testing.hpp"
#include "solvers/text/pieces.hpp"

namespace searchlight {

// A parsed input. Immutable: an edit makes a new one.
class Input {
public:
    virtual ~Input() = default;
    // Its size in a few words: "141x141".
    [[nodiscard]] virtual std::string summary() const { return brief(text().substr(0, text().find('\n'))); }
    // The puzzle's own text format, which parses back to the same input.
    [[nodiscard]] virtual std::string text() const = 0;
    [[nodiscard]] virtual std::size_t bytes() const { return text().size(); }

    struct Quote {
        std::string_view name;
        std::string_view text;
    };
    // The whole input, if it is so short that `solve` should repeat it.
    [[nodiscard]] virtual std::optional<Quote> quote() const { return std::nullopt; }

    template <class T>
    [[nodiscard]] const T& as() const {
        return dynamic_cast<const T&>(*this);
    }
};

// Null if the limits expire while the search is being prepared.
using MakeSearch = std::shared_ptr<const Search>(const InputPtr& input, const Task& task, const Limits& limits);

struct AlgorithmInfo {
    std::string_view name;
    MakeSearch* make;
    std::string_view summary; // one line on what it does
    bool exact = true;
    // If preparing the picture takes long: the same search without that, for when only its totals are wanted.
    MakeSearch* make_unwatched = nullptr;
    // For one that is not `exact` in general: whether it is for this task.
    bool (*is_exact_on)(const InputPtr& input, const Task& task) = nullptr;
};

struct GeneratorInfo {
    std::vector<std::string_view> styles; // the first is the default
    std::string_view size_help;           // what the size means
    int size = 0;                         // the default: like an official input
    int smallest = 0;
    int largest = 0;
};

struct GeneratorOptions {
    std::uint64_t seed = 1;
    int size = 0;
    std::string style;
};

struct PuzzleInfo {
    std::string_view name;                     // in commands and files
    std::string_view title;                    // on screen
    std::string_view origin;                   // its day of Advent of Code, if it has one: "2024, day 20"
    std::string_view about;                    // one line for its card
    std::string_view input;                    // "a row of coins"
    std::string_view place;                    // "cell"
    std::string_view work_unit;                // what KindInfo::work counts: "paths hashed"
    std::array<std::string_view, 2> questions; // what each part asks, in a few words
    std::vector<std::string_view> rules;       // a few short paragraphs
    std::vector<ParameterInfo> parameters;
    std::vector<AlgorithmInfo> algorithms; // the first is the default
    GeneratorInfo generator;
    std::string_view example;   // a small input
    std::string_view work_help; // what "check my work" expects to be pasted
    std::vector<SampleEvent> sample_events;
};

// A parameter that the window changes on opening an input whose preset would show nothing.
struct Suggestion {
    std::string parameter;
    Value value;
    std::string reason; // a sentence that says what was changed and why
};

// A puzzle's jobs. Those that take a Task are given only tasks that passed both checks. Any thread may call them.

// How surely the text is meant as this puzzle's input, damaged or not: 0 not at all, 10 a bare word, 30 a line or two
// that may be chance, 45 the look of it. The highest parses it.
inline constexpr int unmistakable = 60;
using Resemblance = int(const InputText& text);
// `named` is true when the user named the puzzle, rather than left it to detection.
using Parse = Result<InputPtr>(const InputText& text, bool named, Warnings& warnings);
// The fast solver: a solution for each task, sharing work between them and keeping none afterwards.
using Solve = std::vector<Solution>(const InputPtr& input, std::span<const Task> tasks, const Limits& limits);
// The same text for the same options, on every platform. They are within GeneratorInfo's range.
using Generate = std::string(const GeneratorOptions& options);
// Judges each answer, and finds the mistakes that give it.
using Diagnose = std::vector<Diagnosis>(const InputPtr& input, const Task& task, std::span<const Answer> guesses,
                                        const Limits& limits);
// Null if the limits expire first.
using MakeClaims = std::shared_ptr<const Claims>(const InputPtr& input, const Task& task, const Limits& limits);

struct Puzzle {
    PuzzleInfo info;
    Resemblance* resemblance; // null if the puzzle is never detected, and must be named
    Parse* parse;
    Solve* solve;
    Places (*places)(const InputPtr& input, const Task& task);
    Generate* generate;

    // The rest are optional.
    // Why parameters, each within its range, do not go together or with the algorithm (which is empty for the fast
    // solver). This is bad usage.
    Result<void> (*check_usage)(const Task& task, std::string_view algorithm) = nullptr;
    // Why the input does not fit the task, as when a parameter names a place that it lacks. This is bad input.
    Result<void> (*check_input)(const Input&, const Task&) = [](const Input&, const Task&) { return Result<void>(); };
    std::optional<Suggestion> (*suggest)(const InputPtr&, const Task&) = [](const InputPtr&, const Task&) {
        return std::optional<Suggestion>();
    };
    Diagnose* diagnose = nullptr;
    const Testing* testing = nullptr;
    MakeClaims* claims = nullptr; // without it, neither a program's events nor pasted work can be checked

    // The part's presets, overridden by those of `overrides` that this puzzle has.
    [[nodiscard]] Task task(int part, const Parameters& overrides = {}) const;
    // Whether a parameter that is a rule of the puzzle differs from its preset.
    [[nodiscard]] bool changes_rules(const Task& task) const;
    // Both checks of usage: the ranges and the algorithm's name, then check_usage.
    [[nodiscard]] Result<void> validate(const Task& task, std::string_view algorithm = {}) const;
    [[nodiscard]] const AlgorithmInfo* algorithm(std::string_view name) const;
    // An empty name stands for the default algorithm.
    [[nodiscard]] std::shared_ptr<const Search> search(const InputPtr& input, const Task& task, std::string_view name,
                                                       const Limits& limits = {}) const {
        return (name.empty() ? info.algorithms[0] : *algorithm(name)).make(input, task, limits);
    }
};

using Puzzles = std::vector<const Puzzle*>;

const Puzzle* find_puzzle(const Puzzles& puzzles, std::string_view name);

struct Loaded {
    const Puzzle* puzzle = nullptr;
    InputPtr input;
    Warnings warnings;
};

// From bytes to an input: clean-up, detection (unless the puzzle is `named`) and parsing.
Result<Loaded> load(std::string_view bytes, const Puzzles& puzzles, const Puzzle* named = nullptr);
// The puzzle that reads any rectangle of characters.
inline constexpr std::string_view grid_name = "grid";
// Ends the refusal of a rectangle of characters.
inline constexpr std::string_view grid_offer = "; or, to read it as a maze of any characters, use --puzzle grid";

// All that a worker needs to know of a puzzle to work on it. It is a value, so it outlives any edit.
struct Question {
    const Puzzle* puzzle = nullptr;
    InputPtr input;
    Task task;

    [[nodiscard]] bool is_answered_exactly_by(const AlgorithmInfo& algorithm) const {
        return algorithm.exact || (algorithm.is_exact_on != nullptr && algorithm.is_exact_on(input, task));
    }
    bool operator==(const Question&) const = default;
};

// A diagnosis for each guess. If the puzzle knows no mistakes, it says only whether the guess is right.
std::vector<Diagnosis> diagnose(const Question& question, std::span<const Answer> guesses, const Limits& limits);

} // namespace searchlight
