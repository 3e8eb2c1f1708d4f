// Graphviz's neato places a small graph: the least tangled of several tries, with room made for the places with weight,
// which are drawn large. Graphviz cannot be stopped, runs one layout at a time and is far from linear, so a larger
// graph goes to lay_out_by_stress, and its components are packed in rows.
#include "solvers/kit/graph_layout.hpp"

#include <gvc.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <mutex>
#include <utility>

#include "solvers/kit/stress_layout.hpp"

namespace searchlight {
namespace {

constexpr Place most_for_neato = 260;

// A few links of each place shape the picture as well as thousands would.
Edges edges_of(const Places& places) {
    constexpr std::size_t most_per_place = 8;
    Edges edges;
    for (Place from = 0; from < places.count; ++from) {
        for (std::size_t i = 0; i < std::min(places.links(from).size(), most_per_place); ++i) {
            if (const Place to = places.links(from)[i]; to != from)
                edges.emplace_back(std::min(from, to), std::max(from, to));
        }
    }
    std::ranges::sort(edges);
    edges.erase(std::ranges::unique(edges).begin(), edges.end());
    return edges;
}

// Empty if Graphviz fails, as it does without its layout plugin, or if the limits expire before its turn.
std::vector<Point> run_graphviz(Place size, const Edges& edges, int seed, const Limits& limits) {
    static std::mutex mutex; // Graphviz keeps global state
    const std::scoped_lock lock(mutex);
    if (limits.expired()) return {};
    agseterr(AGMAX);
    static GVC_t* const context = gvContext();

    std::string name = "graph";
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
    for (Place place = 0; place < size; ++place) {
        name = std::to_string(place); // a user's text never reaches Graphviz
        nodes[place] = agnode(graph.get(), name.data(), 1);
    }
    for (const auto& [a, b] : edges) agedge(graph.get(), nodes[a], nodes[b], nullptr, 1);
    if (gvLayout(context, graph.get(), "neato") != 0) return {};

    std::vector<Point> points;
    points.reserve(size);
    for (Agnode_t* node : nodes) {
        points.push_back({static_cast<float>(ND_coord(node).x), static_cast<float>(ND_coord(node).y)});
    }
    gvFreeLayout(context, graph.get());
    return points;
}

// Moves the corner to 0,0, and gives the width and height.
Point move_to_corner(std::vector<Point>& points) {
    const auto [left, right] = std::ranges::minmax(points, {}, &Point::x);
    const auto [top, bottom] = std::ranges::minmax(points, {}, &Point::y);
    for (Point& point : points) point = {point.x - left.x, point.y - top.y};
    return {right.x - left.x, bottom.y - top.y};
}

// Scales the mean link to one unit, lays the long axis flat and moves the corner to 0,0.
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
    for (Point& point : points) point = {point.x * cosine + point.y * sine, point.y * cosine - point.x * sine};
    move_to_corner(points);
}

// Crossings, and places that sit on each other.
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

// Pushes places apart that are too close for their size, while links pull back toward their length.
void make_room(std::vector<Point>& points, const Edges& edges, const Places& places) {
    constexpr int rounds = 60;
    const auto nudge = [&](Place a, Place b, float wanted, float strength, bool pulls) {
        const Point gap{points[b].x - points[a].x, points[b].y - points[a].y};
        if (!pulls && gap.x * gap.x + gap.y * gap.y >= wanted * wanted) return;
        const float length = std::max(std::hypot(gap.x, gap.y), 0.01F);
        const float share = (wanted - length) / length * strength;
        points[a] = {points[a].x - gap.x * share, points[a].y - gap.y * share};
        points[b] = {points[b].x + gap.x * share, points[b].y + gap.y * share};
    };
    const auto is_large = [&](Place place) { return places.weight(place) > 0 || places.links(place).size() > 2; };
    for (int round = 0; round < rounds; ++round) {
        for (const auto& [a, b] : edges) nudge(a, b, 1, 0.08F, true);
        for (Place a = 0; a < places.count; ++a) {
            for (Place b = 0; b < a; ++b) {
                const bool both = is_large(a) && is_large(b);
                nudge(a, b, both ? 1.9F : is_large(a) || is_large(b) ? 1 : 0.55F, 0.2F, false);
            }
        }
    }
}

// Empty if Graphviz gave nothing.
std::vector<Point> lay_out_small(const Places& places, const Edges& edges, const Limits& limits) {
    const int tries = places.count <= 80 && edges.size() <= 160 ? 8 : 1;
    std::vector<Point> points;
    for (int seed = 1, fewest = 0; seed <= tries; ++seed) {
        auto tried = run_graphviz(places.count, edges, seed, limits);
        if (tried.empty()) return {};
        normalise(tried, edges);
        const int count = tries > 1 ? tangles(tried, edges) : 0;
        if (seed > 1 && count >= fewest) continue;
        fewest = count;
        points = std::move(tried);
    }
    make_room(points, edges, places);
    normalise(points, edges);
    return points;
}

// Fans out the places that landed on one spot, as the many neighbours of a hub do.
void fan_out(std::vector<Point>& points) {
    constexpr float spot = 0.4F;
    constexpr float golden_angle = 2.39996F;
    std::map<std::pair<long, long>, int> arrivals;
    for (Point& point : points) {
        const auto earlier = static_cast<float>(arrivals[{std::lround(point.x / spot), std::lround(point.y / spot)}]++);
        const float radius = spot * std::sqrt(earlier);
        point = {point.x + radius * std::cos(earlier * golden_angle),
                 point.y + radius * std::sin(earlier * golden_angle)};
    }
}

std::vector<Point> lay_out_large(Place size, const Edges& edges, const Limits& limits) {
    struct Box {
        const Component* component;
        Point size; // with a gap of one unit
    };
    std::vector<Component> components = lay_out_by_stress(size, edges, limits);
    std::vector<Box> boxes;
    float area = 0;
    for (Component& component : components) {
        normalise(component.points, component.edges);
        fan_out(component.points);
        fan_out(component.points); // the fans of neighbouring spots overlap
        const Point extent = move_to_corner(component.points);
        boxes.push_back({&component, {extent.x + 1, extent.y + 1}});
        area += boxes.back().size.x * boxes.back().size.y;
    }
    std::ranges::stable_sort(boxes, std::greater(), [](const Box& box) { return box.size.y; });

    const float row_width = std::sqrt(area * 1.5F);
    std::vector<Point> points(size);
    Point at;
    float bottom = 0;
    for (const auto& [component, box] : boxes) {
        if (at.x >= row_width) at = {0, bottom};
        for (std::size_t index = 0; index < component->places.size(); ++index) {
            points[component->places[index]] = {at.x + component->points[index].x, at.y + component->points[index].y};
        }
        at.x += box.x;
        bottom = std::max(bottom, at.y + box.y);
    }
    return points;
}

} // namespace

GraphLayout lay_out(const Places& places, const Limits& limits) {
    const Edges edges = edges_of(places);
    const bool scattered = 2 * edges.size() < places.count; // Graphviz packs components in quadratic time
    if (places.count > most_for_neato || scattered) return {lay_out_large(places.count, edges, limits)};
    if (auto points = lay_out_small(places, edges, limits); !points.empty()) return {std::move(points)};
    return {lay_out_large(places.count, edges, limits),
            limits.expired() ? ""
                             : "Graphviz cannot lay out the graph, so it is drawn more roughly; install its neato "
                               "plugin (Debian: libgvc6 or libgvplugin-neato-layout)"};
}

} // namespace searchlight
