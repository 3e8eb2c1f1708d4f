// Whether a search's seen key lacks a field. If it does, no two states that differ only in that field are both
// expanded.
#include <unordered_map>

#include "solvers/events/states/contradictions.hpp"

namespace searchlight::events {
namespace {

struct FieldSpan {
    int first = 0;
    int width = 1;

    // A key of all the state but these fields.
    [[nodiscard]] std::uint64_t key_without(std::string_view text) const {
        const StateFields fields(text);
        const int end = first + width;
        if (fields.size() == StateFields::most || end > std::ssize(fields)) return state_key(text);
        return fields.key_of(0, first) * 31 + fields.key_of(end, static_cast<int>(fields.size()) - end);
    }
    [[nodiscard]] std::string name() const {
        return width == 1 ? fmt::format("field {}", first + 1) : fmt::format("fields {} and {}", first + 1, first + 2);
    }
};

// A cell's neighbour differs from it in one field too, so the cell's own fields are no suspects.
std::vector<FieldSpan> suspect_fields(const StateFields& fields, const StateReading& reading) {
    const auto layout = std::ranges::find(reading.layouts, fields.shape(), &StateLayout::shape);
    const FieldRoles roles = layout != reading.layouts.end() ? layout->roles : FieldRoles();
    std::vector<FieldSpan> spans;
    if (fields.size() < 2 || (fields.size() == 2 && fields[0].number && fields[1].number)) return spans;
    for (int field = 0; field < std::ssize(fields); ++field) {
        if (field != roles.x && field != roles.y) spans.push_back({field});
    }
    if (roles.heading_width == 2) spans.push_back({roles.heading, 2});
    return spans;
}

} // namespace

std::optional<Contradiction> SearchReview::dropped_state(const Limits& limits) const {
    if (!has_moves_ || is_recursion_ || !costs_rise_ || !takes_in_order_) return std::nullopt;
    std::vector<Node> expanded;
    std::vector<Node> passed_over;
    bool prints_visits = false;
    bool branches = false;
    for (Node node = search_.first_node; node < search_.end_node; ++node) {
        const Tally& tally = tallies_[state_of(node)];
        const Arrival& arrival = graph_.arrivals[node];
        if (has_child_[node - search_.first_node]) {
            branches = branches || (!expanded.empty() && arrival.parent != expanded.back());
            expanded.push_back(node);
        }
        if (tally.expansions == 0 && arrival.cost < dearest_taken_) passed_over.push_back(node);
    }
    for (std::uint32_t event = search_.first_event; event < search_.end_event && !prints_visits; ++event)
        prints_visits = act_at(event) == Act::visit;
    if (passed_over.empty()) return std::nullopt;

    for (const FieldSpan span : suspect_fields(StateFields(graph_.state_of(expanded.back()).text), *log_.states)) {
        std::unordered_map<std::uint64_t, Node> twins;
        const auto is_alone = [&](Node node) {
            const Node twin = twins.try_emplace(span.key_without(graph_.state_of(node).text), node).first->second;
            return state_of(twin) == state_of(node);
        };
        if (limits.expired() || !std::ranges::all_of(expanded, is_alone)) continue;

        // A state that was never taken was surely dropped. One that only had no children may be a dead end.
        std::vector<std::pair<Node, Node>> sure;
        std::vector<std::pair<Node, Node>> likely;
        bool explains_all = true;
        for (const Node node : passed_over) {
            const Arrival& arrival = graph_.arrivals[node];
            const bool is_sure = prints_visits && arrival.is_move && std::isnan(tallies_[state_of(node)].taken_at);
            const auto twin = twins.find(span.key_without(graph_.state_of(node).text));
            const bool has_twin = twin != twins.end() && !(cost_of(twin->second) > arrival.cost);
            if (has_twin && (branches || twin->second != arrival.parent))
                (is_sure ? sure : likely).emplace_back(node, twin->second);
            explains_all = explains_all && (has_twin || !is_sure);
        }
        const bool is_common = likely.size() >= 4 && likely.size() * 2 >= passed_over.size();
        if (!explains_all || (sure.empty() && !is_common)) continue;

        const auto [dropped, twin] = sure.empty() ? likely[0] : sure[0];
        Contradiction found{"dropped-state", "A dropped state", graph_.arrivals[dropped].event};
        found.witness.caption = fmt::format(
            "{} is never expanded, though dearer states are. {} is, and differs only in {}. The seen key may lack "
            "that.",
            name_of(dropped), name_of(twin), span.name());
        draw(found, graph_.way_to(dropped), Role::cut, "The way that is dropped");
        draw(found, graph_.way_to(twin), Role::found, "The way that is kept");
        point_at(found, graph_.state_of(dropped).place, Role::cut, name_of(dropped) + " is dropped");
        return found;
    }
    return std::nullopt;
}

} // namespace searchlight::events
