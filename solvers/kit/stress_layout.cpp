// Stress, lowered by stochastic gradient descent (Zheng, Pawley and Goodman, 2018). Instead of every other node, each
// keeps its distance from its nearest few and from some far-flung pivots, which stand in for the rest.
#include "solvers/kit/stress_layout.hpp"

#include <algorithm>
#include <cmath>

#include "solvers/kit/random.hpp"

namespace searchlight {
namespace {

constexpr std::size_t nearest_count = 32;
constexpr std::size_t pivot_count = 48;

// Breadth-first searches of one graph. Each costs only as much as it visits.
class NearestFirst {
public:
    struct Reached {
        Place node;
        int distance;
    };

    NearestFirst(Place size, const Edges& edges) : neighbours_(size), seen_(size) {
        for (const auto& [a, b] : edges) {
            neighbours_[a].push_back(b);
            neighbours_[b].push_back(a);
        }
    }

    // Up to `most` nodes, the source first.
    std::vector<Reached> from(Place source, std::size_t most) {
        std::vector<Reached> queue{{source, 0}};
        seen_[source] = ++search_;
        for (std::size_t head = 0; head < queue.size(); ++head) {
            for (const Place next : neighbours_[queue[head].node]) {
                if (queue.size() == most) return queue;
                if (std::exchange(seen_[next], search_) != search_) queue.push_back({next, queue[head].distance + 1});
            }
        }
        return queue;
    }

private:
    std::vector<std::vector<Place>> neighbours_;
    std::vector<int> seen_; // by which search
    int search_ = 0;
};

// One node wants to be this far from another.
struct Spring {
    Place moved;
    Place anchor;
    float length;
    float weight;
};

std::vector<Spring> springs_of(Place size, const Edges& edges) {
    std::vector<Spring> springs;
    const auto add = [&](Place moved, Place anchor, int distance, int stands_for) {
        const auto length = static_cast<float>(distance);
        if (distance > 0)
            springs.push_back({moved, anchor, length, static_cast<float>(stands_for) / (length * length)});
    };
    NearestFirst search(size, edges);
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

std::vector<Point> relax(Place size, std::vector<Spring> springs, const Limits& limits) {
    Random random(size);
    std::vector<Point> points(size);
    for (Point& point : points) {
        point.x = static_cast<float>(random.below(1 << 20)) / (1 << 20);
        point.y = static_cast<float>(random.below(1 << 20)) / (1 << 20);
    }
    if (springs.empty()) return points;

    // Only once: in a large cave, shuffling takes longer than the round itself.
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

} // namespace

std::vector<Component> lay_out_by_stress(Place size, const Edges& edges, const Limits& limits) {
    std::vector<Component> components;
    std::vector<std::size_t> component_of(size);
    std::vector<Place> index_of(size, nowhere);
    NearestFirst search(size, edges);
    for (Place first = 0; first < size; ++first) {
        if (index_of[first] != nowhere) continue;
        std::vector<Place>& places = components.emplace_back().places;
        for (const auto [place, distance] : search.from(first, size)) {
            component_of[place] = components.size() - 1;
            index_of[place] = static_cast<Place>(places.size());
            places.push_back(place);
        }
    }
    for (const auto& [a, b] : edges) components[component_of[a]].edges.emplace_back(index_of[a], index_of[b]);
    for (Component& component : components) {
        const auto count = static_cast<Place>(component.places.size());
        component.points = relax(count, springs_of(count, component.edges), limits);
    }
    return components;
}

} // namespace searchlight
