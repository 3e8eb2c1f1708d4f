// Builds the search tree of a log, from its routes or from its `id` and `parent` fields.
#pragma once

#include <unordered_map>

#include "solvers/engine/index.hpp"
#include "solvers/events/checked_log.hpp"

namespace searchlight::events {

class EventTree {
public:
    struct Added {
        Node node = no_node;
        const EventField* unknown_parent = nullptr;
    };

    EventTree(const Claims& claims, const CellNotation& notation) : claims_(claims), notation_(notation) {}

    // `step` has the event's kind, places and best.
    Added add(const ReadEvent& event, const Step& step, const CheckedLog::Kind& kind, std::int64_t position);
    SearchTree snapshot() { return builder_.snapshot(); }

private:
    struct Links {
        Node parent = no_node;
        Place place = nowhere;
        Node first_child = no_node;
        Node next_sibling = no_node;
    };

    // Gives `no_node` once the tree is full.
    Node open(Node parent, Step step, std::int64_t position);
    Node node_of_route(std::span<const Place> route, const Step& step, std::int64_t position);
    Added node_of_id(const ReadEvent& event, const Step& step, std::int64_t position);
    [[nodiscard]] Place place_named(std::string_view text) const;

    const Claims& claims_;
    CellNotation notation_;
    TreeBuilder builder_{IndexBudget().tree};
    std::vector<Links> links_;
    Node first_root_ = no_node;
    std::unordered_map<std::string, Node> by_id_;
    std::unordered_map<Place, Node> by_place_; // for events that have a parent but no id
};

} // namespace searchlight::events
