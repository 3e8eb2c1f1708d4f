#include "app/tester/answer_reader.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>
#include <set>
#include <tuple>

namespace searchlight {
namespace {

// Chance hardly makes a value equal to the right answers in this many bits.
constexpr double convincing_bits = 9;
// Distances from the right answers, as logarithms of the ratio.
constexpr double close_by = 0.25;
constexpr double same_order = 1.5;
constexpr double not_absurd = 3;
constexpr double unrelated = 100;

std::optional<std::int64_t> magnitude(const Answer& answer) { return Solution{answer}.score(); }

// A place, and what each trial printed there.
struct Column {
    AnswerPlace place;
    std::vector<const PrintedValue*> values;
    std::ptrdiff_t position = 0; // in the output
    bool varies = false;
    bool always_nothing = false;
    bool tells_parts_apart = false; // on some input, the two answers differ in magnitude

    // By part.
    std::array<double, 2> bits{};
    std::array<double, 2> distance{};
    std::array<bool, 2> right_type{};
    std::array<bool, 2> possible{};
};

class Learner {
public:
    Learner(std::span<const TrialPtr> trials, const Testing& testing, int usual_status, const Limits& limits)
        : trials_(trials), testing_(testing), usual_status_(usual_status), limits_(limits) {
        std::set<std::tuple<ValueKind, bool, int>> seen;
        for (const bool from_end : {true, false}) {
            for (const TrialPtr& trial : trials) {
                for (const PrintedValue& value : trial->values) {
                    if (from_end && !trial->ended_well(usual_status)) continue;
                    if (!seen.emplace(value.kind, from_end, from_end ? value.after : value.before).second) continue;
                    add(from_end ? AnswerPlace{value.kind, {}, value.after}
                                 : AnswerPlace{value.kind, value.before, {}});
                }
            }
        }
        for (Column& column : columns_) measure(column);
        drop_other_reading_of_commas();
        for (const Column& column : columns_) note_if_constant(column);
        std::erase_if(columns_, [](const Column& column) { return !column.varies && !column.always_nothing; });
        std::ranges::stable_sort(columns_, {}, &Column::position);
    }

    std::array<const Column*, 2> choose(int only_part, bool trusting) {
        for (const int part : {1, 2}) take(part, by_label_or_hits(part));
        // With another length, say, each part's answer is a known mistake in the other part.
        for (const bool only_nearer : {true, false}) {
            for (const int part : {1, 2})
                take(part, chosen(part) != nullptr ? nullptr : by_known_mistake(part, only_nearer));
        }
        for (const int part : {1, 2}) take(part, beside_the_other(part));
        if (trusting || (only_part > 0 ? chosen(only_part) == nullptr : chosen_ == decltype(chosen_){}))
            take_what_is_left(only_part, trusting);
        for (const int part : {1, 2}) take(part, nearest(part, close_by));
        return chosen_;
    }

    [[nodiscard]] const std::vector<Column>& columns() const { return columns_; }
    [[nodiscard]] const std::string& constant_line(int part) const { return constant_lines_[part - 1]; }

private:
    void drop_other_reading_of_commas() {
        std::set<ValueKind> parted;
        for (const Column& column : columns_) {
            if (column.place.kind.split && std::ranges::max(column.bits) >= convincing_bits)
                parted.insert(column.place.kind);
        }
        std::erase_if(columns_, [&](const Column& column) {
            ValueKind kind = column.place.kind;
            kind.split = true;
            return column.place.kind.split != parted.contains(kind);
        });
    }

    void note_if_constant(const Column& column) {
        const PrintedValue* printed = column.values[0];
        if (column.varies || column.always_nothing || column.place.kind.label == 0 || printed == nullptr) return;
        const auto* number = std::get_if<std::int64_t>(&printed->value);
        if (printed->line.ends_with(number != nullptr ? " " + std::to_string(*number) : to_text(printed->value)))
            constant_lines_[column.place.kind.label - 1] = printed->line;
    }

    // A place from the start that reads the same as one from the end is merged with it.
    void add(const AnswerPlace& place) {
        Column added{place};
        for (const TrialPtr& trial : trials_) added.values.push_back(place.in(*trial, usual_status_));
        for (Column& other : columns_) {
            const auto agrees = [&](std::size_t i) {
                return !trials_[i]->ended_well(usual_status_) || other.values[i] == added.values[i];
            };
            if (!place.before || other.place.before || other.place.kind != place.kind ||
                !std::ranges::all_of(std::views::iota(0UZ, trials_.size()), agrees))
                continue;
            other.place.before = place.before;
            other.values = added.values;
            return;
        }
        columns_.push_back(std::move(added));
    }

    void measure(Column& column) const {
        std::set<Answer> distinct;
        for (std::size_t i = 0; i < trials_.size(); ++i) {
            if (column.values[i] == nullptr) continue;
            distinct.insert(column.values[i]->value);
            column.position = std::max(column.position, column.values[i] - trials_[i]->values.data());
        }
        column.always_nothing = std::ranges::all_of(distinct, is_nothing);
        for (const int part : {1, 2}) measure_against(part, column);
        // A program may print an answer on only a few inputs, and then it cannot be seen to change.
        const auto printed = std::ssize(trials_) - std::ranges::count(column.values, nullptr);
        const bool telling = column.place.kind.label > 0 || std::ranges::max(column.bits) >= convincing_bits;
        const bool rare =
            printed == 1 ? column.distance[0] < unrelated || telling : printed * 2 < std::ssize(trials_) && telling;
        column.varies = !column.always_nothing && (distinct.size() > 1 || rare);
    }

    void measure_against(int part, Column& column) const {
        constexpr double bits_of_a_word = 12;
        constexpr int long_list = 3;
        std::vector<double> distances;
        bool wrong_type = false;
        bool ever_wrong = false;
        bool in_a_long_list = false;
        bool spells_the_other = column.place.kind.label == 0; // as the longest path does its length
        for (std::size_t i = 0; i < trials_.size(); ++i) {
            const Trial& trial = *trials_[i];
            if (column.values[i] == nullptr) {
                if (trial.ended_well(usual_status_)) distances.push_back(unrelated);
                continue;
            }
            const Answer& given = column.values[i]->value;
            const bool is_word = std::holds_alternative<std::string>(given);
            const auto right = magnitude(trial.answer(part));
            const auto other = magnitude(trial.answer(3 - part));
            wrong_type = wrong_type || (is_word && std::holds_alternative<std::int64_t>(trial.answer(part)));
            spells_the_other = spells_the_other && is_word && magnitude(given) == other;
            column.tells_parts_apart = column.tells_parts_apart || right != other;
            ever_wrong = ever_wrong || !trial.is_right(testing_, part, given);
            in_a_long_list = in_a_long_list || column.values[i]->before + column.values[i]->after >= long_list;
            if (right && right != other && trial.is_right(testing_, part, given))
                column.bits[part - 1] += is_word ? bits_of_a_word : std::log2(*right + 1);
            const double ratio = (std::max<double>(magnitude(given).value_or(0), 0) + 1) / (right.value_or(0) + 1);
            const bool same_type = is_nothing(given) || given.index() == trial.answer(part).index();
            distances.push_back(std::abs(std::log(ratio)) + (same_type ? 0 : 1));
        }
        std::ranges::sort(distances);
        column.distance[part - 1] = distances.empty() ? unrelated : distances[distances.size() / 2];
        // Of many lines such as "new best 1200", only the last can be counted on, or of bare numbers the last two.
        const AnswerPlace& place = column.place;
        const bool at_the_end = place.after == 0 || (place.after == 1 && place.kind.words.empty());
        const bool adrift = in_a_long_list && !at_the_end && !(place.before && place.after) &&
                            (ever_wrong || !place.kind.words.empty());
        column.right_type[part - 1] = !wrong_type;
        column.possible[part - 1] = (!wrong_type || place.kind.label == part) &&
                                    !(spells_the_other && column.tells_parts_apart) && !adrift &&
                                    place.kind.label != 3 - part;
    }

    [[nodiscard]] const Column* chosen(int part) const { return chosen_[part - 1]; }
    void take(int part, const Column* column) {
        if (chosen(part) == nullptr) chosen_[part - 1] = column;
    }

    // The columns that may yet be the part's.
    [[nodiscard]] std::vector<const Column*> open_to(int part) const {
        std::vector<const Column*> open;
        const Column* other = chosen(3 - part);
        for (const Column& column : columns_) {
            const auto same = [](const PrintedValue* a, const PrintedValue* b) { return a != nullptr && a == b; };
            const bool overlaps =
                other != nullptr &&
                std::ranges::mismatch(column.values, other->values, std::not_fn(same)).in1 != column.values.end();
            if (column.possible[part - 1] && !overlaps) open.push_back(&column);
        }
        return open;
    }

    // Those of them that may be taken without a label or a hit. Standard error is full of other numbers.
    [[nodiscard]] std::vector<const Column*> unproven(int part) const {
        auto open = open_to(part);
        const Column* other = chosen(3 - part);
        std::erase_if(open, [&](const Column* column) {
            const bool out_of_order = other != nullptr && (column->position < other->position) != (part == 1);
            return column->place.kind.on_errors || out_of_order || column->distance[part - 1] >= unrelated;
        });
        return open;
    }

    [[nodiscard]] const Column* by_label_or_hits(int part) const {
        const auto merit = [&](const Column* column) {
            const bool hits = column->bits[part - 1] >= convincing_bits;
            const bool labelled = column->place.kind.label == part;
            return std::tuple(hits || labelled, hits, labelled, column->right_type[part - 1],
                              !column->place.kind.on_errors, column->bits[part - 1], -column->distance[part - 1],
                              part == 1 ? -column->position : column->position);
        };
        const auto open = open_to(part);
        const auto best = std::ranges::max_element(open, {}, merit);
        return best != open.end() && std::get<0>(merit(*best)) ? *best : nullptr;
    }

    [[nodiscard]] const Column* by_known_mistake(int part, bool only_nearer) const {
        constexpr int most_tried = 4;
        auto open = unproven(part);
        std::erase_if(open, [&](const Column* column) {
            return only_nearer != (column->distance[part - 1] <= column->distance[2 - part]);
        });
        std::ranges::stable_sort(open, {}, [&](const Column* column) { return column->distance[part - 1]; });
        for (const Column* column : open | std::views::take(most_tried)) {
            std::vector<Observation> seen;
            bool any_wrong = false;
            for (std::size_t i = 0; i < trials_.size() && column->varies && column->tells_parts_apart; ++i) {
                if (column->values[i] == nullptr) continue;
                seen.push_back(trials_[i]->observed(part, column->values[i]->value));
                if (trials_[i]->is_right(testing_, part, seen.back().given)) continue;
                std::swap(seen.front(), seen.back());
                any_wrong = true;
            }
            // One that is the other part's answer may be printed twice.
            const bool is_the_other = column->bits[2 - part] >= convincing_bits && chosen(3 - part) != nullptr &&
                                      column->place.kind != chosen(3 - part)->place.kind;
            if (any_wrong && !is_the_other && !testing_.fitting_mistakes(seen, limits_).empty()) return column;
        }
        return nullptr;
    }

    // The second of just two values that are printed alike.
    [[nodiscard]] const Column* beside_the_other(int part) const {
        if (chosen(3 - part) == nullptr) return nullptr;
        auto alike = unproven(part);
        std::erase_if(alike, [&](const Column* column) { return column->place.kind != chosen(3 - part)->place.kind; });
        if (alike.size() != 1) return nullptr;
        // Before an answer comes what led to it, but after one comes little else.
        const bool plausible =
            alike[0]->always_nothing || alike[0]->distance[part - 1] < (part == 1 ? same_order : not_absurd);
        return plausible ? alike[0] : nullptr;
    }

    [[nodiscard]] const Column* nearest(int part, double within) const {
        auto open = unproven(part);
        std::erase_if(open, [&](const Column* column) {
            return column->bits[2 - part] >= convincing_bits || column->always_nothing;
        });
        const auto best =
            std::ranges::min_element(open, {}, [&](const Column* column) { return column->distance[part - 1]; });
        return best != open.end() && (*best)->distance[part - 1] < within ? *best : nullptr;
    }

    // When nothing was ever right, the one or two values that it prints must be its answers.
    void take_what_is_left(int only_part, bool trusting) {
        const auto candidates = [&](int part) {
            auto open = unproven(part);
            std::erase_if(open, [&](const Column* column) {
                return !trusting && !column->always_nothing && column->distance[part - 1] > not_absurd;
            });
            if (std::ranges::any_of(open, &Column::varies) && open.size() > 2)
                std::erase_if(open, std::mem_fn(&Column::always_nothing));
            return open.size() <= 2 || trusting ? open : decltype(open)();
        };
        const auto first = candidates(1);
        const auto second = candidates(2);
        const bool just_one = !first.empty() && !second.empty() && first.front() == second.back();
        const int its_part = !just_one                                        ? 0
                             : only_part > 0                                  ? only_part
                             : first[0]->distance[0] <= first[0]->distance[1] ? 1
                                                                              : 2;
        if (!first.empty() && its_part != 2) take(1, first.front());
        if (!second.empty() && its_part != 1) take(2, second.back());
    }

    std::span<const TrialPtr> trials_;
    const Testing& testing_;
    int usual_status_;
    const Limits& limits_;
    std::vector<Column> columns_;
    std::array<std::string, 2> constant_lines_;
    std::array<const Column*, 2> chosen_{};
};

AnswerReader learn_with_status(int usual_status, std::span<const TrialPtr> trials, const Testing& testing, int part,
                               bool trusting, const Limits& limits) {
    AnswerReader reader{.usual_status = usual_status};
    Learner learner(trials, testing, usual_status, limits);
    auto chosen = learner.choose(part, trusting);
    // The user says that its one answer is this part's, though it looks like the other's.
    if (part > 0 && chosen[part - 1] == nullptr && chosen[2 - part] != nullptr && chosen[2 - part]->possible[part - 1])
        std::swap(chosen[0], chosen[1]);
    for (const int each : {1, 2}) {
        const Column* column = chosen[each - 1];
        const bool judged = part == 0 || part == each;
        if (column == nullptr && judged) reader.constant_lines[each - 1] = learner.constant_line(each);
        if (column == nullptr) continue;
        reader.was_right[each - 1] = column->bits[each - 1] >= convincing_bits;
        if (judged) reader.places[each - 1] = column->place;
    }
    reader.output_varies = std::ranges::any_of(learner.columns(), &Column::varies);
    return reader;
}

} // namespace

const PrintedValue* AnswerPlace::in(const Trial& trial, int usual_status) const {
    const bool from_end = after && trial.ended_well(usual_status);
    const auto found = std::ranges::find_if(trial.values, [&](const PrintedValue& value) {
        return value.kind == kind && (from_end ? value.after == after : value.before == before);
    });
    return found == trial.values.end() ? nullptr : &*found;
}

AnswerReader AnswerReader::learn(std::span<const TrialPtr> trials, const Testing& testing, int part, bool trusting,
                                 const Limits& limits) {
    // A status that every run ends with is the program's habit rather than a crash, if it says nothing on standard
    // error or has given both answers by then, as one does that waits for Enter.
    const int status = trials[0]->run.status;
    if (status > 0 && status < ProgramRun::signal_base &&
        every_trial(trials, [&](const Trial& trial) { return trial.run.status == status && !trial.values.empty(); })) {
        AnswerReader reader = learn_with_status(status, trials, testing, part, trusting, limits);
        const auto is_sure = [&](int each) {
            return reader.was_right[each - 1] || (reader.knows(each) && reader.places[each - 1]->kind.label == each);
        };
        if ((is_sure(1) && is_sure(2)) ||
            every_trial(trials, [](const Trial& trial) { return trial.run.errors.empty(); }))
            return reader;
    }
    return learn_with_status(0, trials, testing, part, trusting, limits);
}

} // namespace searchlight
