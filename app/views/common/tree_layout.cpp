// The tree is hundreds of levels deep but narrow, so it is laid out a level at a time: each child goes as near to
// its parent as its neighbours allow. Siblings keep their order, so no two edges cross.
#include "app/views/common/tree_layout.hpp"

#include <algorithm>
#include <cmath>

#include "solvers/vault/algorithms/search.hpp"

namespace searchlight::vault {
namespace {

using LaidOutNode = TreeLayout::LaidOutNode;
using Ending = TreeLayout::Ending;

// Draws the branches together, to close the gaps that dead ones leave.
constexpr double pull = 0.975;

Ending ending_of(const TreeNode& node) {
    const auto kind = static_cast<Kind>(node.kind);
    if (kind == Kind::arrive || kind == Kind::best) return Ending::arrival;
    if (kind == Kind::too_long) return Ending::too_long;
    return node.closed != never && static_cast<Kind>(node.closing_kind) == Kind::dead_end ? Ending::dead_end
                                                                                          : Ending::goes_on;
}

// Least squares with a gap of one, by pooling neighbours that would be too close.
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

// Both searches open the nodes of one depth from the top down, so sorting by depth alone orders the spots.
void sort_into_levels(const SearchTree& tree, TreeLayout& layout) {
    auto& starts = layout.level_starts;
    for (Node node = 0; node < tree.size(); ++node) {
        starts.resize(std::max<std::size_t>(starts.size(), tree[node].depth + 2));
        ++starts[tree[node].depth + 1];
    }
    for (std::size_t depth = 1; depth < starts.size(); ++depth) starts[depth] += starts[depth - 1];
    std::vector<std::uint32_t> next = starts;
    std::vector<std::uint32_t> spot_of(tree.size());
    layout.spots.resize(tree.size());
    for (Node node = 0; node < tree.size(); ++node) {
        const TreeNode& from = tree[node];
        const std::uint32_t index = spot_of[node] = next[from.depth]++;
        layout.spots[index] = {.opened = from.opened,
                               .closed = from.closed,
                               .depth = from.depth,
                               .room = static_cast<std::uint8_t>(from.place),
                               .ending = ending_of(from)};
        if (from.parent == no_node) continue;
        layout.spots[index].parent = spot_of[from.parent];
        if (LaidOutNode& parent = layout.spots[spot_of[from.parent]]; parent.children++ == 0)
            parent.first_child = index;
    }
}

void weigh_branches(std::vector<LaidOutNode>& spots) {
    std::vector<std::uint32_t> reach(spots.size());
    for (std::size_t i = spots.size(); i-- > 0;) {
        if (i > 0) reach[spots[i].parent] = std::max(reach[spots[i].parent], reach[i] + 1);
        spots[i].reach_weight = static_cast<std::uint8_t>(std::min(255.0, 36 * std::log2(1.0 + reach[i])));
    }
}

} // namespace

std::vector<const LaidOutNode*> TreeLayout::follow(std::string_view path) const {
    if (spots.empty()) return {};
    std::vector<const LaidOutNode*> chain{spots.data()};
    for (const char move : path) {
        const auto children = std::span(spots).subspan(chain.back()->first_child, chain.back()->children);
        const auto child =
            std::ranges::find(children, grid.behind(chain.back()->room, door_of(move)), &LaidOutNode::room);
        if (child == children.end()) break;
        chain.push_back(&*child);
    }
    return chain;
}

std::string TreeLayout::path_to(const LaidOutNode& laid) const {
    std::string path(laid.depth, ' ');
    for (const LaidOutNode* at = &laid; at->depth > 0; at = &spots[at->parent]) {
        path[at->depth - 1] = letter(grid.door_between(spots[at->parent].room, at->room));
    }
    return path;
}

TreeLayout lay_out(const Index& index, const Rooms& grid, std::uint64_t revision, const std::stop_token& stop) {
    TreeLayout layout{.revision = revision, .steps = index.total, .grid = grid};
    sort_into_levels(index.tree, layout);
    for (std::size_t depth = 1; depth < layout.levels(); ++depth) {
        if (stop.stop_requested()) return {};
        const std::span level(layout.spots.data() + layout.level_starts[depth], layout.level(depth).size());
        for (LaidOutNode& laid : level) laid.parent_y = layout.spots[laid.parent].y;
        spread(level);
        layout.top = std::min(layout.top, level.front().y);
        layout.bottom = std::max(layout.bottom, level.back().y);
    }
    weigh_branches(layout.spots);
    for (std::uint32_t i = 0; i < layout.spots.size(); ++i) {
        if (layout.spots[i].ending == Ending::arrival) layout.arrivals.push_back(i);
    }
    return layout;
}

} // namespace searchlight::vault
