// A cave of valves and tunnels, and the rules under which it is searched.
#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "solvers/engine/puzzle.hpp"
#include "solvers/kit/random.hpp"

namespace searchlight::valves {

inline constexpr int max_valves = 10'000;
inline constexpr int max_flowing = 64;
inline constexpr std::int64_t max_rate = 1'000'000'000;
inline constexpr int max_minutes = 10'000;
inline constexpr int max_agents = 8;

struct Valve {
    std::string name; // letters and digits, as written; names compare without case
    std::int64_t rate = 0;
    std::vector<Place> tunnels; // one way each, without repeats

    bool operator==(const Valve&) const = default;
};

// A valve's Place is its position in the file. An edit changes a copy.
class Cave final : public Input {
public:
    std::vector<Valve> valves;

    [[nodiscard]] Place size() const { return static_cast<Place>(valves.size()); }
    [[nodiscard]] const Valve& operator[](Place place) const { return valves[place]; }
    // `nowhere` if no valve has the name.
    [[nodiscard]] Place find(std::string_view name) const;
    [[nodiscard]] bool leads(Place from, Place to) const;
    [[nodiscard]] int flowing() const;
    // `dig` adds a one-way tunnel and `connect` one each way. Neither repeats a tunnel.
    void dig(Place from, Place to);
    void connect(Place a, Place b);
    // The result must not outlive the cave.
    [[nodiscard]] Places graph() const {
        return {.count = size(),
                .name = [this](Place place) { return valves[place].name; },
                .links = [this](Place place) { return std::span(valves[place].tunnels); },
                .weight = [this](Place place) { return valves[place].rate; }};
    }

    [[nodiscard]] std::string summary() const override;
    [[nodiscard]] std::string text() const override;
    [[nodiscard]] std::size_t bytes() const override;
};
using CavePtr = std::shared_ptr<const Cave>;

inline CavePtr cave_of(const InputPtr& input) { return {input, &input->as<Cave>()}; }

struct Rules {
    Place start = 0;
    int minutes = 30;
    int agents = 1;

    bool operator==(const Rules&) const = default;
};

Rules rules_of(const Cave& cave, const Task& task);

inline constexpr auto folded = [](char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c | 0x20) : c; };
inline bool same_name(std::string_view a, std::string_view b) { return std::ranges::equal(a, b, {}, folded, folded); }
bool name_before(std::string_view a, std::string_view b);

// "You", "Elephant", "Elephant 2", ...
std::string agent_name(int agent);

// A cave of `options.size` valves. About a quarter are junctions, of which at most 15 have flow in the style
// "official", and at most 64 in the style "large".
Cave generate_cave(const GeneratorOptions& options);

// Puts the lines, and each valve's tunnels, in a random order.
void reorder(Random& random, Cave& cave);
// Names the valves, the first AA, and reorders them.
Cave shuffled(Random& random, Cave cave);

// "AA", "AB", ... for 0, 1, ...; after "ZZ" comes "AAA".
std::string nth_name(int number);

} // namespace searchlight::valves
