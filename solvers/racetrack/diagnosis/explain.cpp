// Captions and hints never state the right count, so that they can be shown while the answers are hidden.
#include <fmt/core.h>

#include <limits>

#include "solvers/kit/mistakes.hpp"
#include "solvers/racetrack/diagnosis/mistakes.hpp"
#include "solvers/racetrack/fast/cheat_table.hpp"
#include "solvers/racetrack/fast/solve.hpp"
#include "solvers/racetrack/map.hpp"
#include "solvers/racetrack/puzzle.hpp"
#include "solvers/text/words.hpp"

namespace searchlight::racetrack {
namespace {

Counterexample counterexample_of(const Recipe& recipe) {
    const Rules rules = recipe.sample_rules;
    Warnings none;
    const MapPtr map = as_map(*parse(*read_input(recipe.sample_map), true, none));
    const MistakenCount found =
        *count_with(recipe, *MeasuredMap::measure(map), rules, std::numeric_limits<std::int64_t>::max(), {});
    return {.input = map->text(),
            .part = rules.length == 2 ? 1 : 2,
            .overrides = {{std::string(length_parameter), std::int64_t{rules.length}},
                          {std::string(minimum_parameter), std::int64_t{rules.minimum}}},
            .right = found.count - found.extra.count + found.missing.count,
            .wrong = found.count};
}

Witness witness_of(const Recipe& recipe, const MeasuredMap& measured, const Rules& rules, const MistakenCount& found) {
    auto shown = std::make_shared<CheatEvidence>();
    shown->honest_time = measured.honest;
    std::string caption;
    const auto show = [&](const Tally& tally, std::vector<Cheat>& list, std::string_view label) {
        if (!tally.best) return;
        list.push_back(*tally.best);
        caption += fmt::format("{}{}: {}", caption.empty() ? "" : " ", label,
                               measured.verdict(tally.best->from, tally.best->to, rules).sentence);
        if (recipe.saving == nullptr) return;
        caption += fmt::format(" With this mistake it {}.", describe_saving(recipe.saving(measured, *tally.best)));
    };
    show(found.extra, shown->extra, "Wrongly counted");
    show(found.missing, shown->missing, "Missed");
    return {caption, shown};
}

// The minimum saving nearest to the right one under which the count is `given`.
std::optional<int> other_minimum(const CheatTable& table, int minimum, std::int64_t given) {
    std::optional<int> nearest;
    std::int64_t count = 0;
    for (int saving = table.greatest_saving(); saving >= 1 && count <= given; --saving) {
        count += table.histogram[saving];
        if (count == given && (!nearest || std::abs(saving - minimum) < std::abs(*nearest - minimum))) nearest = saving;
    }
    return nearest;
}

std::vector<Witness> hints(const MeasuredMap& measured, const Rules& rules, const Answer& given, const Limits& limits) {
    if (!measured.has_route()) return {{"S cannot reach E on this map, so there is no honest time and no answer."}};
    std::vector<Witness> found;
    const auto* number = std::get_if<std::int64_t>(&given);
    if (number == nullptr) found.push_back({"S can reach E on this map, so the answer is a count of cheats."});
    if (number != nullptr && *number > 0) {
        for (const int length : {2, 20}) {
            const Rules other{length, rules.minimum};
            const Solution solution = solve(measured.map, {&other, 1}, limits)[0];
            if (!solution.exact || solution.answer != given) continue;
            found.push_back({fmt::format("That is the count for cheats of length {}, but the length here is {}.",
                                         length, grouped(rules.length))});
        }
        const auto table = CheatTable::build(measured, {.length = rules.length}, limits);
        if (const auto minimum = table ? other_minimum(*table, rules.minimum, *number) : std::nullopt) {
            found.push_back({fmt::format("That is the count for a minimum saving of {}, but the minimum here is {}.",
                                         grouped(*minimum), grouped(rules.minimum))});
        }
    }
    found.push_back(
        {fmt::format("Check your flood first: the honest time is {}. Then print your cheats, and let "
                     "\"Check my work\" in the window show which are missing or extra.",
                     grouped(measured.honest))});
    return found;
}

} // namespace

Diagnosis explain(const InputPtr& input, const Task& task, const Answer& given, const Limits& limits) {
    const MapPtr map = as_map(input);
    const Rules rules = Rules::of(task);
    const Solution right = solve(map, {&rules, 1}, limits)[0];
    const auto measured = right.exact && right.answer != given ? MeasuredMap::measure(map, limits) : nullptr;
    const auto* number = std::get_if<std::int64_t>(&given);
    const auto try_rule = [&](const Recipe& recipe) -> RuleResult {
        if (!measured) return {.stop = Stop::time};
        if (number == nullptr || !measured->has_route()) return {};
        const auto found = count_with(recipe, *measured, rules, *number, limits);
        if (!found) return {.stop = Stop::time};
        if (found->count != *number) return {};
        return {witness_of(recipe, *measured, rules, *found), counterexample_of(recipe)};
    };
    return diagnose(given, right, mistake_rules(), limits, try_rule, [&](const Diagnosis& so_far) {
        return so_far.stop == Stop::none ? hints(*measured, rules, given, limits) : std::vector<Witness>();
    });
}

} // namespace searchlight::racetrack
