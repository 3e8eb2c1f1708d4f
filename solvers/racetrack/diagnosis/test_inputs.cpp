// Maps to test a program on. An official map is one corridor through junctions, the cells whose coordinates are both
// odd. Such a map is made and shrunk as a list of junctions. A wild map is shrunk cell by cell.
#include <fmt/format.h>

#include <algorithm>

#include "solvers/kit/random.hpp"
#include "solvers/racetrack/fast/cheat_table.hpp"
#include "solvers/racetrack/fast/solve.hpp"
#include "solvers/racetrack/puzzle.hpp"
#include "solvers/text/words.hpp"

namespace searchlight::racetrack {
namespace {

constexpr int widest_sample = 30; // junctions

// A corridor, as the junctions that it passes. Their coordinates count junctions, not cells of the map.
struct JunctionPath {
    int side = 0;
    std::vector<Cell> cells;

    [[nodiscard]] Map map() const {
        Map made;
        made.width = made.height = 2 * side + 1;
        made.track.resize(made.count());
        for (std::size_t i = 0; i < cells.size(); ++i) {
            made.track[made.place(cells[i] + cells[i] + Cell(1, 1))] = 1;
            if (i > 0) made.track[made.place(cells[i] + cells[i - 1] + Cell(1, 1))] = 1;
        }
        made.start = cells.front() + cells.front() + Cell(1, 1);
        made.end = cells.back() + cells.back() + Cell(1, 1);
        return made;
    }

    static std::optional<JunctionPath> of(const MapPtr& map) {
        const auto measured = MeasuredMap::measure(map);
        if (!measured->has_route() || map->width != map->height) return std::nullopt;
        JunctionPath path{(map->width - 1) / 2};
        for (const Cell cell : measured->route_to(map->end)) {
            const Cell junction(cell.x / 2, cell.y / 2);
            if (cell.x % 2 == 1 && cell.y % 2 == 1 && Grid{path.side, path.side}.contains(junction))
                path.cells.push_back(junction);
        }
        return !path.cells.empty() && path.map().text() == map->text() ? std::optional(path) : std::nullopt;
    }

    // Joins one end of the path to a neighbour. If that closes a loop, the loop is cut open just after the neighbour.
    void move_an_end(Random& random, bool may_grow) {
        if (random.chance(50)) std::ranges::reverse(cells);
        const Cell next = cells.back() + directions[random.below(directions.size())];
        if (!Grid{side, side}.contains(next)) return;
        if (const auto met = std::ranges::find(cells, next); met != cells.end()) {
            std::reverse(met + 1, cells.end());
        } else if (may_grow) {
            cells.push_back(next);
        }
    }

    // Merges a column of junctions into the one before it, and likewise a row, and cuts out the loops that this makes.
    void squeeze(Random& random) {
        const int column = random.between(1, side - 1);
        const int row = random.between(1, side - 1);
        --side;
        for (const Cell cell : std::exchange(cells, {})) {
            const Cell moved(cell.x - (cell.x >= column ? 1 : 0), cell.y - (cell.y >= row ? 1 : 0));
            cells.erase(std::ranges::find(cells, moved), cells.end());
            cells.push_back(moved);
        }
    }

    void crop(int least_side) {
        const auto [left, right] = std::ranges::minmax(cells, {}, &Cell::x);
        const auto [top, bottom] = std::ranges::minmax(cells, {}, &Cell::y);
        const int needed = std::max({least_side, right.x - left.x + 1, bottom.y - top.y + 1});
        if (needed >= side) return;
        for (Cell& cell : cells) cell = cell - Cell(left.x, top.y);
        side = needed;
    }
};

// The smallest corridor on which a cheat can save the minimum. A solver may rely on the race being that long.
struct Least {
    int junctions;
    int side = 2;

    explicit Least(const Task& task)
        : junctions(std::min(Rules::of(task).minimum / 2 + 2, widest_sample * widest_sample / 2)) {
        while (side * side < junctions) ++side;
    }
};

std::int64_t cheats_on(const MapPtr& map, const Rules& rules) {
    return solve(map, {&rules, 1}, {})[0].score().value_or(0);
}

InputPtr shared(Map map) { return std::make_shared<const Map>(std::move(map)); }

InputPtr random_corridor(Random& random, int side, const Task& task) {
    const int area = side * side;
    const int least = std::max(Least(task).junctions, area / 2);
    const bool full = random.chance(30);
    const int wanted =
        full ? std::max(least, area - 1 - side / 10) : random.between(least, std::max(least, area * 19 / 20));
    const int x = random.below(side);
    JunctionPath path{side, {{x, random.below(side)}}};
    while (std::ssize(path.cells) < wanted) path.move_an_end(random, true);
    // On a small map it takes some luck to have a short cheat, or a long one.
    const bool ends_apart = full && random.chance(50);
    const auto is_dull = [&] {
        if (ends_apart) return manhattan(path.cells.front(), path.cells.back()) < side;
        return cheats_on(as_map(shared(path.map())), {2, Rules::of(task).minimum}) == 0;
    };
    for (int tries = random.chance(85) ? 40 : 0; tries > 0 && is_dull(); --tries) {
        for (int moves = 0; moves < side; ++moves) path.move_an_end(random, false);
    }
    return shared(path.map());
}

// The map less the rows and columns for which `drops` holds; nothing if S or E is in one.
template <class Drops>
std::optional<Map> without(const Map& map, const Drops& drops) {
    if (drops(map.start) || drops(map.end)) return std::nullopt;
    Map rest;
    for (int y = 0; y < map.height; ++y) {
        int x = 0;
        for (int column = 0; column < map.width; ++column) {
            const Cell cell(column, y);
            if (drops(cell)) continue;
            if (cell == map.start) rest.start = {x, rest.height};
            if (cell == map.end) rest.end = {x, rest.height};
            rest.track.push_back(map.track[map.place(cell)]);
            rest.width = ++x;
        }
        if (x > 0) ++rest.height;
    }
    return rest;
}

// Branches, loops, unequal sides and no border, in any mix.
InputPtr random_wild_map(Random& random, int side, const Task& task) {
    Map map = *as_map(random_corridor(random, side, task));
    for (int holes = random.between(1, side); holes > 0; --holes) map.track[random.below(map.count())] = 1;
    const bool top = random.chance(40);
    const bool left = random.chance(40);
    Map cut = *without(map, [&](Cell cell) { return (top && cell.y == 0) || (left && cell.x == 0); });
    return shared(MeasuredMap::measure(as_map(shared(cut)))->has_route() ? std::move(cut) : std::move(map));
}

void add_smaller_corridors(const JunctionPath& path, const Least& least, Random& random, std::vector<InputPtr>& found) {
    const auto add = [&](const auto& change) {
        JunctionPath changed = path;
        change(changed);
        if (std::ssize(changed.cells) < least.junctions) return;
        changed.crop(least.side);
        found.push_back(shared(changed.map()));
    };
    const auto length = std::ssize(path.cells);
    for (auto cut = length - least.junctions; cut > 0; cut /= 2) {
        add([&](JunctionPath& p) { p.cells.erase(p.cells.begin(), p.cells.begin() + cut); });
        add([&](JunctionPath& p) { p.cells.resize(length - cut); });
    }
    constexpr int of_each_kind = 6;
    for (int i = 0; i < of_each_kind; ++i) {
        for (int times = path.side - least.side; times > 0; times /= 2) {
            add([&](JunctionPath& p) {
                for (int done = 0; done < times; ++done) p.squeeze(random);
            });
        }
        add([&](JunctionPath& p) { // takes a short cut
            const auto from = p.cells.begin() + random.below(length);
            const auto to = std::find_if(from + std::min<std::ptrdiff_t>(2, p.cells.end() - from), p.cells.end(),
                                         [&](Cell cell) { return manhattan(cell, *from) == 1; });
            if (to != p.cells.end()) p.cells.erase(from + 1, to);
        });
        add([&](JunctionPath& p) {
            for (int moves = 0; moves <= 2 * i; ++moves) p.move_an_end(random, false);
        });
    }
}

void add_smaller_wild_maps(const Map& map, Random& random, std::vector<InputPtr>& found) {
    const auto add = [&](std::optional<Map> changed) {
        if (!changed) return;
        const InputPtr input = shared(std::move(*changed));
        if (MeasuredMap::measure(as_map(input))->has_route()) found.push_back(input);
    };
    constexpr int of_each_kind = 20;
    for (int i = 0; i < of_each_kind; ++i) {
        const Cell at = map.cell(random.below(map.count()));
        const int span = std::max(1, map.width >> (i % 5 + 1));
        add(without(map, [&](Cell cell) { return cell.x >= at.x && cell.x < at.x + span; }));
        add(without(map, [&](Cell cell) { return cell.y >= at.y && cell.y < at.y + span; }));
        Map filled = map;
        for (Place place = 0; place < map.count(); ++place) {
            const Cell cell = map.cell(place);
            if (manhattan(cell, at) < span && cell != map.start && cell != map.end) filled.track[place] = 0;
        }
        add(filled);
    }
}

std::vector<InputPtr> smaller_maps(const InputPtr& input, const Sampling& sampling) {
    const MapPtr map = as_map(input);
    constexpr Place most_cells = 500 * 500; // a larger one would take longer to shrink than anyone waits
    const Least least(sampling.task);
    std::vector<InputPtr> found;
    for (int side = least.side, count = 150; side <= std::min(map->width / 2, widest_sample); side += 1 + side / 8) {
        Random random(sampling.seed + side);
        for (int i = 0; i < count; ++i) {
            found.push_back(
                (sampling.wild && i % 2 == 1 ? random_wild_map : random_corridor)(random, side, sampling.task));
        }
        count = std::max(4, count / 6);
    }
    if (map->count() > most_cells) return found;
    Random random(sampling.seed);
    if (const auto path = JunctionPath::of(map)) {
        add_smaller_corridors(*path, least, random, found);
    } else if (sampling.wild) {
        add_smaller_wild_maps(*map, random, found);
    }
    return found;
}

// Counts the cheats that start on S, end on E or save exactly the minimum. Shrinking avoids those where it can, since
// they would suggest a bug that the program does not have.
std::int64_t borderline_cases(const MapPtr& map, const Rules& rules) {
    const auto measured = MeasuredMap::measure(map);
    std::int64_t count = 0;
    for (Place place = 0; place < map->count(); ++place) {
        measured->for_each_cheat(map->cell(place), rules, [&](const Cheat& cheat) {
            count += std::ranges::count(
                std::array{cheat.from == map->start, cheat.to == map->end, cheat.saving == rules.minimum}, true);
        });
    }
    return count;
}

InputSize size_of_map(const InputPtr& input, const Task& task) {
    const MapPtr map = as_map(input);
    const std::int64_t cheats = cheats_on(map, Rules::of(task));
    const bool easy = map->width <= 2 * Least(task).side + 1 && cheats < 10;
    return {
        {map->count(), cheats, easy ? borderline_cases(map, Rules::of(task)) : 0, std::ranges::count(map->track, 1)},
        map->summary() + ", " + counted(cheats, "cheat"),
        easy};
}

Workings cheats_listed(const Observation& failure, const Limits& limits) {
    constexpr int most_listed = 10;
    constexpr int near_misses = 2;
    const Rules rules = Rules::of(failure.task);
    const auto measured = MeasuredMap::measure(as_map(failure.input), limits);
    if (measured && !measured->has_route()) return {{"S cannot reach E."}};
    const auto best_of = [&](const CheatFilter& filter, int count) -> std::pair<std::vector<Cheat>, std::int64_t> {
        const auto table = measured ? CheatTable::build(*measured, filter, limits) : std::nullopt;
        if (!table) return {};
        return {table->page(*measured, 0, count, limits).value_or(std::vector<Cheat>()), table->count};
    };
    const auto line = [&](const Cheat& cheat) {
        return fmt::format("{} saves {}: {}", name(cheat), grouped(cheat.saving), measured->sum(cheat.from, cheat.to));
    };
    const auto [cheats, count] = best_of({rules.length, rules.minimum}, most_listed);
    if (!measured || limits.expired()) return {};

    Workings workings;
    for (const Cheat& cheat : cheats) workings.lines.push_back(line(cheat));
    if (count > most_listed) workings.lines.push_back(fmt::format("And {} more.", grouped(count - most_listed)));
    if (count == 0) {
        workings.lines.push_back(fmt::format("The honest time is {}, and no cheat saves {}.", grouped(measured->honest),
                                             grouped(rules.minimum)));
    }
    if (failure.given > Answer(count) && rules.minimum > 1) {
        for (const Cheat& cheat : best_of({rules.length, 1, rules.minimum - 1}, near_misses).first) {
            workings.lines.push_back("Too little: " + line(cheat));
        }
    }
    if (count == 0) return workings;
    auto shown = std::make_shared<CheatEvidence>();
    shown->honest_time = measured->honest;
    shown->counted = cheats;
    workings.shown = {secret(count > most_listed
                                 ? fmt::format("The best {} of the {} cheats that count.", most_listed, grouped(count))
                             : count == 1 ? "The one cheat that counts."
                                          : fmt::format("The {} cheats that count.", count),
                             "The best of the cheats that count."),
                      shown};
    return workings;
}

InputPtr corridor_as_large_as(const Input& model, const Sampling& sampling) {
    constexpr int widest = 301;
    return load(generate({sampling.seed, std::min(model.as<Map>().width | 1, widest), "corridor"}), {}, &puzzle())
        ->input;
}

} // namespace

InputPtr sample_input(const Sampling& sampling, double scale) {
    Random random(sampling.seed);
    const int least = Least(sampling.task).side;
    const int side = least + static_cast<int>(scale * scale * (widest_sample - least));
    return (sampling.wild && random.chance(70) ? random_wild_map : random_corridor)(random, side, sampling.task);
}

const Testing program_testing{.sample = sample_input,
                              .smaller = smaller_maps,
                              .size = size_of_map,
                              .workings = cheats_listed,
                              .fitting_mistakes = fitting_mistakes,
                              .as_large_as = corridor_as_large_as};

} // namespace searchlight::racetrack
