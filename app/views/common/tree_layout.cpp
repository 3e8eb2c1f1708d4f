// A search tree can be hundreds of levels deep, so it is laid out a level at a time: each child goes as near to its
// parent as its neighbours allow. Siblings keep their order, so no two edges cross.
#include "app/views/common/tree_layout.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace searchlight::ui {
namespace {

using Ending = LaidOutNode::Ending;

// Draws the branches together, to close the gaps that dead ones leave.
constexpr double pull = 0.975;

Ending ending_of(const TreeNode& node, const SearchInfo& info) {
    if (info.kinds[node.kind].role == Role::found) return Ending::found;
    const bool cut = info.kinds[node.closed != never ? node.closing_kind : node.kind].role == Role::cut;
    return cut ? Ending::cut : Ending::goes_on;
}

// Puts a level's nodes at least one unit apart, as near to their parents as can be. Neighbours that would be too close
// are pooled and placed as a block, which is the least-squares solution.
void spread(std::span<LaidOutNode> level) {
    struct Pool {
        double sum;
        std::size_t count;
        [[nodiscard]] double mean() const { return sum / static_cast<double>(count); }
    };
    std::vector<Pool> pools;
    for (std::size_t i = 0; i < level.size(); ++i) {
        Pool pool{level[i].parent_y * pull - static_cast<double>(i), 1};
        for (; !pools.empty() && pools.back().mean() >= pool.mean(); pools.pop_back()) {
            pool = {pool.sum + pools.back().sum, pool.count + pools.back().count};
        }
        pools.push_back(pool);
    }
    std::size_t i = 0;
    for (const Pool& pool : pools) {
        for (const std::size_t end = i + pool.count; i < end; ++i)
            level[i].y = static_cast<float>(pool.mean() + static_cast<double>(i));
    }
}

// The roots come first, and then each node's children, in the order in which they opened.
void sort_into_levels(const SearchTree& tree, const SearchInfo& info, TreeLayout& layout) {
    std::vector<Node> first_child(tree.size(), no_node);
    std::vector<Node> next_sibling(tree.size());
    Node first_root = no_node;
    for (Node node = tree.size(); node-- > 0;) {
        next_sibling[node] = std::exchange(tree[node].depth == 0 ? first_root : first_child[tree[node].parent], node);
    }
    auto& nodes = layout.nodes;
    nodes.reserve(tree.size());
    layout.indices.resize(tree.size());
    const auto add_siblings = [&](Node node, std::uint32_t parent) {
        for (; node != no_node; node = next_sibling[node]) {
            const TreeNode& from = tree[node];
            layout.indices[node] = nodes.size();
            if (from.depth == layout.level_starts.size()) {
                layout.level_starts.push_back(nodes.size());
            } else if (from.opened < nodes.back().opened) {
                layout.opens_from_top = false;
            }
            nodes.push_back({.opened = from.opened,
                             .closed = from.closed,
                             .number = node,
                             .parent = from.depth == 0 ? layout.indices[node] : parent,
                             .depth = from.depth,
                             .place = from.place,
                             .ending = ending_of(from, info)});
            if (nodes.back().ending == Ending::found) layout.finds.push_back(layout.indices[node]);
            if (nodes.back().ending == Ending::cut) layout.cuts.push_back(from.closed);
        }
    };
    add_siblings(first_root, 0);
    for (std::uint32_t i = 0; i < nodes.size(); ++i) {
        nodes[i].first_child = nodes.size();
        add_siblings(first_child[nodes[i].number], i);
        nodes[i].children = nodes.size() - nodes[i].first_child;
    }
    layout.level_starts.push_back(nodes.size());
}

void weigh_subtrees(std::vector<LaidOutNode>& nodes) {
    std::vector<std::uint32_t> height(nodes.size());
    for (std::size_t i = nodes.size(); i-- > 0;) {
        nodes[i].weight = static_cast<std::uint8_t>(std::min(255.0, 36 * std::log2(1.0 + height[i])));
        if (nodes[i].depth == 0) continue;
        height[nodes[i].parent] = std::max(height[nodes[i].parent], height[i] + 1);
        nodes[nodes[i].parent].size += nodes[i].size;
    }
}

// Each extent has four times the nodes of the last. The camera jumps between them, and each jump redraws the raster.
void measure_extents(TreeLayout& layout) {
    constexpr Node fewest = 24;
    constexpr Node growth = 4;
    TreeExtent extent;
    for (Node next = fewest; extent.nodes < layout.nodes.size();) {
        const LaidOutNode& node = layout[extent.nodes];
        extent = {extent.nodes + 1, std::max(extent.levels, node.depth + 1), std::min(extent.top, node.y),
                  std::max(extent.bottom, node.y)};
        if (extent.nodes != next || 2 * next > layout.nodes.size()) continue;
        layout.extents.push_back(extent);
        next *= growth;
    }
    layout.extents.push_back(extent);
}

} // namespace

Branch TreeLayout::branch_to(Node number) const {
    if (number >= nodes.size()) return {};
    Branch branch((*this)[number].depth + 1, &(*this)[number]);
    for (std::size_t depth = branch.size() - 1; depth > 0; --depth) branch[depth - 1] = &nodes[branch[depth]->parent];
    return branch;
}

Branch TreeLayout::follow(std::span<const Place> places) const {
    Branch branch;
    for (const Place place : places) {
        const auto choices = branch.empty() ? level(0) : children(*branch.back());
        const auto next = std::ranges::find(choices, place, &LaidOutNode::place);
        if (next == choices.end()) break;
        branch.push_back(&*next);
    }
    return branch;
}

TreeLayout lay_out_tree(const Index& index, const SearchInfo& info, std::uint64_t revision, bool as_mountains,
                        const std::stop_token& stop) {
    TreeLayout layout{.revision = revision, .steps = index.total};
    sort_into_levels(index.tree, info, layout);
    weigh_subtrees(layout.nodes);
    layout.as_mountains = as_mountains && layout.nodes.size() > 700; // a small tree reads better as a tree
    for (std::size_t depth = 0; depth < layout.levels(); ++depth) {
        if (stop.stop_requested()) return {};
        const std::span level(layout.nodes.data() + layout.level_starts[depth], layout.level(depth).size());
        for (LaidOutNode& node : level) node.parent_y = layout.nodes[node.parent].y;
        spread(level);
        for (std::size_t i = 0; layout.as_mountains && i < level.size(); ++i)
            level[i].y = static_cast<float>(i + 1) - static_cast<float>(level.size());
    }
    measure_extents(layout);
    std::ranges::sort(layout.cuts);
    return layout;
}

std::size_t stride_for(float pixels_apart) {
    return static_cast<std::size_t>(std::clamp(0.5F / pixels_apart, 1.0F, 1e6F));
}

std::vector<std::span<const LaidOutNode>> TreeViewport::visible(const TreeLayout& layout) const {
    const float height = size.y / scale.y;
    const float top = corner.y - 1;
    const float bottom = corner.y + height + 1;
    const auto level_at = [&](float x) {
        return static_cast<std::size_t>(std::clamp(x, 0.0F, static_cast<float>(layout.levels())));
    };
    std::vector<std::span<const LaidOutNode>> levels;
    for (std::size_t depth = level_at(corner.x); depth < level_at(corner.x + size.x / scale.x + 2);
         depth += stride_for(scale.x)) {
        const auto level = layout.level(depth);
        // In a tree that keeps widening, thousands of edges cross the view from far away; those are left out.
        const auto first = std::ranges::partition_point(level, [&](const LaidOutNode& node) {
            return std::max(node.y, node.parent_y) < top || node.y < top - height / 2;
        });
        const auto last = std::partition_point(first, level.end(), [&](const LaidOutNode& node) {
            return std::min(node.y, node.parent_y) <= bottom && node.y <= bottom + height / 2 &&
                   (node.opened <= position || !layout.opens_from_top);
        });
        if (first != last) levels.emplace_back(first, last);
    }
    return levels;
}

} // namespace searchlight::ui
