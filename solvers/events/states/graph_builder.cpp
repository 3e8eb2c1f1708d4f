#include "solvers/events/states/graph_builder.hpp"

namespace searchlight::events {
namespace {

bool differ(double cost, double other) { return cost < other || cost > other; }

} // namespace

GraphBuilder::Deed GraphBuilder::deed_of(const ReadEvent& event, Act act) const {
    Deed deed{act};
    if (event.where.is_state) deed.key = state_key(deed.state = event.line.places);
    if (const EventField* cost = event.line.field("cost"); cost != nullptr && std::isfinite(cost->number.value_or(NAN)))
        deed.cost = *cost->number;
    if (const EventField* parent = event.line.field("parent"); parent != nullptr) {
        deed.parent_key = state_key(parent->value);
        // A start may be given as its own parent. But a state may also be called -1, or lead to itself.
        const bool may_be_none = means_no_parent(parent->value) || deed.parent_key == deed.key;
        if (!may_be_none || search_.numbers.contains(deed.parent_key)) deed.parent = parent->value;
    }
    return deed;
}

// A queue gives back only what was put in, and costs do not fall along a move. So whatever breaks either rule is the
// start of another search.
bool GraphBuilder::cannot_come_next(std::uint64_t key, double cost, bool is_child_cost) const {
    if (!search_.has_left_start && !search_.has_found) return false;
    const auto known = search_.numbers.find(key);
    const double first_cost = graph_.arrivals[graph_.last_search.first_node].cost;
    if (!is_child_cost && cost <= (std::isnan(first_cost) ? 0 : first_cost))
        return search_.in_hand != no_node && graph_.arrivals[search_.in_hand].cost > cost;
    const bool may_begin = is_child_cost || std::isnan(cost) || search_.has_found;
    if (known == search_.numbers.end()) return may_begin;
    const Node waiting = search_.states[known->second - graph_.last_search.first_state].waiting;
    return waiting == no_node ? may_begin
                              : is_child_cost && cost < graph_.arrivals[waiting].cost &&
                                    search_.next_waiting[waiting - graph_.last_search.first_node] == no_node;
}

bool GraphBuilder::begins_search(const Deed& deed) const {
    if (is_divided_ || deed.state.empty() || !(search_.queues_name_parents || search_.visits_name_parents))
        return false;
    if (deed.parent.empty()) {
        if (deed.act == Act::queue) return search_.queues_name_parents;
        if (deed.act != Act::visit || deed.key == search_.key_in_hand) return false;
        return search_.queues ? cannot_come_next(deed.key, deed.cost, false) : search_.visits_name_parents;
    }
    const bool takes_parent = deed.act == Act::queue && !search_.visits && deed.parent_key != search_.key_in_hand;
    return takes_parent && search_.ids.empty() && cannot_come_next(deed.parent_key, deed.cost, true);
}

void GraphBuilder::begin_search() {
    if (graph_.events > 0) graph_.earlier_searches.push_back(graph_.last_search);
    graph_.last_search = {graph_.events, static_cast<StateNumber>(graph_.states.size()),
                          static_cast<Node>(graph_.arrivals.size())};
    search_ = {};
}

GraphBuilder::Added GraphBuilder::add(const ReadEvent& event, const Step& step, const CheckedLog::Kind& kind) {
    Added added;
    const Deed deed = claims_ != nullptr ? deed_of(event, kind.act) : Deed();
    const bool divides = kind.act == Act::search && event.line.places.empty();
    added.begins_search = divides || begins_search(deed);
    if (added.begins_search) begin_search();
    is_divided_ = is_divided_ || divides;
    if (divides && event.line.field("partial") != nullptr) graph_.last_search.is_judged = false;
    if (step.place != nowhere) graph_.last_search.is_on_map = true;

    const EventField* id = claims_ != nullptr ? event.line.field("id") : nullptr;
    const auto named = id != nullptr ? search_.ids.find(std::string(id->value)) : search_.ids.end();
    if (named != search_.ids.end() && deed.parent.empty()) {
        added.node = named->second;
    } else if (!deed.state.empty()) {
        added.node = node_for(deed, parent_of(deed), step);
        if (id != nullptr) search_.ids[std::string(id->value)] = added.node;
    }
    if (added.node != no_node && kind.closes_node)
        close(added.node, step, kind.info.role == Role::found || kind.info.role == Role::cut);
    ++graph_.events;
    return added;
}

StateNumber GraphBuilder::number_of(std::string_view text, std::uint64_t key, std::optional<Place> place) {
    const auto [entry, is_new] = search_.numbers.try_emplace(key, static_cast<StateNumber>(graph_.states.size()));
    if (is_new) {
        graph_.states.push_back({text, place ? *place : claims_->place_of(text)});
        search_.states.emplace_back();
    }
    return entry->second;
}

Node GraphBuilder::arrive(Arrival arrival, Step step) {
    arrival.event = graph_.events;
    const auto node = static_cast<Node>(graph_.arrivals.size());
    // A start that comes late belongs to a search that could not be told from this one.
    if (arrival.parent == no_node && search_.has_left_start && !is_divided_) graph_.last_search.is_judged = false;
    graph_.has_parents = graph_.has_parents || arrival.parent != no_node;
    graph_.arrivals.push_back(arrival);
    search_.next_waiting.push_back(no_node);
    if (arrival.is_move || progress(arrival.state).latest == no_node) progress(arrival.state).latest = node;
    step.node = node;
    step.parent = arrival.parent;
    step.place = graph_.states[arrival.state].place;
    step.other = arrival.parent != no_node ? graph_.state_of(arrival.parent).place : nowhere;
    step.extra = node; // by which its name is found
    tree_.add(step, TreeAction::open, graph_.events + 1);
    return node;
}

void GraphBuilder::close(Node node, Step step, bool again) {
    step.node = node;
    if (tree_.holds(node) && (again || !tree_.is_closed(node))) tree_.add(step, TreeAction::close, graph_.events + 1);
}

Node GraphBuilder::find_waiting(StateNumber state, double cost, Node parent, bool take) {
    constexpr int most_looked_at = 32;
    const Node first = graph_.last_search.first_node;
    Node* best = nullptr;
    Node* link = &progress(state).waiting;
    for (int left = most_looked_at; *link != no_node && left > 0; --left, link = &search_.next_waiting[*link - first]) {
        const Arrival& arrival = graph_.arrivals[*link];
        const bool other_parent =
            parent != no_node &&
            (arrival.parent == no_node || graph_.arrivals[arrival.parent].state != graph_.arrivals[parent].state);
        if (differ(cost, arrival.cost) || other_parent) continue;
        if (best == nullptr || !(arrival.cost > graph_.arrivals[*best].cost)) best = link;
    }
    if (best == nullptr) return no_node;
    return take ? std::exchange(*best, search_.next_waiting[*best - first]) : *best;
}

void GraphBuilder::hold(Node node, std::uint64_t key) {
    search_.in_hand = progress(graph_.arrivals[node].state).taken = node;
    search_.key_in_hand = key;
    search_.has_left_start = search_.has_left_start || graph_.arrivals[node].parent != no_node;
}

Node GraphBuilder::parent_of(const Deed& deed) {
    if (deed.parent.empty()) return no_node;
    if (!search_.ids.empty()) {
        if (const auto named = search_.ids.find(std::string(deed.parent)); named != search_.ids.end())
            return named->second;
    }
    if (deed.parent_key == search_.key_in_hand) return search_.in_hand;
    const StateNumber state = number_of(deed.parent, deed.parent_key, std::nullopt);
    // Where no visits are printed, a state is taken when its first child is queued.
    const bool takes = deed.act == Act::queue && !search_.visits;
    Node node = takes ? no_node : progress(state).taken;
    if (node == no_node) node = find_waiting(state, NAN, no_node, takes);
    if (node == no_node) node = progress(state).latest;
    if (node == no_node) node = arrive({.state = state}, {});
    if (takes) hold(node, deed.parent_key);
    close(node, {}, false);
    return node;
}

Node GraphBuilder::node_for(const Deed& deed, Node parent, const Step& step) {
    const StateNumber state = number_of(deed.state, deed.key, step.place);
    const Arrival arrival{.cost = deed.cost, .state = state, .parent = parent, .is_move = deed.act != Act::other};
    if (deed.act == Act::queue) {
        search_.queues = true;
        search_.queues_name_parents = search_.queues_name_parents || parent != no_node;
        const Node node = arrive(arrival, step);
        search_.next_waiting.back() = std::exchange(progress(state).waiting, node);
        return node;
    }
    const auto fits = [&](Node known) {
        return known != no_node && !differ(deed.cost, graph_.arrivals[known].cost) &&
               (parent == no_node || graph_.arrivals[known].parent == parent);
    };
    const Node taken = progress(state).taken;
    Node node = no_node;
    if (deed.act == Act::visit) {
        node = find_waiting(state, deed.cost, parent, true);
        if (node == no_node && parent == no_node && fits(taken)) node = taken;
        if (node == no_node && parent == no_node && search_.queues_name_parents && progress(state).latest != no_node) {
            // It was queued with another cost, such as its priority.
            graph_.last_search.is_judged = false;
            node = find_waiting(state, NAN, no_node, true);
            if (node == no_node) node = progress(state).latest;
        }
        if (node == no_node) node = arrive(arrival, step);
        search_.visits = true;
        search_.visits_name_parents = search_.visits_name_parents || parent != no_node;
        hold(node, deed.key);
        return node;
    }
    search_.has_found = search_.has_found || deed.act == Act::found;
    node = fits(taken) ? taken : find_waiting(state, deed.cost, parent, false);
    if (node == no_node && parent == no_node) node = taken != no_node ? taken : progress(state).latest;
    return node != no_node ? node : arrive(arrival, step);
}

} // namespace searchlight::events
