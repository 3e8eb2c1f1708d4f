// Finds the cell and the heading among the fields of a log's states.
#include <bit>
#include <map>
#include <set>

#include "solvers/events/states/state_reading.hpp"

namespace searchlight::events {
namespace {

struct SampledState {
    std::string_view text;
    StateFields fields;
    std::optional<StateFields> parent;
    std::optional<double> step_cost;
};
using SampledStates = std::vector<SampledState>;

// The first events, and short runs from all over the log. A longer log has the same runs, or half of them.
std::vector<EventLine> sampled_events(const LogText& text) {
    constexpr int first_run = 400;
    constexpr int later_run = 24;
    const std::size_t stride = std::bit_ceil(std::size_t{text.end()} / 128 + 1);
    std::vector<EventLine> events;
    LogText::Offset at = 0;
    for (std::size_t start = 0; start < text.end(); start += stride) {
        at = std::max(at, text.line_near(static_cast<LogText::Offset>(start)));
        for (int left = events.empty() ? first_run : later_run; left > 0 && at < text.end();) {
            const std::string_view line = text.take_line(at);
            if (!is_event_line(line)) continue;
            --left;
            if (!events.emplace_back().parse(line)) events.pop_back();
        }
    }
    return events;
}

std::map<std::uint32_t, SampledStates> states_by_shape(std::span<const EventLine> events, const StateClaims& claims) {
    std::map<std::uint32_t, SampledStates> shapes;
    std::map<std::uint64_t, double> costs;
    for (const EventLine& event : events) {
        // A program may well print the walls that it refuses.
        if (!claims.names_one_state(event.places) || event.kind == "cut") continue;
        SampledState state{event.places, StateFields(event.places)};
        const EventField* cost = event.field("cost");
        if (const EventField* parent = event.field("parent"); parent != nullptr && !means_no_parent(parent->value)) {
            state.parent.emplace(parent->value);
            const auto before = costs.find(state_key(parent->value));
            if (cost != nullptr && cost->number && before != costs.end())
                state.step_cost = *cost->number - before->second;
        }
        if (cost != nullptr && cost->number) costs[state_key(event.places)] = *cost->number;
        shapes[state.fields.shape()].push_back(state);
    }
    return shapes;
}

// How well two fields do as the cell.
struct CellFit {
    std::size_t misfits = 0;       // states off the map or in a wall
    std::size_t early_misfits = 0; // among the first few
    std::size_t cells = 0;
    // A puzzle has few rules, so under the right reading the same characters and costs come together again and again.
    std::size_t kinds_of_move = 0;
    bool starts_at_an_end = false;
};
constexpr std::size_t early_states = 100;

CellFit fit_of(const StateLayout& layout, const SampledStates& states, const Places& places) {
    CellFit fit;
    std::set<Place> cells;
    std::set<std::tuple<char32_t, char32_t, double>> moves;
    for (std::size_t index = 0; const SampledState& state : states) {
        const Place place = layout.place_of(state.fields, places);
        if (index++ == 0) fit.starts_at_an_end = place != nowhere && (place == places.start || place == places.goal);
        if (place == nowhere || places.open[place] == 0) {
            ++fit.misfits;
            if (index <= early_states) ++fit.early_misfits;
            continue;
        }
        cells.insert(place);
        const Place from = state.parent ? layout.place_of(*state.parent, places) : nowhere;
        if (from == nowhere || places.characters.empty()) continue;
        moves.emplace(state.step_cost ? 0 : places.characters[from], places.characters[place],
                      state.step_cost.value_or(0));
    }
    fit.cells = cells.size();
    fit.kinds_of_move = moves.size();
    return fit;
}

// The order and the shift that suit two fields best. The usual ones stay unless another is clearly better.
std::pair<StateLayout, CellFit> best_notation(const std::vector<FieldRoles>& orders, const SampledStates& states,
                                              const Places& places) {
    std::optional<std::pair<StateLayout, CellFit>> best;
    for (const int shift : {0, 1, -1}) {
        for (const FieldRoles& roles : orders) {
            const StateLayout layout{.roles = roles, .shift = shift};
            const CellFit fit = fit_of(layout, states, places);
            const auto beats = [&](const CellFit& other) {
                if (shift != best->first.shift) return fit.misfits == 0 && other.misfits > 1;
                if (fit.misfits * 4 < other.misfits * 3) return true;
                if (other.misfits * 4 < fit.misfits * 3) return false;
                if (fit.starts_at_an_end != other.starts_at_an_end) return fit.starts_at_an_end;
                return fit.kinds_of_move * 10 < other.kinds_of_move * 9;
            };
            if (!best || beats(best->second)) best = {layout, fit};
        }
    }
    return *best;
}

// Of the neighbouring numbers that keep to the open cells, those that cover the most.
std::optional<StateLayout> find_cell(const SampledStates& states, const Places& places, std::optional<CellOrder> order,
                                     bool must_fit) {
    const StateFields& first = states[0].fields;
    std::optional<StateLayout> best;
    std::size_t most_cells = 0;
    for (int field = 0; field + 1 < std::ssize(first); ++field) {
        if (!first[field].number || !first[field + 1].number) continue;
        std::vector<FieldRoles> orders;
        if (order != CellOrder::rc) orders.push_back({field, field + 1});
        if (order != CellOrder::xy) orders.push_back({field + 1, field});
        const auto [layout, fit] = best_notation(orders, states, places);
        // A search of a map that repeats for ever fits only at first.
        const bool fits = fit.misfits * 10 <= states.size() || (states.size() > early_states && fit.early_misfits == 0);
        if ((must_fit && !fits) || (best && fit.cells <= most_cells)) continue;
        best = layout;
        most_cells = fit.cells;
    }
    return best;
}

int direction_between(Place from, Place to, int columns) {
    if (from == nowhere || to == nowhere || from == to) return no_heading;
    if (from % columns == to % columns) return to < from ? 0 : 1;
    return from / columns != to / columns ? no_heading : to < from ? 2 : 3;
}

// The value that goes with each direction of move, if nearly all moves agree. It may be that of either end of a move.
bool learn_headings(StateLayout& layout, const SampledStates& states, const Places& places, bool of_parent) {
    std::map<std::uint64_t, std::array<std::size_t, 4>> votes;
    std::size_t moves = 0;
    for (const SampledState& state : states) {
        if (!state.parent) continue;
        const int direction = direction_between(layout.place_of(*state.parent, places),
                                                layout.place_of(state.fields, places), places.columns);
        if (direction == no_heading) continue;
        ++moves;
        ++votes[(of_parent ? *state.parent : state.fields).key_of(layout.roles.heading, layout.roles.heading_width)]
               [direction];
    }
    std::array<std::size_t, 4> agreeing{};
    std::array<std::uint64_t, 4> headings{};
    for (const auto& [value, counts] : votes) {
        const std::size_t direction = std::ranges::max_element(counts) - counts.begin();
        if (counts[direction] <= agreeing[direction]) continue;
        agreeing[direction] = counts[direction];
        headings[direction] = value;
    }
    const std::size_t agreed = agreeing[0] + agreeing[1] + agreeing[2] + agreeing[3];
    if (std::ranges::count(agreeing, 0) > 2 || agreed * 10 < moves * 9) return false;
    layout.headings = headings;
    return true;
}

// Without moves to go by, a heading is known by its usual names.
bool name_headings(StateLayout& layout, const SampledStates& states) {
    using Names = std::array<std::string_view, 4>;
    constexpr auto words = std::to_array<Names>({{"n", "s", "w", "e"},
                                                 {"u", "d", "l", "r"},
                                                 {"^", "v", "<", ">"},
                                                 {"up", "down", "left", "right"},
                                                 {"north", "south", "west", "east"}});
    constexpr auto vectors = std::to_array<Names>({{"0-1", "01", "-10", "10"}, {"-10", "10", "0-1", "01"}});
    const FieldRoles& roles = layout.roles;
    const auto known = roles.heading_width == 1 ? std::span<const Names>(words)
                                                : std::span(vectors).subspan(roles.x < roles.y ? 0 : 1, 1);
    for (const Names& names : known) {
        std::array<std::uint64_t, 4> headings{};
        std::size_t named = 0;
        for (const SampledState& state : states) {
            const std::uint64_t key = state.fields.key_of(roles.heading, roles.heading_width);
            if (key == 0) continue;
            std::string value;
            for (const auto& field : state.fields.all().subspan(roles.heading, roles.heading_width))
                value += lower_case(field.text);
            std::erase_if(value, [](char c) { return c == '\'' || c == '"'; });
            const auto* name = std::ranges::find(names, value);
            if (name == names.end()) continue;
            headings[name - names.begin()] = key;
            ++named;
        }
        if (named * 10 < states.size() * 9) continue;
        layout.headings = headings;
        return true;
    }
    return false;
}

bool read_headings(StateLayout& layout, const SampledStates& states, const Places& places) {
    return learn_headings(layout, states, places, false) || learn_headings(layout, states, places, true) ||
           name_headings(layout, states);
}

// Half a vector may pass for a heading, so the fields that tell the most directions apart are taken.
void find_heading(StateLayout& best, const SampledStates& states, const Places& places) {
    const auto untold = [](const StateLayout& any) { return std::ranges::count(any.headings, 0); };
    for (const int width : {1, 2}) {
        for (int field = 0; field + width <= std::ssize(states[0].fields) && untold(best) > 0; ++field) {
            const auto covers = [&](int other) { return other >= field && other < field + width; };
            StateLayout layout{.roles = {best.roles.x, best.roles.y, field, width}, .shift = best.shift};
            if (covers(best.roles.x) || covers(best.roles.y) || !read_headings(layout, states, places)) continue;
            if (untold(layout) < untold(best)) best = layout;
        }
    }
}

std::optional<StateLayout> layout_for(const SampledStates& states, const Places& places, const FieldChoice& choice,
                                      bool is_recorded) {
    const StateFields& first = states[0].fields;
    const bool is_bare_cell = !is_recorded && !is_state(states[0].text);
    std::optional<StateLayout> layout;
    if (!choice.roles) {
        layout = find_cell(states, places, choice.order, !is_bare_cell);
        if (layout) find_heading(*layout, states, places);
    } else if (const FieldRoles& roles = *choice.roles; roles.x != FieldRoles::none &&
                                                        std::max(roles.x, roles.y) < std::ssize(first) &&
                                                        first[roles.x].number && first[roles.y].number) {
        layout = best_notation({roles}, states, places).first;
        if (!read_headings(*layout, states, places)) layout->roles = {roles.x, roles.y};
    }
    if (!layout) return std::nullopt;
    layout->shape = first.shape();
    layout->example = state_name(states[0].text);
    layout->is_bare_cell = is_bare_cell;
    return layout;
}

// Whether the events are tuples of which the puzzle can make nothing.
bool is_another_search(std::span<const EventLine> events, const Claims& claims) {
    const auto is_tuple = [](const EventLine& event) {
        return is_state(event.places) && StateFields(event.places).size() > 2;
    };
    const auto is_for_puzzle = [&](const EventLine& event) {
        Location where;
        if (!claims.locate(event, {}, where)) return false;
        return !where.route.empty() || claims.checker()->check(event, where, 1).claims_any();
    };
    return std::ranges::count_if(events, is_tuple) * 2 > std::ssize(events) &&
           std::ranges::none_of(events, is_for_puzzle);
}

} // namespace

std::optional<StateReading> choose_state_reading(const LogText& text, const Claims& claims, const FieldChoice& choice) {
    if (text.is_trace && claims.places.count > 0) return std::nullopt;
    const std::vector<EventLine> events = sampled_events(text);
    const EventField* author = !events.empty() && events[0].kind == search_kind ? events[0].field("by") : nullptr;
    StateReading reading{.is_recorded = author != nullptr && author->value == "recorder"};
    if (!reading.is_recorded && claims.checker() && !is_another_search(events, claims)) return std::nullopt;

    const StateClaims unplaced(claims.places, reading);
    if (!unplaced.places.is_grid()) return reading;
    const auto any_has = [&](std::string_view name) {
        return std::ranges::any_of(events, [&](const EventLine& event) { return event.field(name) != nullptr; });
    };
    if (!reading.is_recorded && !choice.roles && std::ranges::none_of(events, is_state, &EventLine::places)) {
        // With ids, the program builds a tree of its own, whose nodes need not be states.
        if (any_has("id")) return std::nullopt;
        reading.is_bare_cells = !any_has("parent");
        if (reading.is_bare_cells) return reading;
    }
    std::size_t most_states = 0;
    for (const auto& [shape, states] : states_by_shape(events, unplaced)) {
        const auto layout = layout_for(states, claims.places, choice, reading.is_recorded);
        if (!layout) continue;
        reading.layouts.insert(states.size() > most_states ? reading.layouts.begin() : reading.layouts.end(), *layout);
        most_states = std::max(most_states, states.size());
    }
    return reading;
}

} // namespace searchlight::events
