#include "solvers/recording/table.hpp"

#include <array>
#include <cstdlib>
#include <utility>

#include <fmt/format.h>

#include "solvers/kit/random.hpp"
#include "solvers/text/encoding.hpp"
#include "solvers/text/text.hpp"

namespace searchlight::recording {
namespace {

// The items of a collection such as a queue are no columns, since they do not keep their places.
bool has_fixed_items(const Value& value) {
    constexpr std::size_t longest_list = 4;
    if (value.text == "list") return value.items.size() <= longest_list;
    return !value.text.ends_with("set") && value.text != "dict" && value.text != "deque" &&
           (!value.labels.empty() || value.items.size() <= 2 * longest_list);
}

void add_columns(Table& table, const Column& column, const Value& value) {
    if (std::ranges::count(table.columns, column.label, &Column::label) == 0) table.columns.push_back(column);
    for (std::size_t i = 0; column.path.size() < 2 && has_fixed_items(value) && i < value.items.size(); ++i) {
        Column item = column;
        item.path.push_back(static_cast<std::uint8_t>(i));
        item.label += value.labels.empty() ? fmt::format("[{}]", i) : "." + printable(value.labels[i]);
        add_columns(table, item, *value.items[i]);
    }
}

void find_columns(Table& table, const Recording& recording) {
    for (const Tick row : {table.rows[table.rows.size() / 2], table.rows.back(), table.rows.front()}) {
        for (const Variable& variable : recording.variables(row)) {
            if (variable.assigned == no_tick || variable.name == Recording::returned) continue;
            const CodeLine& origin = recording.line(variable.assigned);
            const bool is_later = origin.number > table.line->number;
            if (is_later && recording.variable(table.rows[0], variable.name) == nullptr) continue;
            add_columns(table, {&recording, variable.name, {}, printable(recording.names[variable.name]), &origin},
                        *variable.value);
        }
    }
    for (Column& column : table.columns) {
        const Value* first = &column.at(table.sample[0]);
        column.varies = table.share([&](Tick row) { return &column.at(row) != first; }) > 0;
    }
}

// The first letter of the usual names that the two differ by, such as x for `nx` and `ny`; 0 if there are none.
char family_of(const std::string& first, const std::string& second) {
    using Names = std::pair<std::string_view, std::string_view>;
    constexpr std::array<Names, 5> usual{{{"x", "y"}, {"row", "col"}, {"row", "column"}, {"r", "c"}, {"i", "j"}}};
    for (const auto& [one, other] : usual) {
        std::string all = first;
        for (std::size_t at = first.rfind(one); at != std::string::npos; at = first.substr(0, at).rfind(one)) {
            if (std::string(first).replace(at, one.size(), other) == second ||
                all.replace(at, one.size(), other) == second)
                return one[0];
        }
    }
    return 0;
}

bool are_neighbours(const Column& first, const Column& second) {
    if (first.path.empty() || first.name != second.name) return false;
    std::vector<std::uint8_t> following = first.path;
    ++following.back();
    return second.path == following;
}

bool are_unpacked_together(const Column& first, const Column& second) {
    std::string code(first.origin->code());
    std::erase(code, ' ');
    return first.origin == second.origin && code.contains(first.label + "," + second.label);
}

} // namespace

const Value& Column::at(Tick tick) const {
    static const Value none;
    const Variable* variable = recording->variable(tick, name);
    if (variable == nullptr) return none;
    const Value* value = variable->value;
    for (const std::uint8_t index : path) value = index < value->items.size() ? value->items[index] : &none;
    return *value;
}

std::optional<Cell> ColumnPair::at(Tick tick) const {
    constexpr std::int64_t farthest = 10'000;
    const auto one = first.number(tick);
    const auto other = second.number(tick);
    const auto is_near = [](std::int64_t number) { return number > -farthest && number < farthest; };
    if (!one || !other || !is_near(*one) || !is_near(*other)) return std::nullopt;
    return swapped ? Cell(*other, *one) : Cell(*one, *other);
}

std::vector<ColumnPair> Table::pairs() const {
    std::vector<const Column*> numbers;
    for (const Column& column : columns) {
        if (share([&](Tick row) { return column.at(row).is_number(); }) > 0.8) numbers.push_back(&column);
    }
    std::vector<ColumnPair> found;
    for (const Column* first : numbers) {
        for (const Column* second : numbers) {
            if (first == second || (!first->varies && !second->varies)) continue;
            const char family = family_of(lower_case(first->label), lower_case(second->label));
            const bool is_in_order = family_of(lower_case(second->label), lower_case(first->label)) == 0;
            if (family != 0 ||
                (is_in_order && (are_neighbours(*first, *second) || are_unpacked_together(*first, *second))))
                found.push_back({*first, *second, family});
        }
    }
    std::ranges::stable_sort(found, {}, [](const ColumnPair& pair) { return pair.family == 0; });
    return found;
}

std::vector<Tick> sample_of(std::span<const Tick> ticks, std::size_t most) {
    if (ticks.size() <= most) return {ticks.begin(), ticks.end()};
    Random random(1);
    std::vector<Tick> sample;
    sample.reserve(most);
    for (std::size_t i = 0; i < most; ++i)
        sample.push_back(ticks[i * ticks.size() / most + random.below(ticks.size() / most)]);
    return sample;
}

std::vector<Table> tables_of(const Recording& recording) {
    std::vector<Table> tables;
    for (const CodeLine& line : recording.lines) {
        Table table{&line, line.ticks};
        std::erase_if(table.rows, [&](Tick tick) { return !recording.assigns(tick); });
        if (table.rows.empty()) continue;
        table.sample = sample_of(table.rows);
        find_columns(table, recording);
        tables.push_back(std::move(table));
    }
    std::ranges::sort(tables, {}, [](const Table& table) { return table.rows[0]; });
    return tables;
}

} // namespace searchlight::recording
