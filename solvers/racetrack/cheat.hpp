#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "solvers/racetrack/map.hpp"

namespace searchlight::racetrack {

inline constexpr std::string_view length_parameter = "cheat-length";
inline constexpr std::string_view minimum_parameter = "min-saving";

// More than any cheat can save, yet small enough that a few of them add up in 32 bits.
inline constexpr int max_saving = 100'000'000;

// About how many cells lie within reach of one.
constexpr std::int64_t diamond_area(std::int64_t reach) { return 2 * reach * (reach + 1) + 1; }

// Which cheats count.
struct Rules {
    int length = 2;
    int minimum = 100;

    static Rules of(const Task& task) {
        return {static_cast<int>(task.number(length_parameter)), static_cast<int>(task.number(minimum_parameter))};
    }
    bool operator==(const Rules&) const = default;
};

struct Cheat {
    Cell from;
    Cell to;
    int saving = 0;

    [[nodiscard]] int length() const { return manhattan(from, to); }
    bool operator==(const Cheat&) const = default;
    // The order of every ranking: the greater saving first, then reading order.
    [[nodiscard]] bool beats(const Cheat& other) const {
        if (saving != other.saving) return saving > other.saving;
        return from != other.from ? from < other.from : to < other.to;
    }
};

using searchlight::name;
// "(3, 7) to (5, 7)"
std::string name(const Cheat& cheat);

// The cheats that count: how many, and the best.
struct Tally {
    std::int64_t count = 0;
    std::optional<Cheat> best;

    void consider(const Cheat& cheat) {
        if (!best || cheat.beats(*best)) best = cheat;
    }
    void add(const Cheat& cheat) {
        ++count;
        consider(cheat);
    }
    bool operator==(const Tally&) const = default;
};

// The most cheats in each of the evidence's lists.
inline constexpr std::size_t most_shown = 2000;

// A solution's evidence is its best cheat. That of a mistake or of checked work is how it differs from the right
// answer.
struct CheatEvidence final : Evidence {
    std::optional<int> honest_time;
    std::optional<Cheat> best;
    std::vector<Cheat> extra;   // counted, but should not be
    std::vector<Cheat> missing; // should be counted, but are not
    std::vector<Cheat> counted; // the best cheats that count, if there is no difference to show
    std::string extra_label = "Wrongly counted: ";

    // Over many runs of a program: how often it was right and wrong about a cheat with that offset.
    struct Verdicts {
        std::int64_t right = 0;
        std::int64_t wrong = 0;
    };

    std::map<Cell, Verdicts> by_offset;

    void write(Json& part) const override;
    [[nodiscard]] std::string summary() const override;
};

// The solution must have evidence.
inline const CheatEvidence& findings(const Solution& solution) {
    return dynamic_cast<const CheatEvidence&>(*solution.evidence);
}

// With no honest time there is no route, and no answer. A tally that is not `whole` is a lower bound.
Solution solution(std::optional<int> honest_time, const Tally& tally, bool whole = true);

} // namespace searchlight::racetrack
