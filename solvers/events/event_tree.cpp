#include "solvers/events/event_tree.hpp"

namespace searchlight::events {
namespace {

template <class Map, class Key>
Node node_in(const Map& nodes, const Key& key) {
    const auto found = nodes.find(key);
    return found == nodes.end() ? no_node : found->second;
}

} // namespace

EventTree::Added EventTree::add(const ReadEvent& event, const Step& step, const CheckedLog::Kind& kind,
                                std::int64_t position) {
    const bool has_ids = event.line.field("id") != nullptr || event.line.field("parent") != nullptr;
    Added added;
    if (!has_ids && !event.where.route.empty()) {
        added.node = node_of_route(event.where.route, step, position);
    } else if (has_ids) {
        added = node_of_id(event, step, position);
    } else if (!by_place_.empty() && event.where.other == nowhere) {
        added.node = node_in(by_place_, step.place);
    }
    if (added.node == no_node || !kind.closes_node) return added;
    Step closing = step;
    closing.node = added.node;
    // A node stays closed from its first visit, unless a later event says how it ended.
    if (!builder_.is_closed(added.node) || kind.info.role == Role::found || kind.info.role == Role::cut)
        builder_.add(closing, TreeAction::close, position);
    return added;
}

Node EventTree::open(Node parent, Step step, std::int64_t position) {
    step.node = static_cast<Node>(links_.size());
    step.parent = parent;
    step.other = parent == no_node ? nowhere : links_[parent].place;
    builder_.add(step, TreeAction::open, position);
    if (builder_.is_full()) return no_node;
    const Node sibling = std::exchange(parent == no_node ? first_root_ : links_[parent].first_child, step.node);
    links_.push_back({.parent = parent, .place = step.place, .next_sibling = sibling});
    return step.node;
}

Node EventTree::node_of_route(std::span<const Place> route, const Step& step, std::int64_t position) {
    Node node = no_node;
    for (const Place& place : route) {
        Node child = node == no_node ? first_root_ : links_[node].first_child;
        while (child != no_node && links_[child].place != place) child = links_[child].next_sibling;
        if (child == no_node && &place == &route.back()) return open(node, step, position);
        if (child == no_node) {
            // The program passed through it without an event.
            child = open(node, {.place = place}, position);
            builder_.add({.node = child}, TreeAction::close, position);
        }
        if (child == no_node) return no_node;
        node = child;
    }
    return node;
}

Place EventTree::place_named(std::string_view text) const {
    Location where;
    return claims_.locate({.places = text}, notation_, where) ? where.place : nowhere;
}

EventTree::Added EventTree::node_of_id(const ReadEvent& event, const Step& step, std::int64_t position) {
    const EventField* id = event.line.field("id");
    const EventField* named = event.line.field("parent");
    const Node known = id != nullptr ? node_in(by_id_, std::string(id->value)) : node_in(by_place_, step.place);
    if (named != nullptr && means_no_parent(named->value)) named = nullptr;
    if (named == nullptr && known != no_node) return {known};

    Node parent = named != nullptr ? node_in(by_id_, std::string(named->value)) : no_node;
    const bool by_place = named != nullptr && parent == no_node && id == nullptr;
    if (const Place place = by_place ? place_named(named->value) : nowhere; place != nowhere) {
        parent = node_in(by_place_, place);
        if (parent == no_node) {
            parent = by_place_[place] = open(no_node, {.place = place}, position);
            builder_.add({.node = parent}, TreeAction::close, position);
        }
    }
    // An event with a new parent opens a new node, as when a search finds a shorter way to a place.
    if (known != no_node && (parent == no_node || links_[known].parent == parent)) return {known};
    const Node node = open(parent, step, position);
    if (node == no_node) return {};
    if (id != nullptr) by_id_[std::string(id->value)] = node;
    if (id == nullptr && step.place != nowhere) by_place_[step.place] = node;
    return {node, parent == no_node ? named : nullptr};
}

} // namespace searchlight::events
