#include "tests/solvers/racetrack/reference.hpp"

#include <queue>

#include "solvers/racetrack/map.hpp"
#include "solvers/racetrack/puzzle.hpp"
#include "tests/support/cases.hpp"

namespace searchlight::racetrack {
namespace {

std::vector<int> distances_from(const Map& map, Cell source) {
    std::vector<int> distances(map.track.size(), -1);
    std::queue<int> queue({source.y * map.width + source.x});
    distances[queue.front()] = 0;
    for (; !queue.empty(); queue.pop()) {
        const int x = queue.front() % map.width;
        const int y = queue.front() / map.width;
        for (const auto& [nx, ny] : {std::pair{x + 1, y}, {x - 1, y}, {x, y + 1}, {x, y - 1}}) {
            const int next = ny * map.width + nx;
            if (nx < 0 || ny < 0 || nx >= map.width || ny >= map.height) continue;
            if (map.track[next] == 0 || distances[next] >= 0) continue;
            distances[next] = distances[queue.front()] + 1;
            queue.push(next);
        }
    }
    return distances;
}

} // namespace

std::optional<std::vector<Cheat>> brute_force(const Map& map, const Rules& rules) {
    const auto from_start = distances_from(map, map.start);
    const auto to_end = distances_from(map, map.end);
    const int honest = from_start[map.end.y * map.width + map.end.x];
    if (honest < 0) return std::nullopt;
    std::vector<Cheat> cheats;
    for (int a = 0; a < map.width * map.height; ++a) {
        if (from_start[a] < 0) continue;
        const int ax = a % map.width;
        const int ay = a / map.width;
        for (int by = std::max(0, ay - rules.length); by < std::min(map.height, ay + rules.length + 1); ++by) {
            for (int bx = std::max(0, ax - rules.length); bx < std::min(map.width, ax + rules.length + 1); ++bx) {
                const int d = std::abs(ax - bx) + std::abs(ay - by);
                const int after = to_end[by * map.width + bx];
                const int saving = honest - (from_start[a] + d + after);
                if (after < 0 || d < 1 || d > rules.length || saving < rules.minimum) continue;
                cheats.push_back({{ax, ay}, {bx, by}, saving});
            }
        }
    }
    return cheats;
}

std::string scattered_map(Random& random, int width, int height) {
    const int walls = random.between(10, 42);
    std::string cells;
    for (int i = 0; i < width * height; ++i) cells += random.chance(walls) ? '#' : '.';
    const int start = random.below(width * height);
    cells[start] = 'S';
    cells[(start + 1 + random.below(width * height - 1)) % (width * height)] = 'E';
    std::string text;
    for (int y = 0; y < height; ++y) text += cells.substr(y * width, width) + '\n';
    return text;
}

MapPtr map_of(std::string_view text) { return as_map(test::parsed(puzzle(), text)); }

MapPtr generated(std::string_view style, int size, std::uint64_t seed) {
    return map_of(generate({seed, size, std::string(style)}));
}

Parameters overrides(const Rules& rules) {
    return {{"cheat-length", std::int64_t{rules.length}}, {"min-saving", std::int64_t{rules.minimum}}};
}

} // namespace searchlight::racetrack
