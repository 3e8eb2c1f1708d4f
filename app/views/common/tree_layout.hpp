// Where each node of the search tree goes: its depth across, and one unit or more from its neighbours down.
#pragma once

#include <span>
#include <stop_token>
#include <string>
#include <vector>

#include "solvers/engine/index.hpp"
#include "solvers/vault/maze.hpp"

namespace searchlight::vault {

struct TreeLayout {
    enum class Ending : std::uint8_t { goes_on, dead_end, arrival, too_long };

    struct LaidOutNode {
        std::int64_t opened = 0;
        std::int64_t closed = never;
        float y = 0;
        float parent_y = 0;
        std::uint32_t parent = 0; // like first_child, an index of `spots`
        std::uint32_t first_child = 0;
        std::uint32_t depth = 0;
        std::uint8_t children = 0;
        std::uint8_t room = 0;
        std::uint8_t reach_weight = 0; // grows with the logarithm of how much deeper its branch goes
        Ending ending = Ending::goes_on;
    };

    std::uint64_t revision = 0; // of the search
    std::int64_t steps = 0;     // that had been indexed
    Rooms grid;
    std::vector<LaidOutNode> spots;          // by depth, then from the top
    std::vector<std::uint32_t> level_starts; // for each depth, and one more
    std::vector<std::uint32_t> arrivals;     // by depth
    float top = 0;
    float bottom = 0;

    [[nodiscard]] std::size_t levels() const { return level_starts.empty() ? 0 : level_starts.size() - 1; }
    [[nodiscard]] std::span<const LaidOutNode> level(std::size_t depth) const {
        return {spots.data() + level_starts[depth], spots.data() + level_starts[depth + 1]};
    }
    // The root, and then a node for each move as far as the tree holds them.
    [[nodiscard]] std::vector<const LaidOutNode*> follow(std::string_view path) const;
    [[nodiscard]] std::string path_to(const LaidOutNode& laid) const;
};

// Empty if it is stopped.
TreeLayout lay_out(const Index& index, const Rooms& grid, std::uint64_t revision, const std::stop_token& stop);

} // namespace searchlight::vault
