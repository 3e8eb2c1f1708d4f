#include "solvers/valves/diagnosis/program_search.hpp"

#include <algorithm>
#include <cstdlib>
#include <map>
#include <numeric>
#include <set>

#include "solvers/valves/network.hpp"

namespace searchlight::valves {
namespace {

using recording::Column;
using recording::Table;
using recording::Tick;
using History = HistoryColumn::Kind;

// The orders in which programs number the valves: all of them or those with flow, and with the start at either end.
std::vector<Numbering> numberings(const Cave& cave, Place start) {
    Numbering by_file(cave.size());
    std::iota(by_file.begin(), by_file.end(), 0);
    Numbering by_name = by_file;
    Numbering by_rate = by_file;
    std::ranges::sort(by_name, {}, [&](Place place) { return cave[place].name; });
    std::ranges::stable_sort(by_rate, {}, [&](Place place) { return -cave[place].rate; });
    std::vector<Numbering> all;
    for (Numbering order : {by_file, by_name, by_rate}) {
        all.push_back(order);
        std::erase_if(order, [&](Place place) { return cave[place].rate == 0 && place != start; });
        all.push_back(order);
        std::erase(order, start);
        all.emplace_back(order).push_back(start);
        order.insert(order.begin(), start);
        all.push_back(order);
    }
    return all;
}

// The valves with flow that a value holds; none if it is no set of valves.
std::optional<std::set<Place>> valves_in(const recording::Value& value, const Cave& cave, const Numbering& bits,
                                         const Numbering& numbering) {
    std::set<Place> valves;
    if (!bits.empty()) {
        if (!value.is_number() || value.number < 0 || bits.size() > 62 || value.number >> bits.size() != 0)
            return std::nullopt;
        for (std::size_t bit = 0; bit < bits.size(); ++bit) {
            if ((value.number >> bit & 1) != 0) valves.insert(bits[bit]);
        }
    } else if (value.is_text()) {
        for (Place place = 0; place < cave.size(); ++place) {
            if (value.text.contains(cave[place].name)) valves.insert(place);
        }
    } else if (value.kind == recording::Value::Kind::group) {
        for (std::size_t i = 0; i < value.items.size(); i += value.text == "dict" ? 2 : 1) {
            const recording::Value& item = *value.items[i];
            const Place valve =
                valve_in(item.text == "tuple" && !item.items.empty() ? *item.items[0] : item, cave, numbering);
            if (valve == nowhere) return std::nullopt;
            valves.insert(valve);
        }
    } else {
        return std::nullopt;
    }
    std::erase_if(valves, [&](Place place) { return cave[place].rate == 0; });
    return valves;
}

// The plans of one agent that open one valve or two.
std::vector<Progress> short_plans(const Cave& cave, const Rules& rules) {
    const Network network = collapse(cave, rules.start, rules.minutes);
    std::vector<Progress> plans;
    const auto valves = static_cast<std::uint8_t>(std::min(network.size(), 8));
    for (std::uint8_t first = 0; first < valves; ++first) {
        for (std::uint8_t second = 0; second < valves; ++second) {
            const std::array order{first, second};
            const Route route = route_through(network, std::span(order).first(first == second ? 1 : 2));
            if (route.back().minute < rules.minutes) plans.push_back({route, route.back().minute});
        }
    }
    return plans;
}

// Gives how well the reading fits: for how many short plans a row has the right valve, minute and history.
int learn_history(ProgramSearch& search, std::span<const Progress> plans) {
    search.history.clear();
    std::vector<std::vector<Tick>> rows;
    int met = 0;
    for (const Progress& plan : plans) {
        rows.push_back(search.rows_at({&plan.opened.back().valve, 1}, plan));
        rows.back() = recording::sample_of(rows.back(), 60);
        met += rows.back().empty() ? 0 : 1;
    }
    int score = met;
    for (const Column& column : search.table->columns) {
        if (!column.varies ||
            std::ranges::count(search.places, &column) + std::ranges::count(search.clocks, &column) > 0)
            continue;
        std::vector<HistoryColumn> options;
        for (const bool lags : {false, true}) {
            for (const History kind : {History::total, History::released, History::flow, History::open, History::shut})
                options.push_back({&column, kind, {}, lags});
            for (const Numbering& bits : column.number(search.rows[0]) ? numberings(*search.cave, search.rules.start)
                                                                       : std::vector<Numbering>()) {
                for (const History kind : {History::open, History::shut})
                    options.push_back({&column, kind, bits, lags});
            }
        }
        const HistoryColumn* best = nullptr;
        int best_count = std::max(1, met * 6 / 10);
        for (const HistoryColumn& option : options) {
            if (!search.agrees(search.rows[0], option, {})) continue;
            int count = 0;
            int telling = 0; // the start's own value says nothing
            for (std::size_t i = 0; i < plans.size(); ++i) {
                const auto agrees = [&](Tick row) { return search.agrees(row, option, plans[i]); };
                if (std::ranges::none_of(rows[i], agrees)) continue;
                ++count;
                telling += agrees(search.rows[0]) ? 0 : 1;
            }
            if (count <= best_count || 3 * telling < count) continue;
            best_count = count;
            best = &option;
        }
        const auto is_like_best = [&](const HistoryColumn& known) { return known.kind == best->kind; };
        if (best == nullptr || std::ranges::any_of(search.history, is_like_best)) continue;
        score += best_count;
        search.history.push_back(*best);
    }
    return score;
}

// Each search begins at the start, with a clock that is new.
std::vector<ProgramSearch> searches_of(const Table& table, const Cave& cave, const Rules& rules,
                                       const Numbering& numbering) {
    ProgramSearch whole{.cave = &cave, .rules = rules, .table = &table, .numbering = numbering};
    const Tick first = table.rows[0];
    for (const Column& column : table.columns) {
        const auto is_valve = [&](Tick row) { return valve_in(column.at(row), cave, numbering) != nowhere; };
        const bool is_a_copy = std::ranges::any_of(whole.places, [&](const Column* known) {
            return table.share([&](Tick row) {
                return valve_in(column.at(row), cave, numbering) == valve_in(known->at(row), cave, numbering);
            }) == 1;
        });
        if (column.varies && !is_a_copy && valve_in(column.at(first), cave, numbering) == rules.start &&
            table.share(is_valve) > 0.95)
            whole.places.push_back(&column);
    }
    std::vector<ProgramSearch> searches;
    if (whole.places.empty() && numbering.empty()) {
        // A search that starts at the wrong valve is still a search.
        for (const Column& column : table.columns) {
            if (column.varies &&
                table.share([&](Tick row) { return valve_in(column.at(row), cave, numbering) != nowhere; }) > 0.95)
                whole.places = {&column};
            if (!whole.places.empty()) break;
        }
        if (whole.places.empty() || table.line->loops || whole.places[0]->origin != table.line ||
            whole.place(first) == nowhere)
            return searches;
    }
    for (std::size_t main = 0; main < whole.places.size() && (main == 0 || !numbering.empty()); ++main) {
        for (const Column& clock : table.columns) {
            const std::int64_t zero = clock.number(first).value_or(-1);
            const auto in_range = [&](Tick row) { return clock.number(row) > -30 && clock.number(row) < 60; };
            const bool is_new = zero == 0 || zero == 1 || zero == 4 || zero == 5 || (zero >= 20 && zero <= 32) ||
                                std::abs(zero - rules.minutes) <= 1;
            const bool takes_state = table.line->loops
                                         ? clock.origin == table.line && whole.places[main]->origin == table.line
                                         : clock.origin == table.line || whole.places[main]->origin == table.line;
            if (!clock.varies || !is_new || !takes_state || &clock == whole.places[main] ||
                table.share(in_range) < 0.95)
                continue;
            ProgramSearch search = whole;
            if (!numbering.empty()) search.places = {whole.places[main]};
            search.clocks = {&clock};
            search.direction = zero > 5 || zero >= rules.minutes ? -1 : 1;
            // A new search is a call from outside, or a queue in a new call. The first few may be of the puzzle's
            // example.
            constexpr std::size_t most_apart = 3;
            const recording::Recording& recording = *clock.recording;
            const auto root_of = [&](Tick tick) {
                while (recording.caller(tick) != recording::no_tick) {
                    Tick outer = recording.caller(tick);
                    if (recording.line(outer).function != table.line->function) outer = recording.caller(outer);
                    if (outer == recording::no_tick || recording.line(outer).function != table.line->function) break;
                    tick = outer;
                }
                return recording.entry(tick);
            };
            const std::size_t before = searches.size();
            for (Tick root = recording::no_tick; const Tick row : table.rows) {
                const bool may_begin = search.place(row) == search.place(first) && clock.number(row);
                if (may_begin && (searches.size() == before || root_of(row) != root)) {
                    root = root_of(row);
                    search.first_clock = static_cast<int>(*clock.number(row));
                    if (searches.size() == before || searches.back().first_clock != search.first_clock ||
                        searches.size() < before + most_apart)
                        searches.push_back(search);
                }
                if (searches.size() > before) searches.back().rows.push_back(row);
            }
        }
    }
    return searches;
}

} // namespace

Place valve_in(const recording::Value& value, const Cave& cave, const Numbering& numbering) {
    if (!numbering.empty())
        return value.is_number() && value.number >= 0 && value.number < std::ssize(numbering) ? numbering[value.number]
                                                                                              : nowhere;
    if (value.is_text()) return cave.find(value.text);
    // An object or a dictionary without its name is known by its rate, which no other valve has.
    const auto by_rate = [&]() -> Place {
        for (std::size_t i = 0; i < value.items.size(); ++i) {
            const std::string& label = !value.labels.empty()                ? value.labels[i]
                                       : i % 2 == 1 && value.text == "dict" ? value.items[i - 1]->text
                                                                            : value.text;
            if (!(label.contains("flow") || label.contains("rate")) || !value.items[i]->is_number()) continue;
            const auto found = std::ranges::find(cave.valves, value.items[i]->number, &Valve::rate);
            return value.items[i]->is(0)        ? cave.find("AA")
                   : found != cave.valves.end() ? static_cast<Place>(found - cave.valves.begin())
                                                : nowhere;
        }
        return nowhere;
    };
    const auto is_text = [](const recording::Value* item) { return item->is_text(); };
    const auto name = std::ranges::find_if(value.items, is_text);
    const auto has_rate = [&](const recording::Value* item) { return item->is(cave[cave.find((*name)->text)].rate); };
    // A state also has a valve's name, but not that valve's tunnels or its rate under such a label.
    const bool is_valve = name != value.items.end() && cave.find((*name)->text) != nowhere &&
                          std::ranges::any_of(value.items, has_rate) &&
                          std::ranges::any_of(value.labels, [](const std::string& label) {
                              return label.contains("name") || label == "id" || label == "label";
                          });
    if (is_valve) return cave.find((*name)->text);
    return std::ranges::none_of(
               value.items,
               [&](const recording::Value* item) { return item->is_text() && cave.find(item->text) != nowhere; })
               ? by_rate()
               : nowhere;
}

bool ProgramSearch::agrees(Tick row, const HistoryColumn& column, const Progress& progress) const {
    const recording::Value& value = column.column->at(row);
    std::array<std::int64_t, 3> sums{};
    std::set<Place> open;
    for (const Visit& visit : progress.opened) {
        if (column.lags && visit.minute == progress.minute) continue;
        const std::int64_t rate = (*cave)[visit.valve].rate;
        sums[0] += rate * (rules.minutes - visit.minute);
        sums[1] += rate * std::max(0, progress.minute - visit.minute);
        sums[2] += rate;
        open.insert(visit.valve);
    }
    // A heap gives up its least entry first, so scores in one are negated.
    if (column.kind < History::open)
        return value.is_number() && std::abs(value.number) == sums[std::to_underlying(column.kind)];
    const auto valves = valves_in(value, *cave, column.bits, numbering);
    if (!valves || column.kind == History::open) return valves == open;
    return std::ssize(*valves) + std::ssize(open) == cave->flowing() &&
           std::ranges::none_of(open, [&](Place valve) { return valves->contains(valve); });
}

std::vector<Tick> ProgramSearch::rows_at(std::span<const Place> valves, const Progress& progress) const {
    std::vector<Tick> found;
    const int wanted = progress.minute - (progress.minute > 0 ? early : 0);
    for (const Tick row : rows) {
        bool is_then = false;
        bool is_there = valves.empty();
        for (std::size_t i = 0; i < clocks.size(); ++i) is_then = is_then || minute(row, i) == wanted;
        for (std::size_t i = 0; i < places.size() && is_then; ++i)
            is_there = is_there || std::ranges::count(valves, place(row, i)) > 0;
        if (is_then && is_there &&
            std::ranges::all_of(history, [&](const HistoryColumn& column) { return agrees(row, column, progress); }))
            found.push_back(row);
    }
    return found;
}

namespace {

struct Reading {
    ProgramSearch search;
    int score = 0; // as learn_history gives it
    int fit = 0;   // of its minutes to the part's: 2 if they are the same, and 1 if they are not known
};

// None if the rows are not those of a search for a plan.
std::optional<Reading> read_as_search(ProgramSearch search, std::span<const Progress> plans, Ways& ways) {
    const Rules& rules = search.rules;
    std::map<Place, std::set<int>> minutes;
    for (const Tick row : search.rows) minutes[search.place(row)].insert(search.minute(row));
    minutes.erase(nowhere);
    int latest = 0;
    int farthest = 0;
    for (const auto& [place, seen] : minutes) {
        latest = std::max(latest, *seen.rbegin());
        for (Place other = 0; other < search.cave->size(); ++other)
            farthest = std::max(farthest, ways.from(place).distance(other));
        const int distance = ways.from(rules.start).distance(place);
        search.by_minute |=
            distance > 0 && seen.contains(distance) && seen.contains(distance + 1) && seen.contains(distance + 2);
    }
    search.by_minute &= minutes[rules.start].size() > 1;
    search.has_arrivals = std::ranges::all_of(plans,
                                              [&](const Progress& plan) {
                                                  const std::set<int>& seen = minutes[plan.opened[0].valve];
                                                  return seen.empty() || !seen.contains(plan.opened[0].minute) ||
                                                         seen.contains(plan.opened[0].minute - 1);
                                              }) &&
                          std::ranges::any_of(plans, [&](const Progress& plan) {
                              return minutes[plan.opened[0].valve].contains(plan.opened[0].minute);
                          });
    ProgramSearch on_arrival = search;
    on_arrival.early = 1;
    int score = learn_history(search, plans);
    if (const int other = search.by_minute || search.has_arrivals ? 0 : learn_history(on_arrival, plans);
        other > score) {
        score = other;
        search = std::move(on_arrival);
    }
    // A search for distances has a valve, a count and a set too. But it counts up, and no further than the cave is
    // wide.
    const bool has_sum =
        std::ranges::any_of(search.history, [](const HistoryColumn& any) { return any.kind < History::open; });
    const bool is_search =
        search.direction < 0 || has_sum || (latest > farthest + 1 && (!search.history.empty() || latest >= 24));
    // A search that sets out from another valve with some time gone has only had its first move made for it.
    if (search.place(search.rows[0]) != rules.start && search.first_clock != (search.direction < 0 ? rules.minutes : 0))
        return std::nullopt;
    // A line that reads the input has a valve and a number in hand too, once for each valve and perhaps for each part.
    const std::size_t rows = search.table->rows.size();
    if (search.history.empty() && (rows == search.cave->size() || rows == 2 * std::size_t{search.cave->size()}))
        return std::nullopt;
    // Small numbers often fit by chance, so valves that are numbers have to fit well.
    if (!is_search || (!search.numbering.empty() && 2 * score < 3 * std::ssize(plans))) return std::nullopt;
    const int length = search.direction < 0 ? search.first_clock : search.first_clock > 1 ? 26 : latest > 27 ? 30 : 0;
    return Reading{std::move(search), score, length == 0 ? 1 : std::abs(length - rules.minutes) <= 1 ? 2 : 0};
}

} // namespace

std::optional<ProgramSearch> search_in(const std::vector<Table>& tables, const Cave& cave, const Task& task,
                                       const Limits& limits) {
    constexpr Place most_valves = 64;
    if (cave.size() > most_valves) return std::nullopt;
    const Rules rules = rules_of(cave, task);
    const std::vector<Progress> plans = short_plans(cave, rules);
    Ways ways(cave.graph());
    std::vector<Numbering> orders = numberings(cave, rules.start);
    orders.insert(orders.begin(), Numbering());
    std::vector<Reading> readings;
    for (const Numbering& numbering : orders) {
        if (!readings.empty() && readings[0].search.numbering.empty()) break;
        for (const Table& table : tables) {
            for (ProgramSearch& search : searches_of(table, cave, rules, numbering)) {
                if (limits.expired()) return std::nullopt;
                if (auto reading = read_as_search(std::move(search), plans, ways))
                    readings.push_back(std::move(*reading));
            }
        }
    }
    if (readings.empty()) return std::nullopt;
    const int fit = std::ranges::max(readings, {}, &Reading::fit).fit;
    std::erase_if(readings, [&](const Reading& any) { return any.fit < fit; });
    std::ranges::stable_sort(readings, {}, [](const Reading& any) { return any.search.rows[0]; });
    // Part 1 comes first and part 2 last. Of the lines of one search, the first is where it takes up a state.
    const Reading* chosen = readings.data();
    for (const Reading& reading : readings) {
        const bool is_later = reading.search.rows[0] > chosen->search.rows.back() + 20;
        const bool fits_as_well =
            reading.search.table != chosen->search.table || 5 * reading.score >= 4 * chosen->score;
        const bool fits_better =
            4 * reading.score > 5 * chosen->score && (!is_later || reading.search.table == chosen->search.table);
        if (fits_better || (is_later && task.part == 2 && fits_as_well)) chosen = &reading;
    }
    // A single search with the other part's minutes is that part's, and this one's was not recorded.
    const auto is_apart = [&](const Reading& other) {
        return other.search.rows.back() < chosen->search.rows[0] || other.search.rows[0] > chosen->search.rows.back();
    };
    if (fit == 0 && std::ranges::none_of(readings, is_apart)) return std::nullopt;
    std::optional best = chosen->search;
    if (best->places.size() < 2) return best;
    // Each of two agents may have a clock of its own.
    for (const Column& clock : best->table->columns) {
        if (clock.varies && &clock != best->clocks[0] && best->direction < 0 &&
            clock.number(best->rows[0]) == best->first_clock)
            best->clocks.push_back(&clock);
    }
    return best;
}

} // namespace searchlight::valves
