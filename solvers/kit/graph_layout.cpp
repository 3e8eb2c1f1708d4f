// Lays a graph out by stress: springs pull its nodes until distances on the page follow distances in the graph. The
// springs are relaxed by stochastic gradient descent (Zheng, Pawley and Goodman, 2018). Each connected component is
// laid out alone, and the components are then packed in rows. The time grows linearly with a large graph.
#include "solvers/kit/graph_layout.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "solvers/kit/random.hpp"

namespace searchlight {
namespace {

// Up to this many places, work on every pair of them is affordable.
constexpr Place most_for_all_pairs = 260;

using Edges = std::vector<std::pair<Place, Place>>;

// A connected part of the graph. Its nodes are numbered from 0, in the order of `places`.
struct Component {
    std::vector<Place> places;
    Edges edges;
    std::vector<Point> points;
    Point extent;
};

// A few links of each place shape the picture as well as thousands would.
Edges edges_of(const Places& places) {
    constexpr std::size_t most_per_place = 8;
    Edges edges;
    for (Place from = 0; from < places.count; ++from) {
        const auto links = places.links(from);
        for (const Place to : links.first(std::min(links.size(), most_per_place))) {
            if (to != from) edges.emplace_back(std::minmax(from, to));
        }
    }
    std::ranges::sort(edges);
    edges.erase(std::ranges::unique(edges).begin(), edges.end());
    return edges;
}

// Breadth-first searches of one graph. Each costs only as much as it visits.
class NearestFirst {
public:
    struct Reached {
        Place node;
        int distance;
    };

    NearestFirst(Place size, const Edges& edges) : neighbours_(size), seen_by_(size) {
        for (const auto& [a, b] : edges) {
            neighbours_[a].push_back(b);
            neighbours_[b].push_back(a);
        }
    }

    // Up to `most` nodes, beginning with the source.
    std::vector<Reached> from(Place source, std::size_t most) {
        std::vector<Reached> queue{{source, 0}};
        seen_by_[source] = ++search_;
        for (std::size_t head = 0; head < queue.size(); ++head) {
            for (const Place next : neighbours_[queue[head].node]) {
                if (queue.size() == most) return queue;
                if (std::exchange(seen_by_[next], search_) != search_)
                    queue.push_back({next, queue[head].distance + 1});
            }
        }
        return queue;
    }

private:
    std::vector<std::vector<Place>> neighbours_;
    std::vector<int> seen_by_; // the number of the last search that saw each node
    int search_ = 0;
};

std::vector<Component> components_of(const Places& graph) {
    const Edges edges = edges_of(graph);
    std::vector<Component> components;
    std::vector<std::size_t> component_of(graph.count);
    std::vector<Place> node_of(graph.count, nowhere);
    NearestFirst search(graph.count, edges);
    for (Place first = 0; first < graph.count; ++first) {
        if (node_of[first] != nowhere) continue;
        std::vector<Place>& places = components.emplace_back().places;
        for (const auto [place, distance] : search.from(first, graph.count)) {
            component_of[place] = components.size() - 1;
            node_of[place] = static_cast<Place>(places.size());
            places.push_back(place);
        }
    }
    for (const auto& [a, b] : edges) components[component_of[a]].edges.emplace_back(node_of[a], node_of[b]);
    return components;
}

// Draws one node toward a distance of `length` from another.
struct Spring {
    Place moved;
    Place anchor;
    float length;
    float weight;
};

// Each node has a spring to its nearest nodes. In a large component, a few far-flung pivots stand in for the rest.
std::vector<Spring> springs_of(const Component& component, std::size_t nearest_count) {
    constexpr std::size_t pivot_count = 48;
    const auto size = static_cast<Place>(component.places.size());
    std::vector<Spring> springs;
    const auto add = [&](Place moved, Place anchor, int distance, int stands_for) {
        const auto length = static_cast<float>(distance);
        if (distance > 0)
            springs.push_back({moved, anchor, length, static_cast<float>(stands_for) / (length * length)});
    };
    NearestFirst search(size, component.edges);
    for (Place node = 0; node < size; ++node) {
        for (const auto [near, distance] : search.from(node, nearest_count)) add(node, near, distance, 1);
    }
    if (size <= nearest_count) return springs;

    std::vector<int> to_a_pivot(size, static_cast<int>(size));
    const auto share = static_cast<int>(size / pivot_count + 1);
    for (std::size_t count = 0; count < pivot_count; ++count) {
        const auto pivot = static_cast<Place>(std::ranges::max_element(to_a_pivot) - to_a_pivot.begin());
        for (const auto [node, distance] : search.from(pivot, size)) {
            add(node, pivot, distance, std::min(share, distance));
            to_a_pivot[node] = std::min(to_a_pivot[node], distance);
        }
    }
    return springs;
}

// Starts from random points.
std::vector<Point> relax(std::size_t size, std::vector<Spring>& springs, Random& random, const Limits& limits) {
    std::vector<Point> points(size);
    for (Point& point : points) {
        point.x = static_cast<float>(random.below(1 << 20)) / (1 << 20);
        point.y = static_cast<float>(random.below(1 << 20)) / (1 << 20);
    }
    if (springs.empty()) return points;

    // The springs are shuffled only once, since in a large graph that takes longer than a round does.
    random.shuffle(springs);
    // The step shrinks from one that satisfies even the weakest spring to one that barely moves the strongest.
    constexpr int rounds = 24;
    constexpr float last_step = 0.05F;
    float step = 1 / std::ranges::min(springs, {}, &Spring::weight).weight;
    const float decay = std::pow(last_step / step, 1.0F / (rounds - 1));
    for (int round = 0; round < rounds && !limits.expired(); ++round, step *= decay) {
        for (const Spring& spring : springs) {
            Point& point = points[spring.moved];
            const Point gap{points[spring.anchor].x - point.x, points[spring.anchor].y - point.y};
            const float length = std::max(std::sqrt(gap.x * gap.x + gap.y * gap.y), 1e-3F);
            const float pull = std::min(spring.weight * step, 1.0F) * (length - spring.length) / length / 2;
            point = {point.x + gap.x * pull, point.y + gap.y * pull};
        }
    }
    return points;
}

// Scales the mean edge to one unit, and turns the long axis flat.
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
}

// Counts the edges that cross, and the nodes that sit on each other.
int count_tangles(const std::vector<Point>& points, const Edges& edges) {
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

// Pushes apart the nodes that are too close for the size at which they are drawn, while the edges pull back.
void make_room(std::vector<Point>& points, const Component& component, const Places& graph) {
    constexpr int rounds = 60;
    const auto nudge = [&](Place a, Place b, float wanted, float strength, bool pulls) {
        const Point gap{points[b].x - points[a].x, points[b].y - points[a].y};
        if (!pulls && gap.x * gap.x + gap.y * gap.y >= wanted * wanted) return;
        const float length = std::max(std::hypot(gap.x, gap.y), 0.01F);
        const float share = (wanted - length) / length * strength;
        points[a] = {points[a].x - gap.x * share, points[a].y - gap.y * share};
        points[b] = {points[b].x + gap.x * share, points[b].y + gap.y * share};
    };
    std::vector<bool> large;
    large.reserve(component.places.size());
    for (const Place place : component.places)
        large.push_back(graph.weight(place) > 0 || graph.links(place).size() > 2);
    for (int round = 0; round < rounds; ++round) {
        for (const auto& [a, b] : component.edges) nudge(a, b, 1, 0.08F, true);
        for (Place a = 0; a < points.size(); ++a) {
            for (Place b = 0; b < a; ++b)
                nudge(a, b, large[a] && large[b] ? 1.9F : large[a] || large[b] ? 1 : 0.55F, 0.2F, false);
        }
    }
}

// Fans out the nodes that landed on one spot, as the many neighbours of a hub do.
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

// Keeps the least tangled of several tries.
std::vector<Point> lay_out_small(const Component& component, const Places& graph, const Limits& limits) {
    const std::size_t size = component.places.size();
    const int tries = size <= 80 && component.edges.size() <= 160 ? 16 : 1;
    std::vector<Spring> springs = springs_of(component, size);
    Random random(size);
    std::vector<Point> best;
    for (int tried = 0, fewest = 0; tried < tries; ++tried) {
        std::vector<Point> points = relax(size, springs, random, limits);
        normalise(points, component.edges);
        make_room(points, component, graph);
        normalise(points, component.edges);
        const int tangles = count_tangles(points, component.edges);
        if (tried > 0 && tangles >= fewest) continue;
        fewest = tangles;
        best = std::move(points);
    }
    return best;
}

std::vector<Point> lay_out_large(const Component& component, const Limits& limits) {
    constexpr std::size_t nearest_count = 32;
    std::vector<Spring> springs = springs_of(component, nearest_count);
    Random random(component.places.size());
    std::vector<Point> points = relax(component.places.size(), springs, random, limits);
    normalise(points, component.edges);
    // The fans of neighbouring spots overlap, so one pass is not enough.
    for (int pass = 0; pass < 3; ++pass) fan_out(points);
    return points;
}

// Moves the top left corner to 0,0, and gives the width and height.
Point move_to_corner(std::vector<Point>& points) {
    const auto [left, right] = std::ranges::minmax(points, {}, &Point::x);
    const auto [top, bottom] = std::ranges::minmax(points, {}, &Point::y);
    for (Point& point : points) point = {point.x - left.x, point.y - top.y};
    return {right.x - left.x, bottom.y - top.y};
}

} // namespace

std::vector<Point> lay_out(const Places& places, const Limits& limits) {
    constexpr float gap = 1; // between components
    std::vector<Component> components = components_of(places);
    float area = 0;
    for (Component& component : components) {
        component.points = places.count <= most_for_all_pairs ? lay_out_small(component, places, limits)
                                                              : lay_out_large(component, limits);
        component.extent = move_to_corner(component.points);
        area += (component.extent.x + gap) * (component.extent.y + gap);
    }
    std::ranges::stable_sort(components, std::greater(), [](const Component& one) { return one.extent.y; });

    const float row_width = std::sqrt(area * 1.5F);
    std::vector<Point> points(places.count);
    Point at;
    float bottom = 0;
    for (const Component& component : components) {
        if (at.x >= row_width) at = {0, bottom};
        for (std::size_t node = 0; node < component.places.size(); ++node)
            points[component.places[node]] = {at.x + component.points[node].x, at.y + component.points[node].y};
        at.x += component.extent.x + gap;
        bottom = std::max(bottom, at.y + component.extent.y + gap);
    }
    return points;
}

} // namespace searchlight
