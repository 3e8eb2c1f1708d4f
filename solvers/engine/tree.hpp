// The search tree, as the indexer builds it from Steps. Views filter it by the current step.
#pragma once

#include <limits>
#include <memory>
#include <vector>

#include "solvers/engine/step.hpp"

namespace searchlight {

// The position of what has not happened.
inline constexpr std::int64_t never = std::numeric_limits<std::int64_t>::max();

struct TreeNode {
    Node parent = no_node;
    Place place = nowhere;
    Place other = nowhere;
    std::uint32_t depth = 0;
    std::int64_t opened = 0; // positions of the steps
    std::int64_t closed = never;
    std::int64_t value = 0; // of the opening step
    std::int64_t extra = 0;
    std::int64_t closing_best = 0;
    std::uint32_t kind = 0;
    std::uint32_t closing_kind = 0;
};

// Immutable, and cheap to copy: copies share their chunks.
class SearchTree {
public:
    [[nodiscard]] Node size() const { return size_; }
    [[nodiscard]] const TreeNode& operator[](Node node) const {
        return (*chunks_[node / chunk_size])[node % chunk_size];
    }
    // The search opened more nodes than are kept.
    [[nodiscard]] bool truncated() const { return truncated_; }
    // How many nodes have opened once `position` steps are taken.
    [[nodiscard]] Node opened_by(std::int64_t position) const;
    // From the root to the node.
    [[nodiscard]] std::vector<Place> places_to(Node node) const;
    [[nodiscard]] std::size_t bytes() const { return chunks_.size() * chunk_size * sizeof(TreeNode); }

private:
    friend class TreeBuilder;
    static constexpr Node chunk_size = 1024;

    std::vector<std::shared_ptr<std::vector<TreeNode>>> chunks_;
    Node size_ = 0;
    bool truncated_ = false;
};

class TreeBuilder {
public:
    explicit TreeBuilder(std::size_t byte_cap) : most_nodes_(byte_cap / sizeof(TreeNode)) {}

    void add(const Step& step, TreeAction action, std::int64_t position);
    SearchTree snapshot();
    // It has had to leave a node out.
    [[nodiscard]] bool is_full() const { return tree_.truncated_; }
    [[nodiscard]] bool holds(Node node) const { return node < tree_.size_; }
    [[nodiscard]] bool is_closed(Node node) const { return tree_[node].closed != never; }

private:
    TreeNode& writable(Node node);

    SearchTree tree_;
    std::vector<bool> shared_; // by chunk: a snapshot holds it, so it is copied before a write
    std::size_t most_nodes_;
};

} // namespace searchlight
