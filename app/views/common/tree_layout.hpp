// Where each node of the search tree goes: its depth across, and one unit or more from its neighbours down. A viewport
// is the part of that which is seen.
#pragma once

#include <span>
#include <stop_token>
#include <vector>

#include "app/ui/geometry.hpp"
#include "solvers/engine/index.hpp"

namespace searchlight::ui {

struct LaidOutNode {
    enum class Ending : std::uint8_t { goes_on, cut, found };

    std::int64_t opened = 0;
    std::int64_t closed = never;
    float y = 0;
    float parent_y = 0;
    Node number = 0;          // in the search tree
    std::uint32_t parent = 0; // like first_child, an index of TreeLayout::nodes
    std::uint32_t first_child = 0;
    std::uint32_t children = 0;
    std::uint32_t size = 1; // of its subtree
    std::uint32_t depth = 0;
    Place place = nowhere;
    std::uint8_t weight = 0; // grows with the logarithm of how much deeper its subtree goes
    Ending ending = Ending::goes_on;
};

// The nodes from a root down to one node.
using Branch = std::vector<const LaidOutNode*>;

// The room that the first nodes to open take up.
struct TreeExtent {
    Node nodes = 0;
    std::uint32_t levels = 1;
    float top = 0;
    float bottom = 0;
};

struct TreeLayout {
    std::uint64_t revision = 0;              // of the search
    std::int64_t steps = 0;                  // how many steps had been indexed
    std::vector<LaidOutNode> nodes;          // by depth, then from the top
    std::vector<std::uint32_t> indices;      // into `nodes`, by number
    std::vector<std::uint32_t> level_starts; // for each depth, and one more
    std::vector<std::uint32_t> finds;        // by depth
    std::vector<std::int64_t> cuts;          // the steps that rule a node out, in order
    bool opens_from_top = true;              // whether each level's nodes open from top to bottom
    bool as_mountains = false;               // every level stands on the same ground
    std::vector<TreeExtent> extents;         // for more and more nodes; the last is the whole tree's

    [[nodiscard]] const LaidOutNode& operator[](Node number) const { return nodes[indices[number]]; }
    [[nodiscard]] std::size_t levels() const { return level_starts.size() - 1; }
    [[nodiscard]] std::span<const LaidOutNode> level(std::size_t depth) const {
        return {nodes.data() + level_starts[depth], nodes.data() + level_starts[depth + 1]};
    }
    [[nodiscard]] std::span<const LaidOutNode> children(const LaidOutNode& node) const {
        return std::span(nodes).subspan(node.first_child, node.children);
    }
    // Empty if the layout lacks the node.
    [[nodiscard]] Branch branch_to(Node number) const;
    // A node for each of the places, as far as the tree holds them.
    [[nodiscard]] Branch follow(std::span<const Place> places) const;
};

// The layout is empty if it is stopped.
TreeLayout lay_out_tree(const Index& index, const SearchInfo& info, std::uint64_t revision, bool as_mountains,
                        const std::stop_token& stop);

struct TreeViewport {
    Vec corner; // the point of the world at the top left
    Vec scale;
    Vec size; // pixels
    std::int64_t position = never;
    bool finds = true;      // whether found nodes may be shown
    Place marked = nowhere; // the selected place
    bool light = false;

    [[nodiscard]] Vec pixel(float depth, float y) const {
        return {(depth - corner.x) * scale.x, (y - corner.y) * scale.y};
    }
    [[nodiscard]] bool shows(const LaidOutNode& node) const {
        return node.opened <= position && (finds || node.ending != LaidOutNode::Ending::found);
    }
    [[nodiscard]] bool is_marked(const LaidOutNode& node) const { return marked != nowhere && node.place == marked; }
    [[nodiscard]] bool waiting(const LaidOutNode& node) const { return node.closed == never || node.closed > position; }
    // For each level in view, the nodes whose edges are in view. Levels closer than half a pixel are sampled.
    [[nodiscard]] std::vector<std::span<const LaidOutNode>> visible(const TreeLayout& layout) const;

    bool operator==(const TreeViewport&) const = default;
};

// How many things to step over, so that those that are drawn are at least half a pixel apart.
[[nodiscard]] std::size_t stride_for(float pixels_apart);

} // namespace searchlight::ui
