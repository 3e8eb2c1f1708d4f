// Maps to test a program on. An official map is one corridor through junctions, the cells whose coordinates are both
// odd. A map is shrunk by a few changes that suit any map, and its shortest route is then made official again.
#include <fmt/format.h>

#include <algorithm>

#include "solvers/kit/random.hpp"
#include "solvers/racetrack/fast/solve.hpp"
#include "solvers/racetrack/puzzle.hpp"
#include "solvers/text/words.hpp"

namespace searchlight::racetrack {
namespace {

constexpr int widest_sample = 30; // junctions

// The smallest official map on which a cheat can save the minimum. A solver may rely on the race being that long.
struct Least {
    int junctions;
    int side = 2; // in junctions

    explicit Least(const Task& task)
        : junctions(std::min(Rules::of(task).minimum / 2 + 2, widest_sample * widest_sample / 2)) {
        while (side * side * 5 < junctions * 6) ++side; // a generated corridor misses a few junctions
    }
};

std::int64_t cheats_on(const InputPtr& map, const Rules& rules) {
    return solve(as_map(map), {&rules, 1}, {})[0].score().value_or(0);
}

MapPtr shared(Map map) { return std::make_shared<const Map>(std::move(map)); }

MapPtr generated(std::uint64_t seed, int size) {
    return as_map(load(generate({seed, size, "corridor"}), {}, &puzzle())->input);
}

// Empty if S cannot reach E.
std::vector<Cell> route_on(const MapPtr& map) {
    const auto measured = MeasuredMap::measure(map);
    return measured->has_route() ? measured->route_to(map->end) : std::vector<Cell>();
}

// The smallest official map that holds the route. Null if the route is too short, or does not keep to the junctions.
MapPtr corridor_along(std::span<const Cell> route, const Least& least) {
    const auto odd = [](Cell cell) { return cell.x % 2 + cell.y % 2; };
    if (std::ssize(route) < 2 * least.junctions - 1 || odd(route.front()) + odd(route.back()) < 4 ||
        std::ranges::count(route, 0, odd) > 0)
        return nullptr;
    const auto [left, right] = std::ranges::minmax(route, {}, &Cell::x);
    const auto [top, bottom] = std::ranges::minmax(route, {}, &Cell::y);
    const Cell corner(left.x - 1, top.y - 1);
    Map map;
    map.width = map.height = std::max({2 * least.side + 1, right.x - left.x + 3, bottom.y - top.y + 3});
    map.track.resize(map.count());
    for (const Cell cell : route) map.track[map.place(cell - corner)] = 1;
    map.start = route.front() - corner;
    map.end = route.back() - corner;
    return shared(std::move(map));
}

// A stretch of a generated corridor. On a small map it takes some luck to have a short cheat, so most get several
// tries.
MapPtr random_corridor(Random& random, int side, const Task& task) {
    const Least least(task);
    const bool far = random.chance(20); // whether to look for ends that are far apart instead
    for (int tries = random.chance(85) ? 40 : 0;; --tries) {
        const std::vector<Cell> route = route_on(generated(random.next(), 2 * side + 1));
        const int junctions = static_cast<int>(route.size() + 1) / 2;
        if (junctions < least.junctions) continue;
        const int kept =
            far || random.chance(30) ? junctions : random.between(std::max(least.junctions, junctions / 2), junctions);
        MapPtr map =
            corridor_along(std::span(route).subspan(2 * random.between(0, junctions - kept), 2 * kept - 1), least);
        if (tries <= 0 ||
            (far ? manhattan(map->start, map->end) >= 2 * side : cheats_on(map, {2, Rules::of(task).minimum}) > 0))
            return map;
    }
}

// Merges the columns and the rows that follow a cell, so many of each, into its own. Track wins over wall.
Map squeezed(const Map& map, Cell at, Cell merged) {
    const auto moved = [&](Cell cell) {
        return cell - Cell(std::clamp<int>(cell.x - at.x, 0, merged.x), std::clamp<int>(cell.y - at.y, 0, merged.y));
    };
    const Cell last = moved({map.width - 1, map.height - 1});
    Map rest;
    rest.width = last.x + 1;
    rest.height = last.y + 1;
    rest.track.resize(rest.count());
    for (Place place = 0; place < map.count(); ++place)
        rest.track[rest.place(moved(map.cell(place)))] |= map.track[place];
    rest.start = moved(map.start);
    rest.end = moved(map.end);
    return rest;
}

// Branches, loops, unequal sides and no border, in any mix.
MapPtr random_wild_map(Random& random, int side, const Task& task) {
    Map map = *random_corridor(random, side, task);
    for (int holes = random.between(1, side); holes > 0; --holes) map.track[random.below(map.count())] = 1;
    const int left = random.chance(40) ? 1 : 0;
    return shared(squeezed(map, {0, 0}, {left, random.chance(40) ? 1 : 0}));
}

// The map with rows or columns merged, with a patch filled in, with a wall opened, or with S or E moved along the
// route.
std::vector<Map> changed_maps(const Map& map, std::span<const Cell> route, Random& random) {
    std::vector<Map> changed;
    for (std::size_t cut = route.size() / 4; cut > 0; cut /= 2) {
        changed.emplace_back(map).start = route[2 * cut];
        changed.emplace_back(map).end = route[route.size() - 1 - 2 * cut];
    }
    constexpr int of_each_kind = 20;
    for (int i = 0; i < of_each_kind; ++i) {
        const Cell at = map.cell(random.below(map.count()));
        const int span = std::max(1, map.width >> (i % 5 + 2));
        const Cell junction(at.x | 1, at.y | 1);
        changed.push_back(squeezed(map, junction, {2 * span, 2 * span}));
        changed.push_back(squeezed(map, at, i % 2 == 0 ? Cell(span, 0) : Cell(0, span)));
        Map& filled = changed.emplace_back(map);
        for (Place place = 0; place < map.count(); ++place) {
            const Cell cell = map.cell(place);
            if (manhattan(cell, at) < span && cell != map.start && cell != map.end) filled.track[place] = 0;
        }
        const Cell beside = route[random.below(route.size())] + directions[random.below(directions.size())];
        if (map.is_wall(beside)) changed.emplace_back(map).track[map.place(beside)] = 1;
    }
    return changed;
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
    const std::vector<Cell> route = map->count() <= most_cells ? route_on(map) : std::vector<Cell>();
    if (route.empty()) return found;
    const bool stays_wild = sampling.wild && std::ranges::count(map->track, 1) > std::ssize(route);
    Random random(sampling.seed);
    for (Map& changed : changed_maps(*map, route, random)) {
        const MapPtr smaller = shared(std::move(changed));
        const std::vector<Cell> new_route = route_on(smaller);
        if (new_route.size() < 2) continue;
        if (const MapPtr offered = stays_wild ? smaller : corridor_along(new_route, least)) found.push_back(offered);
    }
    return found;
}

InputSize size_of_map(const InputPtr& input, const Task& task) {
    const Map& map = input->as<Map>();
    const std::int64_t cheats = cheats_on(input, Rules::of(task));
    return {.rank = {map.count(), cheats, std::ranges::count(map.track, 1)},
            .text = map.summary() + ", " + counted(cheats, "cheat"),
            .easy = map.width <= 2 * Least(task).side + 1 && cheats < 10};
}

Workings cheats_listed(const Observation& failure, const Limits& limits) {
    constexpr int most_listed = 10;
    constexpr int near_misses = 2;
    const Rules rules = Rules::of(failure.task);
    const auto measured = MeasuredMap::measure(as_map(failure.input), limits);
    if (measured && !measured->has_route()) return {{"S cannot reach E."}};
    const auto best = measured ? measured->best_cheats(rules, most_listed, limits) : std::nullopt;
    if (!best) return {};
    const auto& [count, cheats] = *best;
    const auto line = [&](const Cheat& cheat) {
        return fmt::format("{} saves {}: {}", name(cheat), grouped(cheat.saving), measured->sum(cheat.from, cheat.to));
    };

    Workings workings;
    for (const Cheat& cheat : cheats) workings.lines.push_back(line(cheat));
    if (count > most_listed) workings.lines.push_back(fmt::format("And {} more.", grouped(count - most_listed)));
    if (count == 0) {
        workings.lines.push_back(fmt::format("The honest time is {}, and no cheat saves {}.", grouped(measured->honest),
                                             grouped(rules.minimum)));
    }
    if (failure.given > Answer(count)) {
        const auto too_little = [&](const Cheat& cheat) { return cheat.saving < rules.minimum; };
        const auto near =
            measured->best_cheats({rules.length, 1}, near_misses, limits, too_little).value_or(BestCheats());
        for (const Cheat& cheat : near.cheats) workings.lines.push_back("Too little: " + line(cheat));
    }
    if (count == 0) return workings;
    auto shown = std::make_shared<CheatEvidence>();
    shown->honest_time = measured->honest;
    shown->counted = cheats;
    const std::string some = count > most_listed ? fmt::format("The best {} of the", most_listed) : "The";
    workings.shown = {secret(fmt::format("{} {}.", some, counted(count, "cheat that counts", "cheats that count")),
                             "The best of the cheats that count."),
                      shown};
    return workings;
}

InputPtr corridor_as_large_as(const Input& model, const Sampling& sampling) {
    constexpr int widest = 301;
    return generated(sampling.seed, std::min(model.as<Map>().width | 1, widest));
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
                              .as_large_as = corridor_as_large_as,
                              .patterns = patterns,
                              .inquire = inquire};

} // namespace searchlight::racetrack
