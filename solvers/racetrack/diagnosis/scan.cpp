#include "solvers/racetrack/diagnosis/scan.hpp"

#include <algorithm>
#include <cstdlib>
#include <ranges>
#include <set>

namespace searchlight::racetrack {
namespace {

using recording::Column;
using recording::ColumnPair;
using recording::Table;
using recording::Tick;

// One way to read a row as a pair of cells.
struct PairReading {
    std::function<std::optional<CellPair>(Tick)> at;
    Column start;
    Column end;
    bool swapped = false;
};

double share_on_track(const Table& table, const ColumnPair& cell, const Map& map) {
    return table.share([&](Tick row) { return cell.at(row) && map.is_track(*cell.at(row)); });
}

// The way round in which the pair is nearly always on the track.
std::optional<ColumnPair> on_track(const Table& table, const ColumnPair& pair, const Map& map) {
    const ColumnPair best = std::ranges::max({pair, pair.turned(true)}, {},
                                             [&](const ColumnPair& any) { return share_on_track(table, any, map); });
    return share_on_track(table, best, map) > 0.97 ? std::optional(best) : std::nullopt;
}

// The start belongs to the outer loop, so it changes less often.
double share_changing(const Table& table, const ColumnPair& cell) {
    return table.share([&](Tick row) {
        const auto place = std::ranges::lower_bound(table.rows, row);
        return place != table.rows.begin() && cell.at(place[-1]) != cell.at(row);
    });
}

bool share_a_column(const ColumnPair& a, const ColumnPair& b) {
    return std::set{a.first.label, a.second.label, b.first.label, b.second.label}.size() < 4;
}

// Whole cells come first, then offsets, and then places along the track.
std::vector<PairReading> readings_of(const Table& table, const MeasuredMap& measured, int reach) {
    const Map& map = *measured.map;
    std::vector<PairReading> readings;
    std::vector<PairReading> offsets;
    std::vector<ColumnPair> pairs = table.pairs();
    std::erase_if(pairs, [&](const ColumnPair& pair) { return pair.first.origin->number > table.line->number; });
    std::vector<ColumnPair> starts;
    for (const ColumnPair& pair : pairs) {
        if (const auto start = on_track(table, pair, map)) starts.push_back(*start);
    }
    std::ranges::stable_sort(starts, {}, [&](const ColumnPair& start) { return share_changing(table, start); });
    for (const ColumnPair& start : starts) {
        for (const ColumnPair& pair : pairs) {
            if (share_a_column(start, pair)) continue;
            const ColumnPair end = on_track(table, pair, map).value_or(pair.turned(start.swapped));
            const auto within_reach = [&](Cell origin, int most, Tick row) {
                const auto cell = end.at(row);
                return cell && std::abs(cell->x - origin.x) <= most && std::abs(cell->y - origin.y) <= most;
            };
            const bool is_near = table.share([&](Tick row) {
                return start.at(row) && within_reach(*start.at(row), reach + 2, row);
            }) > 0.97;
            const bool is_offset = table.share([&](Tick row) { return within_reach({}, reach + 2, row); }) > 0.97 &&
                                   std::abs(table.share([&](Tick row) {
                                       return end.at(row) && std::min(end.at(row)->x, end.at(row)->y) < 0;
                                   }) - 0.6) < 0.4 &&
                                   table.share([&](Tick row) {
                                       return end.at(row) && std::max(end.at(row)->x, end.at(row)->y) > reach + 2;
                                   }) == 0;
            const bool is_cell =
                (is_near || on_track(table, pair, map)) && share_changing(table, end) >= share_changing(table, start);
            if (!is_offset && !is_cell) continue;
            const auto at = [=](Tick row) -> std::optional<CellPair> {
                const auto from = start.at(row);
                const auto to = end.at(row);
                return from && to ? std::optional(CellPair(*from, is_offset ? *from + *to : *to)) : std::nullopt;
            };
            (is_offset ? offsets : readings).push_back({at, start.first, end.second, start.swapped});
        }
    }
    std::ranges::move(offsets, std::back_inserter(readings));

    const auto is_along = [&](const Column& column) {
        return column.varies && column.origin->loops && table.share([&](Tick row) {
            return column.number(row) >= 0 && column.number(row) <= measured.honest;
        }) > 0.97;
    };
    const std::vector<Cell> route = measured.route_to(map.end);
    for (const Column& start : starts.empty() ? std::span(table.columns) : std::span<const Column>()) {
        for (const Column& end : table.columns) {
            if (&start == &end || end.origin != table.line || !is_along(start) || !is_along(end) ||
                table.share([&](Tick row) { return end.number(row) > std::max(map.width, measured.honest / 2); }) < 0.2)
                continue;
            const auto at = [=](Tick row) -> std::optional<CellPair> {
                const auto from = static_cast<std::size_t>(start.number(row).value_or(-1));
                const auto to = static_cast<std::size_t>(end.number(row).value_or(-1));
                return std::max(from, to) < route.size() ? std::optional(CellPair(route[from], route[to]))
                                                         : std::nullopt;
            };
            readings.push_back({at, start, end});
        }
    }
    return readings;
}

// In part 1 a program may try each wall, which stands for the cheat through it.
std::optional<PairReading> reading_by_walls(const Table& table, const MeasuredMap& measured) {
    const Map& map = *measured.map;
    for (const ColumnPair& pair : table.pairs()) {
        for (const ColumnPair& wall : {pair, pair.turned(true)}) {
            if (table.share([&](Tick row) { return wall.at(row) && map.is_wall(*wall.at(row)); }) < 0.99) continue;
            const auto at = [wall, &measured](Tick row) -> std::optional<CellPair> {
                const Cell cell = wall.at(row).value_or(Cell());
                for (const Cell way : directions) {
                    const CellPair ends(cell - way, cell + way);
                    if (measured.in_play(ends.first) && measured.in_play(ends.second) &&
                        measured.before(ends.first) < measured.before(ends.second))
                        return ends;
                }
                return CellPair(cell, cell);
            };
            return PairReading{at, wall.first, wall.second};
        }
    }
    return std::nullopt;
}

// A flood also has two cells in hand. But they are neighbours, or one of them is its source.
bool jumps(const Table& table, const PairReading& reading, const MeasuredMap& measured) {
    for (const auto cell : {&CellPair::first, &CellPair::second}) {
        const auto is_source = [&](Tick row) {
            const auto pair = reading.at(row);
            return pair && (*pair.*cell == measured.map->start || *pair.*cell == measured.map->end);
        };
        if (table.share(is_source) > 0.97) return false;
    }
    return table.share([&](Tick row) {
        const auto pair = reading.at(row);
        return pair && measured.in_play(pair->first) && measured.in_play(pair->second) &&
               std::abs(measured.before(pair->first) - measured.before(pair->second)) >
                   manhattan(pair->first, pair->second);
    }) > 0.02;
}

// A new sweep begins when the first start comes up again.
std::vector<Scan> sweeps_of(const Table& table, const PairReading& reading) {
    constexpr std::size_t most_sweeps = 4;
    std::vector<Scan> sweeps;
    for (const bool divides : {true, false}) {
        sweeps.clear();
        for (const Tick row : table.rows) {
            const auto pair = reading.at(row);
            if (!pair) continue;
            if (sweeps.empty() || (divides && pair->first == sweeps.back().pairs[0].first &&
                                   pair->first != sweeps.back().pairs.back().first))
                sweeps.push_back(
                    {.table = &table, .start = reading.start, .end = reading.end, .swapped = reading.swapped});
            Scan& sweep = sweeps.back();
            sweep.rows.push_back(row);
            sweep.pairs.push_back(*pair);
            sweep.longest = std::max(sweep.longest, manhattan(pair->first, pair->second));
        }
        if (sweeps.size() <= most_sweeps) break;
    }
    return sweeps;
}

} // namespace

std::vector<Scan> scans_in(const recording::Recording& recording, const std::vector<Table>& tables,
                           const MeasuredMap& measured, const Task& task) {
    constexpr int longest_short = 6; // a square round a reach of 3
    const int reach = std::max(Rules::of(task).length, 20);
    std::vector<Scan> scans;
    for (const Table& table : tables) {
        if (table.rows.size() < (table.line->loops ? 3 : 20)) continue;
        const std::vector<PairReading> readings = readings_of(table, measured, reach);
        const auto reading =
            std::ranges::find_if(readings, [&](const PairReading& any) { return jumps(table, any, measured); });
        if (reading != readings.end()) std::ranges::move(sweeps_of(table, *reading), std::back_inserter(scans));
    }
    const bool tries_short = std::ranges::any_of(scans, [](const Scan& scan) { return scan.longest <= longest_short; });
    for (const Table& table : tables) {
        const bool may_fit = Rules::of(task).length == 2 && !tries_short && table.rows.size() >= 20 &&
                             table.rows.size() <= 4 * measured.map->count();
        const auto reading = may_fit ? reading_by_walls(table, measured) : std::nullopt;
        if (reading && jumps(table, *reading, measured))
            std::ranges::move(sweeps_of(table, *reading), std::back_inserter(scans));
    }
    // Part 2 has long jumps, and comes last. Part 1 may try long ones too, but then it comes first.
    const bool is_long = Rules::of(task).length > longest_short;
    if (is_long) std::erase_if(scans, [](const Scan& scan) { return scan.longest <= longest_short; });
    if (scans.empty()) return scans;
    std::ranges::sort(scans, {}, [](const Scan& scan) { return scan.rows[0]; });
    // Long jumps that begin after a number has been printed are those of part 2.
    const auto prints_first = [&](const recording::CodeLine& line) {
        return line.code().starts_with("print(") && !line.code().ends_with("\")") && !line.code().ends_with("')") &&
               !line.ticks.empty() && line.ticks[0] < scans[0].rows[0];
    };
    if (!is_long && scans[0].longest > longest_short && std::ranges::any_of(recording.lines, prints_first)) return {};
    // Reading the map may go through the walls too, so the last loop over them is the one that tries them.
    if (!is_long && !tries_short && scans[0].longest == 2) {
        const Tick begun = std::ranges::find(scans | std::views::reverse, 2, &Scan::longest)->rows[0];
        std::erase_if(scans, [&](const Scan& scan) { return scan.rows.back() < begun; });
    }
    const Scan& anchor =
        is_long ? *std::ranges::max_element(scans, {}, [](const Scan& scan) { return scan.rows.back(); }) : scans[0];
    Tick first = anchor.rows[0];
    // A short last loop goes through what a longer one has collected.
    for (const Scan& scan : scans) {
        if (is_long && scan.rows.size() > 2 * anchor.rows.size() && scan.rows.back() < anchor.rows[0] &&
            scan.rows.back() + 100 > anchor.rows[0])
            first = std::min(first, scan.rows[0]);
    }
    const Tick last = anchor.rows.back();
    std::erase_if(scans, [&](const Scan& scan) { return scan.rows.back() < first || scan.rows[0] > last; });
    return scans;
}

} // namespace searchlight::racetrack
