#include "solvers/events/states/contradictions.hpp"

namespace searchlight::events {

std::vector<Contradiction> find_contradictions(const CheckedLog& log, const Limits& limits) {
    std::array<std::optional<Contradiction>, 4> first;
    auto& [cheaper_way, dropped_state, out_of_order, repeated] = first;
    for (std::size_t number = 0; number < log.graph->searches() && !limits.expired(); ++number) {
        if (!log.graph->search(number).is_judged) continue;
        const SearchReview review(log, number);
        // A search that was cut short might still have found the cheaper way.
        const bool has_ended = log.is_whole() || number + 1 < log.graph->searches();
        if (!cheaper_way && has_ended) cheaper_way = review.cheaper_way(limits);
        if (!dropped_state) dropped_state = review.dropped_state(limits);
        if (!out_of_order) out_of_order = review.out_of_order;
        if (!repeated) repeated = review.repeated;
    }
    std::vector<Contradiction> found;
    for (auto& any : first) {
        if (any) found.push_back(std::move(*any));
    }
    return found;
}

SearchReview::SearchReview(const CheckedLog& its_log, std::size_t number)
    : log_(its_log),
      graph_(*its_log.graph),
      search_(graph_.search(number)),
      cell_numbers_(log_.claims->places.count, log_.claims->places.columns, no_state),
      tallies_(search_.end_state - search_.first_state),
      has_child_(search_.end_node - search_.first_node) {
    for (Node node = search_.first_node; node < search_.end_node && !has_moves_; ++node)
        has_moves_ = graph_.arrivals[node].parent != no_node && graph_.arrivals[node].is_move;
    is_recursion_ = has_moves_ && is_recursion();
    costs_rise_ = costs_rise();
    for (std::uint32_t event = search_.first_event; event < search_.end_event; ++event) follow(event);
    look_for_repeats();
}

// A recursion has no queue, and owes no order. A memoised one comes to a state by any way, and rightly keeps to that.
bool SearchReview::is_recursion() const {
    std::vector<Node> stack;
    for (std::uint32_t event = search_.first_event; event < search_.end_event; ++event) {
        const Node node = log_.events[event].node;
        if (act_at(event) == Act::queue) return false;
        if (act_at(event) != Act::visit || node == no_node) continue;
        const Node parent = graph_.arrivals[node].parent;
        const bool is_from_start = parent == no_node || graph_.arrivals[parent].parent == no_node;
        while (!stack.empty() && stack.back() != parent) stack.pop_back();
        if (stack.empty() && !is_from_start) return false;
        stack.push_back(node);
    }
    return true;
}

// If they fall, they are gains or estimates, which say nothing of what is cheapest.
bool SearchReview::costs_rise() const {
    for (Node node = search_.first_node; node < search_.end_node; ++node) {
        const Arrival& arrival = graph_.arrivals[node];
        if (arrival.is_move && arrival.parent != no_node && arrival.cost < cost_of(arrival.parent)) return false;
    }
    return true;
}

std::uint32_t SearchReview::state_at(std::uint32_t event) {
    const StoredEvent& stored = log_.events[event];
    if (stored.node != no_node) return state_of(stored.node);
    if (stored.place == nowhere || !log_.states->is_bare_cells) return no_state;
    if (cell_numbers_[stored.place] == no_state) {
        cell_numbers_.set(stored.place, static_cast<std::uint32_t>(tallies_.size()), 1);
        tallies_.emplace_back();
    }
    return cell_numbers_[stored.place];
}

double SearchReview::cost_at(std::uint32_t event) const {
    const StoredEvent& stored = log_.events[event];
    if (stored.node != no_node && !std::isnan(graph_.arrivals[stored.node].cost))
        return graph_.arrivals[stored.node].cost;
    const bool is_cost = stored.number != StoredEvent::no_number && log_.colours[stored.colour].name == "cost";
    return is_cost ? static_cast<double>(stored.number) : NAN;
}

double SearchReview::cost_of(Node node) const {
    const Arrival& arrival = graph_.arrivals[node];
    return arrival.parent == no_node && std::isnan(arrival.cost) ? 0 : arrival.cost;
}

std::string SearchReview::name_at(std::uint32_t event) const { return state_name(log_.read_event(event).line.places); }

void SearchReview::draw(Contradiction& found, std::vector<Node> way, Role role, std::string label) const {
    if (PathMark path = graph_.path_along(way, role); path.waypoints.size() > 1) {
        path.label = label;
        found.witness.marks.paths.push_back(std::move(path));
    }
    found.ways.push_back({std::move(way), role, std::move(label)});
}

void SearchReview::point_at(Contradiction& found, Place place, Role role, std::string note) {
    if (place != nowhere) found.witness.marks.places.push_back({place, role, std::move(note)});
}

void SearchReview::expand(std::uint32_t state, double cost, std::uint32_t event) {
    Tally& tally = tallies_[state];
    const auto rounded = static_cast<float>(cost);
    const bool is_dearer = rounded > tally.expanded_at;
    expands_dearer_again_ = expands_dearer_again_ || is_dearer;
    if (tally.expansions == 0 || is_dearer) ++expanded_states_;
    if (tally.event > run_start_) {
        ++runs_;
        run_start_ = event;
    }
    ++expansions_;
    tally = {std::fmin(tally.taken_at, rounded), std::fmax(tally.expanded_at, rounded), tally.expansions + 1,
             event + 1};
    takes_in_order_ = takes_in_order_ && !(cost < dearest_taken_);
    dearest_taken_ = std::fmax(dearest_taken_, cost);
}

void SearchReview::follow(std::uint32_t event) {
    const Act act = act_at(event);
    if (act != Act::queue && act != Act::visit) return;
    const std::uint32_t state = state_at(event);
    if (state == no_state) return;
    const double cost = cost_at(event);
    const Node node = log_.events[event].node;
    const Node parent = node != no_node ? graph_.arrivals[node].parent : no_node;
    if (parent != no_node && !has_child_[parent - search_.first_node]) {
        has_child_[parent - search_.first_node] = true;
        const bool is_in_order = takes_in_order_;
        expand(state_of(parent), graph_.arrivals[parent].cost, event);
        // A visit may name a parent that was taken long before.
        if (act == Act::visit) takes_in_order_ = is_in_order;
    }
    if (!has_moves_) {
        if (std::isnan(first_cost_)) first_cost_ = cost;
        if (cost <= first_cost_ && dearest_taken_ > first_cost_) {
            since_ = event;
            dearest_taken_ = NAN;
        }
        if (tallies_[state].event <= since_) tallies_[state] = {};
    }
    const float taken_at = tallies_[state].taken_at;
    if (static_cast<float>(cost) < taken_at && !out_of_order && costs_rise_ && !is_recursion_) {
        Contradiction& found = out_of_order.emplace(Contradiction{"out-of-order", "Taken out of order", event});
        found.witness.caption = fmt::format(
            "{} was taken at cost {}, and is now reached for {}. The cheapest state may not be the next to be "
            "taken.",
            name_at(event), cost_text(taken_at), cost_text(cost));
        point_at(found, log_.events[event].place, Role::cut,
                 fmt::format("{}, then {}", cost_text(taken_at), cost_text(cost)));
        for (Node earlier = search_.first_node; parent != no_node && earlier < node; ++earlier) {
            if (state_of(earlier) != state || static_cast<float>(graph_.arrivals[earlier].cost) != taken_at) continue;
            draw(found, graph_.way_to(earlier), Role::cut, "The way that was taken");
            draw(found, graph_.way_to(node), Role::found, "The cheaper way");
            break;
        }
    }
    if (act != Act::visit) return;
    if (!has_moves_) return expand(state, cost, event);
    tallies_[state].taken_at = std::fmin(taken_at, static_cast<float>(cost));
    takes_in_order_ = takes_in_order_ && !(cost < dearest_taken_);
}

// Without parents, a visit that stops at once cannot be told from an expansion, nor one search from the next. So that
// takes far more repeats, and close together.
void SearchReview::look_for_repeats() {
    constexpr std::int64_t fewest = 50;
    const std::int64_t times = has_moves_ ? 4 : 20;
    if (expansions_ < fewest || expansions_ < times * expanded_states_) return;
    if (!has_moves_ && expansions_ / runs_ * 2 > expanded_states_) return;
    const Tally& most = std::ranges::max(tallies_, {}, &Tally::expansions);
    const std::uint32_t event = most.event - 1;
    const Node child = log_.events[event].node;
    const Node node = has_moves_ ? graph_.arrivals[child].parent : child;
    Contradiction& found = repeated.emplace(Contradiction{"repeated", "The same work again and again", event});
    found.witness.caption = fmt::format(
        "{} expansions go to only {}, and {} to {} alone. If a state's moves depend on nothing else, a seen set or a "
        "memo would spare that.",
        grouped(expansions_), counted(expanded_states_, "state"), grouped(most.expansions),
        node != no_node ? name_of(node) : name_at(event));
    point_at(found, node != no_node ? graph_.state_of(node).place : log_.events[event].place, Role::cut,
             counted(most.expansions, "time"));
    for (Node first = search_.first_node; has_moves_ && first < node; ++first) {
        if (state_of(first) != state_of(node)) continue;
        draw(found, graph_.way_to(node), Role::cut, "The last way there");
        draw(found, graph_.way_to(first), Role::found, "The first way there");
        break;
    }
}

} // namespace searchlight::events
