#include "solvers/recording/search.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "solvers/text/encoding.hpp"

namespace searchlight::recording {
namespace {

enum Kind : std::uint8_t { line_run, suspect };

// A Step's `extra` is its tick.
Tick tick_of(const Step& step) { return static_cast<Tick>(step.extra); }

// "pos" for the items of one variable, and "x, y" for two variables.
std::string label_of(const ColumnPair& cell) {
    const std::string& first = cell.first.label;
    return cell.first.path.empty() ? first + ", " + cell.second.label : first.substr(0, first.find_last_of("[."));
}

} // namespace

RecordedSearch::RecordedSearch(std::shared_ptr<const Recording> recording, Places places,
                               std::span<const Suspect> suspects)
    : recording_(std::move(recording)), places_(std::move(places)) {
    info_ = {.phases = {{"Your program, line by line", "Each step is a line that your program ran."}},
             .kinds = {{.name = "line", .item = true, .work = true},
                       {.name = "suspect", .item = true, .find = true, .work = true}},
             .item = "line",
             .is_log = true};
    for (const Suspect& any : suspects) suspects_.emplace(any.tick, any);
    if (places_.is_map()) find_cells();
    for (Place place = 0; !places_.is_grid() && place < places_.count; ++place) by_name_[places_.name(place)] = place;
}

// A pair is a cell if there is a line at which it is nearly always an open one. So is a pair that is named like it,
// such as a neighbour that has yet to be tested.
void RecordedSearch::find_cells() {
    const Grid grid = Grid::of(places_);
    const std::vector<Table> tables = tables_of(*recording_);
    std::map<char, bool> swapped_by_family;
    for (const bool is_sure : {true, false}) {
        for (const Table& table : tables) {
            std::vector<ColumnPair>& cells = cells_[table.line->function];
            for (const ColumnPair& pair : table.pairs()) {
                const auto share_open = [&](const ColumnPair& cell) {
                    return table.share([&](Tick row) {
                        const auto at = cell.at(row);
                        return at && grid.contains(*at) && (places_.open.empty() || places_.open[grid.place(*at)] != 0);
                    });
                };
                const auto overlaps = [&](const ColumnPair& known) {
                    return known.first.label == pair.first.label || known.second.label == pair.first.label;
                };
                const bool is_offset = table.share([&](Tick row) {
                    return pair.at(row) && std::max(pair.at(row)->x, pair.at(row)->y) > 1;
                }) == 0 || table.share([&](Tick row) {
                    return pair.at(row) && manhattan(*pair.at(row), {}) < 3;
                }) > 0.5 || pair.first.label.starts_with('d');
                if (std::ranges::any_of(cells, overlaps) || (is_offset && places_.count > 25)) continue;
                const bool swapped = is_sure
                                         ? std::pair(share_open(pair.turned(true)), pair.family != 'x') >
                                               std::pair(share_open(pair), false)
                                         : swapped_by_family.contains(pair.family) && swapped_by_family[pair.family];
                const double share = share_open(pair.turned(swapped));
                if (is_sure ? share < 0.97 || table.rows.size() < 3
                            : !swapped_by_family.contains(pair.family) || share < (pair.family != 0 ? 0.02 : 0.3))
                    continue;
                cells.push_back(pair.turned(swapped));
                swapped_by_family.try_emplace(pair.family, swapped);
            }
        }
    }
}

SourceLine RecordedSearch::source_of(const Step& step) const {
    const CodeLine& line = recording_->line(tick_of(step));
    return {line.file->name, line.number};
}

Steps RecordedSearch::run(Position& position) const {
    while (position.taken < recording_->size()) {
        co_yield checkpoint;
        const Tick tick = position.taken++;
        co_yield Step{.kind = suspects_.contains(tick) ? suspect : line_run, .extra = tick};
    }
}

Sentence RecordedSearch::describe(const Position& /*position*/, const Step& step) const {
    const CodeLine& line = recording_->line(tick_of(step));
    const std::string values = values_at(*recording_, tick_of(step));
    const char* action = recording_->entry(tick_of(step)) == tick_of(step) ? "is called" : "has run";
    return fmt::format("Line {} of {} {}{}{}", line.number, printable(line.file->name), action,
                       values.empty() ? "." : ":  ", values);
}

Inspection RecordedSearch::show(const Position& position) const {
    Inspection inspection;
    if (position.taken == 0) return inspection;
    const Tick tick = position.taken - 1;
    std::vector<Variable> variables = recording_->mentioned(tick);
    std::vector<Variable> others = recording_->variables(tick);
    std::ranges::stable_sort(others, std::greater(), &Variable::changed);
    for (const Variable& other : others) {
        if (std::ranges::count(variables, other.name, &Variable::name) == 0) variables.push_back(other);
    }
    for (const Variable& variable : variables)
        inspection.add(printable(recording_->names[variable.name]), variable.value->written());
    return inspection;
}

// In a graph a place is known by its name, and in a grid of rooms by the doors that lead to it.
void RecordedSearch::mark_value(Marks& marks, const Variable& variable) const {
    const std::string name = printable(recording_->names[variable.name]);
    holds(
        *variable.value,
        [&](const Value& value) {
            const auto named = value.is_text() ? by_name_.find(value.text) : by_name_.end();
            if (named != by_name_.end() && std::ranges::count(marks.places, named->second, &PlaceMark::place) == 0)
                marks.places.push_back({named->second, Role::current, name});
            if (!value.is_text() || !places_.is_grid() || places_.is_map() || !marks.paths.empty()) return false;
            constexpr std::string_view doors = "UDLR";
            const std::string_view path = std::string_view(value.text).substr(value.text.find_last_not_of(doors) + 1);
            std::vector rooms{places_.start};
            for (const char door : path) {
                if (rooms.back() != nowhere)
                    rooms.push_back(Grid::of(places_).neighbours(rooms.back())[doors.find(door)]);
            }
            // One letter is more likely a door than a path, unless its name says so.
            if (path.size() > (name.contains("path") ? 0U : 1U) && path != doors && rooms.back() != nowhere)
                marks.paths.push_back(PathMark::through(rooms, Role::current));
            return false;
        },
        variable.value->text == "tuple" || !variable.value->labels.empty() ? 1 : 0);
}

Marks RecordedSearch::mark(const Position& /*position*/, const Step* step) const {
    Marks marks;
    if (step == nullptr) return marks;
    const Tick tick = tick_of(*step);
    if (const auto found = suspects_.find(tick); found != suspects_.end() && found->second.subject)
        marks.paths.push_back(*found->second.subject);
    std::vector<Variable> variables = recording_->mentioned(tick);
    // What the line does not mention is marked too if it was assigned lately, since it is the state in hand.
    std::vector<Variable> others = recording_->variables(tick);
    std::ranges::stable_sort(others, std::greater(), [](const Variable& any) { return any.assigned + 1; });
    const std::size_t mentioned = variables.size();
    variables.insert(variables.end(), others.begin(), others.end());
    const auto cells = cells_.find(recording_->line(tick).function);
    for (std::size_t i = 0; i < variables.size() && (i < mentioned || marks.places.size() < 2); ++i) {
        if (variables[i].assigned == no_tick) continue;
        mark_value(marks, variables[i]);
        for (const ColumnPair& pair :
             cells != cells_.end() ? std::span(cells->second) : std::span<const ColumnPair>()) {
            const auto cell = pair.first.name == variables[i].name || pair.second.name == variables[i].name
                                  ? pair.at(tick)
                                  : std::nullopt;
            const Grid grid = Grid::of(places_);
            if (cell && grid.contains(*cell) &&
                std::ranges::count(marks.places, grid.place(*cell), &PlaceMark::place) == 0)
                marks.places.push_back({grid.place(*cell), Role::current, label_of(pair)});
        }
    }
    return marks;
}

} // namespace searchlight::recording
