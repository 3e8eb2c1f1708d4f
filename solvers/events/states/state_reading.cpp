#include "solvers/events/states/state_reading.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "solvers/text/text.hpp"

namespace searchlight::events {

Result<FieldRoles> FieldRoles::parse(std::string_view text) {
    FieldRoles roles;
    if (trim(text) == "none") return roles;
    bool fits = true;
    int index = 0;
    for (std::string_view piece : split(text, ',')) {
        const std::string_view word = trim(piece);
        if (word == "x" || word == "y") {
            fits = fits && std::exchange(word == "x" ? roles.x : roles.y, index) == none;
        } else if (word == "heading") {
            if (roles.heading == none) roles.heading = index;
            fits = fits && roles.heading + roles.heading_width == index && roles.heading_width < 2;
            ++roles.heading_width;
        } else {
            fits = fits && word == "_";
        }
        ++index;
    }
    if (fits && roles.x != none && roles.y != none && std::cmp_less_equal(index, StateFields::most)) return roles;
    return refuse(
        fmt::format("{} does not name the fields; write x, y, heading or _ for each, as in y,x,heading, or none",
                    quoted_briefly(text)));
}

std::string FieldRoles::text() const {
    if (x == none) return "none";
    std::vector<std::string_view> words(std::max({x + 1, y + 1, heading + heading_width}), "_");
    words[x] = "x";
    words[y] = "y";
    for (int index = 0; index < heading_width; ++index) words[heading + index] = "heading";
    return fmt::format("{}", fmt::join(words, ","));
}

Place StateLayout::place_of(const StateFields& fields, const Places& places) const {
    if (std::cmp_greater_equal(std::max(roles.x, roles.y), fields.size())) return nowhere;
    const std::int64_t x = std::int64_t{fields[roles.x].number.value_or(shift - 1)} - shift;
    const std::int64_t y = std::int64_t{fields[roles.y].number.value_or(shift - 1)} - shift;
    const std::int64_t place = y * places.columns + x;
    return x >= 0 && y >= 0 && x < places.columns && place < places.count ? static_cast<Place>(place) : nowhere;
}

int StateLayout::heading_of(const StateFields& fields) const {
    const std::uint64_t key = fields.key_of(roles.heading, roles.heading_width);
    const auto* found = std::ranges::find(headings, key);
    return key != 0 && found != headings.end() ? static_cast<int>(found - headings.begin()) : no_heading;
}

CellNotation StateLayout::notation() const {
    return {roles.x < roles.y ? CellOrder::xy : CellOrder::rc, {shift, shift}};
}

std::string StateLayout::remark() const {
    const std::string heading = roles.heading_width == 0   ? ""
                                : roles.heading_width == 1 ? fmt::format(" Field {} is its heading.", roles.heading + 1)
                                                           : fmt::format(" Fields {} and {} are its heading.",
                                                                         roles.heading + 1, roles.heading + 2);
    return fmt::format("In a state such as {}, fields {} and {} are its cell, as {}.{}", example,
                       std::min(roles.x, roles.y) + 1, std::max(roles.x, roles.y) + 1, notation().name(), heading);
}

StateClaims::StateClaims(const Places& of_puzzle, StateReading reading)
    : Claims(of_puzzle.open.empty() ? Places() : of_puzzle), reading_(std::move(reading)) {}

const StateLayout* StateClaims::layout_of(const StateFields& fields) const {
    const auto found = std::ranges::find(reading_.layouts, fields.shape(), &StateLayout::shape);
    return found != reading_.layouts.end() ? &*found : nullptr;
}

bool StateClaims::names_one_state(std::string_view text) const {
    if (text.empty() || text == "-") return false;
    if (!places.is_grid() || reading_.is_recorded) return true;
    // Most states are a plain tuple, which is quick to tell.
    if (text.starts_with('(') && text.find(')') + 1 == text.size()) return true;
    const auto cells = WrittenCells::in(text);
    return (cells && cells->count == 1) || is_state(text);
}

Place StateClaims::place_of(std::string_view state) const {
    if (reading_.layouts.empty()) return nowhere;
    const StateFields fields(state);
    const StateLayout* layout = layout_of(fields);
    return layout != nullptr ? layout->place_of(fields, places) : nowhere;
}

Result<void> StateClaims::locate(const EventLine& event, const CellNotation& notation, Location& where) const {
    if (!names_one_state(event.places))
        return places.is_grid() ? Claims::locate(event, notation, where) : Result<void>();
    where.is_state = true;
    if (reading_.layouts.empty()) return {};
    const StateFields fields(event.places);
    const StateLayout* layout = layout_of(fields);
    if (layout == nullptr) return {};
    where.place = layout->place_of(fields, places);
    where.heading = layout->heading_of(fields);
    if (where.place == nowhere && layout->is_bare_cell) std::ignore = Claims::locate(event, notation, where);
    return {};
}

} // namespace searchlight::events
