// Graphviz places the valves: neato, which keeps distances well, or sfdp where neato would be too slow. A small cave
// gets the least tangled of several tries, and then room is made for the flowing valves, which are drawn large.
#include "solvers/valves/layout.hpp"

#include <gvc.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <mutex>
#include <set>
#include <utility>

namespace searchlight::valves {
namespace {

using Edges = std::set<std::pair<Place, Place>>;

constexpr Place most_for_neato = 260;

// A few tunnels of each valve shape the picture as well as thousands would.
Edges edges_of(const Cave& cave) {
    constexpr std::size_t most_per_valve = 8;
    Edges edges;
    for (Place from = 0; from < cave.size(); ++from) {
        for (std::size_t i = 0; i < std::min(cave[from].tunnels.size(), most_per_valve); ++i) {
            if (const Place to = cave[from].tunnels[i]; to != from)
                edges.emplace(std::min(from, to), std::max(from, to));
        }
    }
    return edges;
}

// Empty if Graphviz fails, as it does without its layout plugin.
std::vector<Point> run_graphviz(Place size, const Edges& edges, int seed) {
    static std::mutex mutex; // Graphviz keeps global state
    const std::scoped_lock lock(mutex);
    static GVC_t* const context = gvContext();
    agseterr(AGMAX);
    // sfdp draws from rand() before it seeds it, and a layout has to be repeatable.
    std::srand(1); // NOLINT(bugprone-random-generator-seed)

    std::string name = "cave";
    const std::unique_ptr<Agraph_t, int (*)(Agraph_t*)> graph(agopen(name.data(), Agundirected, nullptr), agclose);
    const auto set = [&](int kind, std::string key, std::string value) {
        agattr(graph.get(), kind, key.data(), value.data());
    };
    set(AGRAPH, "start", std::to_string(seed));
    set(AGRAPH, "overlap", "true");
    set(AGRAPH, "splines", "none");
    set(AGRAPH, "pack", "36");
    set(AGNODE, "shape", "point");
    set(AGNODE, "label", "");

    std::vector<Agnode_t*> nodes(size);
    for (Place valve = 0; valve < size; ++valve) {
        name = std::to_string(valve); // a user's text never reaches Graphviz
        nodes[valve] = agnode(graph.get(), name.data(), 1);
    }
    for (const auto& [a, b] : edges) agedge(graph.get(), nodes[a], nodes[b], nullptr, 1);
    if (gvLayout(context, graph.get(), size <= most_for_neato ? "neato" : "sfdp") != 0) return {};

    std::vector<Point> points;
    points.reserve(size);
    for (Agnode_t* node : nodes) {
        points.push_back({static_cast<float>(ND_coord(node).x), static_cast<float>(ND_coord(node).y)});
    }
    gvFreeLayout(context, graph.get());
    return points;
}

std::vector<Point> in_rows(Place size) {
    const auto columns = static_cast<Place>(std::ceil(std::sqrt(size * 1.5)));
    std::vector<Point> points(size);
    for (Place valve = 0; valve < size; ++valve) {
        const Place row = valve / columns;
        points[valve] = {static_cast<float>(valve % columns), static_cast<float>(row)};
    }
    return points;
}

// Scales the mean tunnel to one unit, lays the long axis flat and moves the corner to 0,0.
void normalise(std::vector<Point>& points, const Edges& edges) {
    float length = 0;
    for (const auto& [a, b] : edges) length += std::hypot(points[a].x - points[b].x, points[a].y - points[b].y);
    const float scale = length > 0 ? static_cast<float>(edges.size()) / length : 1;

    Point mean;
    const auto count = static_cast<float>(points.size());
    for (const Point& point : points) mean = {mean.x + point.x / count, mean.y + point.y / count};
    float spread = 0;
    float skew = 0;
    for (Point& point : points) {
        point = {(point.x - mean.x) * scale, (point.y - mean.y) * scale};
        spread += point.x * point.x - point.y * point.y;
        skew += 2 * point.x * point.y;
    }
    const float angle = std::atan2(skew, spread) / 2;
    const float cosine = std::cos(angle);
    const float sine = std::sin(angle);
    Point corner;
    for (Point& point : points) {
        point = {point.x * cosine + point.y * sine, point.y * cosine - point.x * sine};
        corner = {std::min(corner.x, point.x), std::min(corner.y, point.y)};
    }
    for (Point& point : points) point = {point.x - corner.x, point.y - corner.y};
}

// Crossings, and valves that sit on each other.
int tangles(const std::vector<Point>& points, const Edges& edges) {
    const auto side = [&](Place a, Place b, Place c) {
        return (points[b].x - points[a].x) * (points[c].y - points[a].y) -
               (points[b].y - points[a].y) * (points[c].x - points[a].x);
    };
    int count = 0;
    for (const auto& [a, b] : edges) {
        for (const auto& [c, d] : edges)
            count += side(a, b, c) * side(a, b, d) < 0 && side(c, d, a) * side(c, d, b) < 0 ? 1 : 0;
    }
    for (const Point& a : points) {
        for (const Point& b : points) count += std::hypot(a.x - b.x, a.y - b.y) < 0.4F ? 1 : 0;
    }
    return count;
}

// Pushes valves apart that are too close for their size, while tunnels pull back toward their length.
void make_room(std::vector<Point>& points, const Edges& edges, const Cave& cave) {
    constexpr int rounds = 60;
    const auto nudge = [&](Place a, Place b, float wanted, float strength, bool pulls) {
        const Point gap{points[b].x - points[a].x, points[b].y - points[a].y};
        if (!pulls && gap.x * gap.x + gap.y * gap.y >= wanted * wanted) return;
        const float length = std::max(std::hypot(gap.x, gap.y), 0.01F);
        const float share = (wanted - length) / length * strength;
        points[a] = {points[a].x - gap.x * share, points[a].y - gap.y * share};
        points[b] = {points[b].x + gap.x * share, points[b].y + gap.y * share};
    };
    const auto is_large = [&](Place valve) { return cave[valve].rate > 0 || cave[valve].tunnels.size() > 2; };
    for (int round = 0; round < rounds; ++round) {
        for (const auto& [a, b] : edges) nudge(a, b, 1, 0.08F, true);
        for (Place a = 0; a < cave.size(); ++a) {
            for (Place b = 0; b < a; ++b) {
                const bool both = is_large(a) && is_large(b);
                nudge(a, b, both ? 1.9F : is_large(a) || is_large(b) ? 1 : 0.55F, 0.2F, false);
            }
        }
    }
}

} // namespace

std::vector<Point> lay_out(const Cave& cave) {
    const Edges edges = edges_of(cave);
    const int tries = cave.size() <= 80 && edges.size() <= 160 ? 8 : 1;
    std::vector<Point> points;
    for (int seed = 1, fewest = 0; seed <= tries && !edges.empty(); ++seed) {
        auto tried = run_graphviz(cave.size(), edges, seed);
        if (tried.empty()) break;
        normalise(tried, edges);
        const int count = tries > 1 ? tangles(tried, edges) : 0;
        if (seed > 1 && count >= fewest) continue;
        fewest = count;
        points = std::move(tried);
    }
    if (points.empty()) return in_rows(cave.size());
    if (cave.size() <= most_for_neato) make_room(points, edges, cave);
    normalise(points, edges);
    return points;
}

} // namespace searchlight::valves
