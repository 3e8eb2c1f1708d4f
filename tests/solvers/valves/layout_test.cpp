#include "solvers/kit/graph_layout.hpp"
#include "solvers/valves/cave.hpp"

#include <gmock/gmock.h>

#include <cmath>
#include <set>

#include "solvers/kit/random.hpp"

namespace searchlight::valves {
namespace {

float gap(Point a, Point b) { return std::hypot(a.x - b.x, a.y - b.y); }

// Each valve has a tunnel to the one that `next` names, unless that is itself.
Cave shaped(Place size, const std::function<Place(Place)>& next) {
    Cave cave;
    cave.valves.resize(size);
    for (Place from = 0; from < size; ++from) {
        const Place to = next(from);
        if (to == from) continue;
        cave.valves[from].tunnels.push_back(to);
        cave.valves[to].tunnels.push_back(from);
    }
    return cave;
}

TEST(ValvesLayout, IsStableAndKeepsValvesApart) {
    for (const int size : {58, 300}) {
        Cave cave = generate_cave({1, size, "large"});
        cave.valves.push_back({.name = "alone"});
        const auto points = lay_out(cave.graph());
        const auto again = lay_out(cave.graph());
        for (Place a = 0; a < cave.size(); ++a) {
            ASSERT_TRUE(points[a].x == again[a].x && points[a].y == again[a].y) << size;
            for (const Place b : cave[a].tunnels) ASSERT_LT(gap(points[a], points[b]), 4) << size;
            for (Place b = 0; b < a; ++b) ASSERT_GT(gap(points[a], points[b]), 0) << size;
        }
    }
}

TEST(ValvesLayout, SpreadsOutTheLargestCaveOfAnyShape) {
    Random random(1);
    const std::map<std::string, std::function<Place(Place)>> shapes{
        {"one tunnel", [](Place valve) { return valve == 1 ? 0 : valve; }},
        {"pairs", [](Place valve) { return valve / 2 * 2; }},
        {"star", [](Place) { return 0; }},
        {"ring", [](Place valve) { return (valve + 1) % max_valves; }},
        {"random tree", [&](Place valve) { return random.below(valve + 1); }}};
    for (const auto& [name, next] : shapes) {
        std::set<std::pair<long, long>> spots;
        for (const Point point : lay_out(shaped(max_valves, next).graph())) {
            ASSERT_TRUE(point.x >= 0 && point.x < max_valves && point.y >= 0 && point.y < max_valves) << name;
            spots.emplace(std::lround(point.x * 10), std::lround(point.y * 10));
        }
        EXPECT_GT(spots.size(), max_valves * 0.8) << name;
    }
}

TEST(ValvesLayout, ComponentsDoNotOverlap) {
    for (const Place size : {100, 1000}) {
        const auto points = lay_out(shaped(size, [](Place valve) { return valve / 10 * 10; }).graph());
        for (Place a = 0; a < size; ++a) {
            for (Place b = 0; b < a / 10 * 10; ++b) ASSERT_GT(gap(points[a], points[b]), 0.99F) << size;
        }
    }
}

TEST(ValvesLayout, GivesUpWhenCancelled) {
    std::stop_source stop;
    stop.request_stop();
    for (const int size : {58, 300}) {
        const Cave cave = generate_cave({1, size, "large"});
        const auto points = lay_out(cave.graph(), {.cancel = stop.get_token()});
        ASSERT_EQ(points.size(), cave.size());
        EXPECT_GT(gap(points[0], lay_out(cave.graph())[0]), 0);
    }
}

} // namespace
} // namespace searchlight::valves
