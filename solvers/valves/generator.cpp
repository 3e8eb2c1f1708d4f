// An official cave is a few junctions, joined by corridors of one or two dry valves. The start is a dry junction,
// the others have flow, and the largest rates tend to lie in dead ends. So: a random tree of junctions, some loops
// among the older ones, and the remaining valves shared out among the corridors.
#include "solvers/valves/cave.hpp"
#include "solvers/valves/puzzle.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <utility>

#include "solvers/kit/random.hpp"

namespace searchlight::valves {
namespace {

using Corridor = std::pair<int, int>;

constexpr int letters = 26;

std::vector<int> consecutive(int count, int from = 0) {
    std::vector<int> numbers(static_cast<std::size_t>(count));
    std::iota(numbers.begin(), numbers.end(), from);
    return numbers;
}

std::vector<Corridor> random_corridors(Random& random, int junctions, int wanted) {
    constexpr std::size_t most_tunnels = 5;
    std::vector<Corridor> corridors;
    std::vector<std::vector<int>> joined(static_cast<std::size_t>(junctions));
    const auto join = [&](int a, int b) {
        const bool full = joined[a].size() == most_tunnels || joined[b].size() == most_tunnels;
        if (a == b || full || std::ranges::count(joined[a], b) > 0) return false;
        joined[a].push_back(b);
        joined[b].push_back(a);
        corridors.emplace_back(a, b);
        return true;
    };
    const int core = std::max(1, junctions * 9 / 20);
    for (int junction = 1; junction < junctions; ++junction) {
        // The outer junctions form chains.
        const int oldest = junction < core ? 0 : std::max(0, junction - core + 1) * 3 / 4;
        while (!join(junction, random.between(oldest, junction - 1))) {
        }
    }
    for (int tries = 0; tries < wanted * 20 && std::ssize(corridors) < wanted; ++tries) {
        const int a = random.below(core);
        join(a, random.below(std::min(junctions, core + core / 3)));
    }
    return corridors;
}

// Random loops would make a big cave impossible to draw, so it grows outward over a grid instead.
std::vector<Corridor> flat_corridors(Random& random, int junctions, int wanted) {
    using GridPoint = std::pair<int, int>;
    std::map<GridPoint, int> junction_at;
    std::vector<std::pair<int, GridPoint>> frontier{{0, {0, 0}}}; // from a junction toward a cell
    std::vector<Corridor> corridors;
    std::vector<Corridor> loops;
    while (std::ssize(junction_at) < junctions) {
        std::swap(frontier[random.below(frontier.size())], frontier.back());
        const auto [from, cell] = frontier.back();
        frontier.pop_back();
        const auto [entry, fresh] = junction_at.emplace(cell, static_cast<int>(junction_at.size()));
        if (entry->second != from) (fresh ? corridors : loops).emplace_back(from, entry->second);
        const auto [x, y] = cell;
        for (const GridPoint& next :
             {GridPoint{x + 1, y}, GridPoint{x - 1, y}, GridPoint{x, y + 1}, GridPoint{x, y - 1}}) {
            if (fresh && !junction_at.contains(next)) frontier.emplace_back(entry->second, next);
        }
    }
    random.shuffle(loops);
    for (const Corridor& loop : loops) {
        if (std::ssize(corridors) < wanted) corridors.push_back(loop);
    }
    return corridors;
}

void give_flow(Random& random, Cave& cave, int junctions, int flowing) {
    constexpr int lowest_rate = 3;
    constexpr int rate_count = 23;
    auto chosen = consecutive(std::min(junctions - 1, flowing * 4), 1);
    random.shuffle(chosen);
    chosen.resize(static_cast<std::size_t>(flowing));
    std::ranges::sort(chosen, std::greater{},
                      [&](int junction) { return std::pair(cave[junction].tunnels.size(), -junction); });

    auto rates = consecutive(std::max(flowing, rate_count));
    for (int& rate : rates) rate = lowest_rate + rate % rate_count;
    random.shuffle(rates);
    rates.resize(chosen.size());
    std::ranges::sort(rates);
    for (std::size_t i = 0; i + 2 < rates.size(); ++i) std::swap(rates[i], rates[i + random.below(3U)]);
    for (std::size_t i = 0; i < chosen.size(); ++i) cave.valves[chosen[i]].rate = rates[i];
}

} // namespace

std::string nth_name(int number) {
    std::string name;
    for (int rest = number + letters + 1; rest > 0; rest = (rest - 1) / letters) {
        name.insert(name.begin(), static_cast<char>('A' + (rest - 1) % letters));
    }
    return name;
}

void reorder(Random& random, Cave& cave) {
    auto line_of = consecutive(static_cast<int>(cave.size()));
    random.shuffle(line_of);
    for (Place at = 0; Valve & valve : std::vector(cave.valves)) {
        for (Place& to : valve.tunnels) to = static_cast<Place>(line_of[to]);
        random.shuffle(valve.tunnels);
        cave.valves[line_of[at++]] = std::move(valve);
    }
}

Cave shuffled(Random& random, Cave cave) {
    auto names = consecutive(std::max(static_cast<int>(cave.size()), letters * letters) - 1, 1);
    random.shuffle(names);
    for (Place at = 0; at < cave.size(); ++at) cave.valves[at].name = nth_name(at == 0 ? 0 : names[at - 1]);
    reorder(random, cave);
    return cave;
}

Cave generate_cave(const GeneratorOptions& options) {
    constexpr int official_flowing = 15;
    Random random(options.seed);
    const int junctions = std::max(2, (options.size + 2) / 4 + 1);
    const int dry = options.size - junctions;
    constexpr int most_for_random_loops = 20;
    auto corridors =
        (junctions <= most_for_random_loops ? random_corridors : flat_corridors)(random, junctions, dry * 4 / 7);
    random.shuffle(corridors);

    Cave cave;
    cave.valves.resize(static_cast<std::size_t>(junctions));
    const auto count = static_cast<int>(corridors.size());
    for (int i = 0; i < count; ++i) {
        auto last = static_cast<Place>(corridors[i].first);
        for (int length = dry / count + (i < dry % count ? 1 : 0); length > 0; --length) {
            cave.valves.emplace_back();
            cave.connect(last, cave.size() - 1);
            last = cave.size() - 1;
        }
        cave.connect(last, static_cast<Place>(corridors[i].second));
    }
    give_flow(random, cave, junctions,
              std::min(junctions - 1, options.style == "large" ? max_flowing : official_flowing));
    return shuffled(random, std::move(cave));
}

std::string generate(const GeneratorOptions& options) { return generate_cave(options).text(); }

} // namespace searchlight::valves
