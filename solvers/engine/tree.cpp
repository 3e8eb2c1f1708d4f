#include "solvers/engine/tree.hpp"

#include <algorithm>
#include <ranges>

namespace searchlight {

Node SearchTree::opened_by(std::int64_t position) const {
    const auto nodes = std::views::iota(Node{0}, size_);
    const auto is_open = [&](Node node) { return (*this)[node].opened <= position; };
    return static_cast<Node>(std::ranges::partition_point(nodes, is_open) - nodes.begin());
}

std::vector<Place> SearchTree::places_to(Node node) const {
    std::vector<Place> places((*this)[node].depth + 1);
    for (auto left = places.size(); left > 0; --left, node = (*this)[node].parent)
        places[left - 1] = (*this)[node].place;
    return places;
}

void TreeBuilder::add(const Step& step, TreeAction action, std::int64_t position) {
    if (action != TreeAction::close) {
        if (tree_.size_ >= most_nodes_ || step.node != tree_.size_) {
            tree_.truncated_ = true;
            return;
        }
        if (tree_.size_ % SearchTree::chunk_size == 0) {
            tree_.chunks_.push_back(std::make_shared<std::vector<TreeNode>>(SearchTree::chunk_size));
            shared_.push_back(false);
        }
        const std::uint32_t depth = step.parent < tree_.size_ ? tree_[step.parent].depth + 1 : 0;
        writable(tree_.size_++) = {.parent = step.parent,
                                   .place = step.place,
                                   .other = step.other,
                                   .depth = depth,
                                   .opened = position,
                                   .value = step.value,
                                   .extra = step.extra,
                                   .kind = step.kind};
    }
    if (action != TreeAction::open && step.node < tree_.size_) {
        TreeNode& node = writable(step.node);
        node.closed = position;
        node.closing_best = step.best;
        node.closing_kind = step.kind;
    }
}

SearchTree TreeBuilder::snapshot() {
    shared_.assign(shared_.size(), true);
    return tree_;
}

TreeNode& TreeBuilder::writable(Node node) {
    const Node index = node / SearchTree::chunk_size;
    auto& chunk = tree_.chunks_[index];
    if (shared_[index]) {
        chunk = std::make_shared<std::vector<TreeNode>>(*chunk);
        shared_[index] = false;
    }
    return (*chunk)[node % SearchTree::chunk_size];
}

} // namespace searchlight
