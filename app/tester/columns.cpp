#include "app/tester/columns.hpp"

#include <cmath>
#include <map>
#include <set>

namespace searchlight {
namespace {

std::optional<std::int64_t> size_of(const Answer& answer) { return Solution{answer}.score(); }

Column::Fit fit_of(const Column& column, std::span<const TrialPtr> trials, int part) {
    // A column that agrees with the right answers in this many bits hardly does so by chance.
    constexpr double convincing_bits = 9;
    constexpr double bits_of_a_word = 12;
    Column::Fit fit{.always_right = true};
    double bits = 0;
    std::vector<double> distances;
    for (std::size_t i = 0; i < trials.size(); ++i) {
        if (column.values[i] == nullptr) continue;
        const Answer& given = column.values[i]->value;
        const Answer& right = trials[i]->answer(part);
        const bool is_word = std::holds_alternative<std::string>(given);
        const bool wants_word = std::holds_alternative<std::string>(right);
        const bool is_right = trials[i]->is_right(part, given);
        fit.possible = fit.possible && (is_word || is_nothing(given) || !wants_word);
        fit.always_right = fit.always_right && is_right;
        fit.same_size = fit.same_size && size_of(given) == size_of(right);
        // A run in which both parts have the same answer cannot tell them apart.
        if (is_right && size_of(right) != size_of(trials[i]->answer(3 - part)))
            bits += wants_word ? bits_of_a_word : std::log2(size_of(right).value_or(0) + 1);
        const double ratio = (std::max<double>(size_of(given).value_or(0), 0) + 1) / (size_of(right).value_or(0) + 1);
        distances.push_back(std::abs(std::log(ratio)));
    }
    std::ranges::sort(distances);
    fit.distance = distances[distances.size() / 2];
    fit.often_right = bits >= convincing_bits;
    return fit;
}

} // namespace

const PrintedValue* value_at(const Trial& trial, const ValueKind& kind, std::optional<int> before,
                             std::optional<int> after) {
    const auto found = std::ranges::find_if(trial.values, [&](const PrintedValue& value) {
        return value.kind == kind && (after ? value.after == after : value.before == before);
    });
    return found == trial.values.end() ? nullptr : &*found;
}

const PrintedValue& Column::sample() const {
    return **std::ranges::max_element(values, {}, [](const PrintedValue* value) {
        return value != nullptr ? std::optional(value->value) : std::nullopt;
    });
}

std::vector<Column> columns_of(std::span<const TrialPtr> trials, const Trial* again, const AnswerReader& reader) {
    // A run that died halfway printed too few values, so its counts are used only if no run ended well.
    const bool any_whole = any_trial(trials, [&](const Trial& trial) { return reader.ended_well(trial); });
    std::map<ValueKind, std::set<int>> counts;
    for (const TrialPtr& trial : trials) {
        if (any_whole && !reader.ended_well(*trial)) continue;
        for (const PrintedValue& value : trial->values) counts[value.kind].insert(value.before + value.after + 1);
    }
    std::vector<Column> columns;
    for (const auto& [kind, seen] : counts) {
        const int most = *seen.rbegin();
        for (int i = 0; i < std::min(most, 2 * ValueFinder::values_at_each_end); ++i) {
            const int index = i < ValueFinder::values_at_each_end
                                  ? i
                                  : most + i - std::min(most, 2 * ValueFinder::values_at_each_end);
            if (seen.size() == 1) columns.push_back({{kind, index, most - 1 - index}});
        }
        for (int i = 0; i < std::min(most, ValueFinder::values_at_each_end) && seen.size() > 1; ++i) {
            columns.push_back({.place = {kind, i, {}}, .in_a_list = true});
            columns.push_back({.place = {kind, {}, i}, .in_a_list = true});
        }
    }
    for (Column& column : columns) {
        const auto in = [&](const Trial& trial) {
            const AnswerPlace& place = column.place;
            return value_at(trial, place.kind, place.before, reader.ended_well(trial) ? place.after : std::nullopt);
        };
        std::set<Answer> distinct;
        for (const TrialPtr& trial : trials) {
            const PrintedValue* value = column.values.emplace_back(in(*trial));
            if (value == nullptr) continue;
            distinct.insert(value->value);
            column.position = std::max(column.position, value - trial->values.data());
        }
        if (distinct.empty()) continue;
        column.fits = {fit_of(column, trials, 1), fit_of(column, trials, 2)};
        column.always_nothing = std::ranges::all_of(distinct, is_nothing);
        column.changes = distinct.size() > 1 && !column.always_nothing;
        const PrintedValue* repeated = again != nullptr ? in(*again) : nullptr;
        column.is_steady =
            repeated == nullptr || column.values[0] == nullptr || repeated->value == column.values[0]->value;
    }
    std::erase_if(columns, [](const Column& column) { return std::ranges::none_of(column.values, std::identity()); });
    std::ranges::stable_sort(columns, {}, &Column::position);
    return columns;
}

} // namespace searchlight
