// The mistakes that `diagnose` recognises, and what it shares with the checking of work.
#pragma once

#include <optional>
#include <span>
#include <string>

#include "solvers/kit/mistakes.hpp"
#include "solvers/vault/evidence.hpp"
#include "solvers/vault/fast/solve.hpp"
#include "solvers/vault/puzzle.hpp"

namespace searchlight::vault {

// The moves on a line, in either letter case and with any spaces, commas or arrows between them.
Result<std::string> read_moves(const Line& line);

// Limits for a search that may well be endless: a few megabytes are enough for any that is not.
inline Limits with_little_memory(Limits limits) {
    limits.memory = std::min<std::size_t>(limits.memory, 32 << 20);
    return limits;
}

// Where a replayed path ends, and why. The moves to the vault are secret if they may be the answer to part 2.
Witness witness_of(const Maze& maze, const std::string& path, const Walk& walk, const Limits& limits);

// The user's answer, with what is needed to test it.
struct AnswerCheck {
    const Maze& maze;
    int part;
    const Answer& given;
    const Limits& limits;
    Traversal right;
    std::optional<std::string> typed; // the answer, if it reads as a path

    // The right path, if it is known for sure.
    [[nodiscard]] const std::string* right_path() const {
        const auto& path = part == 1 ? right.shortest : right.longest;
        return path && (part == 1 || right.stop == Stop::none) ? &*path : nullptr;
    }
    [[nodiscard]] bool is(std::size_t number) const { return given == Answer(static_cast<std::int64_t>(number)); }
    [[nodiscard]] bool is(const Answer& answer) const {
        return answer == Answer() ? is_nothing(given) : given == answer;
    }

    // Whether a search under other rules gives the answer; if so, what it found. Most looser rules make the
    // tree endless, and then give no answer at all.
    [[nodiscard]] std::optional<std::string> found_in(const Maze& changed) const {
        const Traversal found = traverse(changed, goal_of(part), with_little_memory(limits));
        if (const Solution solution = found.solution(part); !solution.exact || !is(solution.answer)) return {};
        return (part == 1 ? found.shortest : found.longest).value_or("");
    }
    // The typed path if it arrives under other rules, or else the path of a search under them.
    [[nodiscard]] std::optional<std::string> legal_in(const Maze& changed) const {
        if (!typed) return found_in(changed);
        return replay(changed, *typed).end == Walk::End::arrived ? typed : std::nullopt;
    }
};

inline Witness path_witness(const std::string& path, std::string caption) {
    return {std::move(caption), std::make_shared<const PathEvidence>(path)};
}

struct Recipe {
    std::optional<Witness> (*match)(const AnswerCheck&);
    Counterexample counterexample;
    // Whether a program with the mistake may still give the answer, which is right. Null if it never can.
    bool (*may_be_right)(const AnswerCheck&) = nullptr;
    // It gives a number by a search of its own, which may meet the user's by chance.
    bool searches = false;
};

// Any shortest path is right.
bool is_another_shortest(const Observation& observation, const Answer& right);

std::span<const MistakeRule<Recipe>> mistake_rules();

} // namespace searchlight::vault
