#include "app/tester/answer_reader.hpp"

#include <fmt/format.h>

#include <cmath>
#include <map>
#include <ranges>
#include <set>

#include "solvers/text/text.hpp"

namespace searchlight {
namespace {

// One place in the output, and what each run printed there.
struct Column {
    // How the column compares with the right answers to one part.
    struct Fit {
        bool possible = true;      // false if it holds numbers where the answer is a path
        bool often_right = false;  // it is right more often than chance would explain
        bool always_right = false; // it is right in every run that printed it
        bool same_size = true;     // it always has the answer's size, as a path's length does
        double distance = 0;       // the median logarithm of the ratio, without its sign
    };

    AnswerPlace place;
    std::vector<const PrintedValue*> values; // by trial; null where it is missing
    std::ptrdiff_t position = 0;             // in the output
    bool in_a_list = false;                  // it is part of a list whose length changes with the input
    bool changes = false;
    bool always_nothing = false; // every value is 0, -1 or none
    bool is_steady = true;       // it is the same on the same input, which a timing is not
    std::array<Fit, 2> fits;

    [[nodiscard]] const Fit& fit(int part) const { return fits[part - 1]; }
    // The largest value, which is the easiest for the user to recognise.
    [[nodiscard]] const PrintedValue& sample() const {
        return **std::ranges::max_element(values, {}, [](const PrintedValue* value) {
            return value != nullptr ? std::optional(value->value) : std::nullopt;
        });
    }
};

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

// Null if the run printed nothing there. A run that did not end well has no end to count from.
const PrintedValue* value_at(const Trial& trial, const ValueKind& kind, std::optional<int> before,
                             std::optional<int> after) {
    const auto found = std::ranges::find_if(trial.values, [&](const PrintedValue& value) {
        return value.kind == kind && (after ? value.after == after : value.before == before);
    });
    return found == trial.values.end() ? nullptr : &*found;
}

// Lines up the values that the runs printed, in their order. The reader says which runs ended well.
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
        for (int i = 0; i < most && seen.size() == 1; ++i) {
            if (std::min(i, most - 1 - i) < ValueFinder::values_at_each_end)
                columns.push_back({{kind, i, most - 1 - i}});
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

// Bounds on Column::Fit::distance, for values within a factor of 2 and a factor of 3 of the right answers.
constexpr double close_by = 0.65;
constexpr double not_far = 1.1;

// Chooses each part's answer among the columns of one stream.
class Chooser {
public:
    Chooser(std::vector<const Column*> columns, std::span<const TrialPtr> trials, const TestSetup& setup,
            const Limits& limits)
        : columns_(std::move(columns)), trials_(trials), setup_(setup), limits_(limits) {
        for (const Column* column : columns_) {
            if (column->changes || column->always_nothing) listed_.push_back(column);
        }
    }

    void choose(AnswerReader& reader) {
        for (const int part : {1, 2}) take(part, pointed_at(part));
        for (const int part : {1, 2}) take(part, labelled(part));
        take_the_last_two();
        for (const int part : {1, 2}) take(part, last_that_is_right(part));
        for (const int part : {1, 2})
            take(part, last([&](const Column& c) { return is_direct(c, part) && c.always_nothing; }));
        doubt_what_follows();
        for (const int part : {2, 1}) take_or_doubt_the_rest(part);
        take_or_doubt_a_length();

        reader.places = {};
        reader.question.reset();
        for (const int part : {2, 1}) {
            if (!is_wanted(part)) continue;
            if (chosen(part) != nullptr) reader.places[part - 1] = chosen(part)->place;
            if (doubted_[part - 1] && setup_.answers[part - 1] == 0) reader.question = question(part);
            const Column* constant = last([&](const Column& c) { return is_direct(c, part); });
            if (chosen(part) == nullptr && constant != nullptr)
                reader.constant_lines[part - 1] = constant->sample().line;
        }
    }

    // With nothing that looks like an answer, any value that changes might be one.
    [[nodiscard]] std::optional<AnswerQuestion> open_question() const {
        return listed_.empty() ? std::nullopt : std::optional(question(std::max(setup_.part, 1)));
    }

private:
    [[nodiscard]] const Column* chosen(int part) const { return chosen_[part - 1]; }
    [[nodiscard]] bool is_wanted(int part) const { return setup_.part != 3 - part; }
    void take(int part, const Column* column) {
        if (chosen(part) == nullptr) chosen_[part - 1] = column;
    }

    template <class Holds>
    [[nodiscard]] const Column* last(const Holds& holds) const {
        const auto found = std::ranges::find_if(columns_ | std::views::reverse, [&](const Column* column) {
            return std::ranges::count(chosen_, column) == 0 && holds(*column);
        });
        return found.base() == columns_.begin() ? nullptr : *found;
    }

    static bool is_direct(const Column& column, int part) {
        return column.place.kind.label == part && column.place.kind.direct && column.fit(part).possible;
    }
    // In a list, a value may be right now and then by chance, unless it is the last or stands alone.
    static bool is_right(const Column& column, int part) {
        const bool is_settled = !column.in_a_list || column.place.after == 0 || column.place.kind.bare;
        return column.changes && column.fit(part).often_right && (is_settled || column.fit(part).always_right);
    }
    // Whether the column could be the program's answer to the part, although it is never right.
    [[nodiscard]] bool is_candidate(const Column& column, int part) const {
        const Column* other = chosen(3 - part);
        const bool ends_its_list = column.place.after == 0 || (column.place.after == 1 && column.place.kind.bare);
        const bool is_word = std::holds_alternative<std::string>(column.sample().value);
        return (column.changes || column.always_nothing) && column.is_steady && column.fit(part).possible &&
               (!column.in_a_list || ends_its_list) && !(is_word && part == 2) && !is_right(column, 3 - part) &&
               !column.fit(3 - part).same_size &&
               (other == nullptr || (column.position < other->position) == (part == 1));
    }
    [[nodiscard]] bool is_within(double distance, const Column& column, int part) const {
        return column.fit(part).distance < distance || !setup_.match.empty();
    }

    [[nodiscard]] const Column* pointed_at(int part) const {
        const int number = setup_.answers[part - 1];
        return number > 0 && number <= std::ssize(listed_) ? listed_[listed_.size() - number] : nullptr;
    }

    const Column* labelled(int part) {
        const Column* column = last([&](const Column& c) { return is_direct(c, part) && c.changes; });
        if (column == nullptr || column->fit(part).often_right) return column;
        // The label may fit several values, or be left over from the other part.
        const Column* rival = last([&](const Column& c) {
            return c.place.kind.label == part && is_right(c, part) &&
                   (c.place.kind.direct || c.position > column->position);
        });
        const auto names_the_other = [&](const Column* c) { return is_direct(*c, 3 - part) && c->changes; };
        const bool is_the_other =
            column->fit(3 - part).always_right && setup_.part == 0 && std::ranges::none_of(columns_, names_the_other);
        doubted_[part - 1] = rival != nullptr || is_the_other;
        return column;
    }

    // Two values that are printed alike, and that nothing follows, are the two answers whatever came before them.
    void take_the_last_two() {
        if (listed_.size() < 2 || chosen(1) != nullptr || chosen(2) != nullptr) return;
        const std::array pair{listed_[listed_.size() - 2], listed_.back()};
        const auto is_alike = [&](const Column* column) { return column->place.kind == pair[1]->place.kind; };
        const auto suits = [&](int part) {
            const Column& column = *pair[part - 1];
            // A zero before an answer may be the example's.
            const bool is_zero = column.always_nothing && pair[1]->always_nothing;
            return is_right(column, part) ||
                   (is_candidate(column, part) && (is_zero || is_within(close_by, column, part)));
        };
        if (is_alike(pair[0]) && std::ranges::count_if(listed_, is_alike) == 2 && suits(1) && suits(2)) chosen_ = pair;
    }

    [[nodiscard]] const Column* last_that_is_right(int part) const {
        const Column* column = last([&](const Column& c) { return is_right(c, part); });
        if (column == nullptr || !column->in_a_list || column->place.after == 0) return column;
        // Counted from the wrong end of a list whose length varies, the answer is met only now and then.
        const Column* steadier = last([&](const Column& c) {
            return c.place.kind == column->place.kind && c.place.before && c.fit(part).always_right;
        });
        return steadier != nullptr ? steadier : column;
    }

    // An unlabelled value that is right may be a debug line, if a similar one comes after all the answers.
    void doubt_what_follows() {
        const int part = setup_.part == 1 && chosen(2) == nullptr ? 1 : 2;
        const Column* answer = chosen(part);
        if (answer == nullptr || answer->place.kind.direct) return;
        const auto follows = [&](const Column& c) {
            const Column* other = chosen(3 - part);
            const bool is_more_alike =
                other != nullptr && other->place.kind == c.place.kind && other->place.kind != answer->place.kind;
            return c.position > answer->position && c.changes && is_candidate(c, part) && !c.fit(part).same_size &&
                   (c.fit(part).distance < close_by || is_more_alike);
        };
        doubted_[part - 1] = last(follows) != nullptr;
    }

    [[nodiscard]] bool is_known_mistake(const Column& column, int part) const {
        std::vector<Observation> seen;
        for (std::size_t i = 0; i < trials_.size() && column.changes; ++i) {
            if (column.values[i] == nullptr) continue;
            seen.push_back(trials_[i]->observed(part, column.values[i]->value));
            if (!trials_[i]->is_right(part, seen.back().given)) std::swap(seen.front(), seen.back());
        }
        return !seen.empty() && !column.fit(part).always_right &&
               !setup_.testing().fitting_mistakes(seen, limits_).empty();
    }

    // Handles a part for which no value is right. With two signs that a value is the answer, it is taken. With one, the
    // user is asked.
    void take_or_doubt_the_rest(int part) {
        if (chosen(part) != nullptr || !is_wanted(part)) return;
        const auto looks_like_one = [&](const Column& c) {
            const Column* other = chosen(3 - part);
            const bool is_alike = other != nullptr && other->place.kind == c.place.kind && !c.in_a_list;
            return is_alike || c.place.kind.label == part || listed_.size() == 1 || !setup_.match.empty();
        };
        const Column* column = last([&](const Column& c) {
            return is_candidate(c, part) && (looks_like_one(c) || (c.changes && is_within(not_far, c, part)));
        });
        if (column == nullptr) return;
        const bool may_be_the_other = chosen(3 - part) == nullptr && is_wanted(3 - part) &&
                                      column->place.kind.label != part && is_candidate(*column, 3 - part) &&
                                      column->fit(3 - part).distance < 4 * column->fit(part).distance;
        const bool is_all_there_is =
            listed_.size() == 1 && (setup_.part == part || (column->always_nothing && part == 1));
        const bool has_two_signs = looks_like_one(*column) && is_within(close_by, *column, part) && !may_be_the_other &&
                                   !column->always_nothing;
        const bool is_nearer = !may_be_the_other || column->fit(part).distance <= column->fit(3 - part).distance;
        if (is_all_there_is || has_two_signs || column->fit(part).always_right ||
            (is_nearer && is_known_mistake(*column, part))) {
            take(part, column);
            // A single value cannot be both answers.
            if (listed_.size() == 1) doubted_ = {};
        } else {
            doubted_[part - 1] = true;
        }
    }

    // Part 1 may ask for a path. A program that prints none may be giving the path's length instead.
    void take_or_doubt_a_length() {
        if (chosen(1) != nullptr || doubted_[0]) return;
        take(1, last([](const Column& c) { return c.changes && c.place.kind.label == 1 && c.place.kind.direct; }));
        doubted_[0] = chosen(1) == nullptr && last([](const Column& c) {
                                                  return c.changes && !c.fit(1).possible && c.fit(1).same_size;
                                              }) != nullptr;
    }

    [[nodiscard]] AnswerQuestion question(int part) const {
        AnswerQuestion asked{part};
        for (auto number = std::ssize(listed_); number > 0; --number) {
            const Column& column = *listed_[listed_.size() - number];
            // However much is printed after a right value, the user must be able to choose it.
            if (number > AnswerQuestion::most_choices && !is_right(column, 1) && !is_right(column, 2)) continue;
            asked.choices.push_back({static_cast<int>(number), to_text(column.sample().value), column.sample().line});
        }
        return asked;
    }

    std::vector<const Column*> columns_;
    std::vector<const Column*> listed_; // the columns that change with the input, or are always zero
    std::span<const TrialPtr> trials_;
    const TestSetup& setup_;
    const Limits& limits_;
    std::array<const Column*, 2> chosen_{};
    std::array<bool, 2> doubted_{};
};

void find_answers(AnswerReader& reader, std::span<const TrialPtr> trials, const Trial* again, const TestSetup& setup,
                  const Limits& limits) {
    const std::vector<Column> columns = columns_of(trials, again, reader);
    std::optional<AnswerQuestion> open;
    // Standard error is read only if standard output has nothing that could be an answer.
    for (const bool on_errors : {false, true}) {
        std::vector<const Column*> of_stream;
        for (const Column& column : columns) {
            if (column.place.kind.on_errors == on_errors) of_stream.push_back(&column);
        }
        Chooser chooser(std::move(of_stream), trials, setup, limits);
        chooser.choose(reader);
        if (reader.knows_any() || reader.question) return;
        if (!open) open = chooser.open_question();
    }
    reader.question = open;
}

} // namespace

const PrintedValue* AnswerReader::read(const Trial& trial, int part) const {
    if (!knows(part)) return nullptr;
    const auto& [kind, before, after] = *places[part - 1];
    const PrintedValue* from_start = value_at(trial, kind, before, {});
    const PrintedValue* from_end = ended_well(trial) && after ? value_at(trial, kind, {}, after) : from_start;
    // The two differ if this run printed more values of the kind than the first runs did.
    return from_start != nullptr && trial.is_right(part, from_start->value) && part == 1 ? from_start : from_end;
}

AnswerReader AnswerReader::learn(std::span<const TrialPtr> trials, const Trial* again, const TestSetup& setup,
                                 const Limits& limits) {
    const int status = trials[0]->run.status;
    if (status != 0 &&
        every_trial(trials, [&](const Trial& any) { return any.exited() && any.run.status == status; })) {
        AnswerReader reader{.usual_status = status};
        find_answers(reader, trials, again, setup, limits);
        // A program may always end with the same error, as one does that waits for Enter after its answers.
        const bool is_silent = every_trial(trials, [](const Trial& any) { return any.run.errors.empty(); });
        if (crash_name(status) == nullptr &&
            ((reader.knows(1) && reader.knows(2)) || (is_silent && reader.knows_any())))
            return reader;
        reader.asserts_own_answer =
            every_trial(trials, [](const Trial& any) { return lower_case(any.run.errors).contains("assert"); });
        if (reader.asserts_own_answer) return reader;
    }
    AnswerReader reader;
    find_answers(reader, trials, again, setup, limits);
    return reader;
}

} // namespace searchlight
