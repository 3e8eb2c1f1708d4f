#include "solvers/engine/claims.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "solvers/text/text.hpp"

namespace searchlight {

void Location::clear() {
    place = other = nowhere;
    is_state = false;
    heading = no_heading;
    route.clear();
    path = {};
    stray.clear();
}

Result<void> Claims::locate(const EventLine& event, const CellNotation& notation, Location& where) const {
    const auto found = WrittenCells::in(event.places);
    if (!found) {
        return refuse(
            fmt::format("{} is not a cell, or two; write one as 3,7, a state in brackets, and all else as NAME=VALUE",
                        quoted_briefly(event.places)));
    }
    const std::int64_t width = places.columns;
    const std::int64_t height = places.count / places.columns;
    for (std::size_t i = 0; i < found->count; ++i) {
        const WrittenCell& written = found->cells[i];
        const auto [x, y] = notation.to_xy(written);
        if (x >= 0 && y >= 0 && x < width && y < height) {
            (i == 0 ? where.place : where.other) = static_cast<Place>(y * width + x);
        } else if (where.stray.empty()) {
            const WrittenCell last = notation.from_xy({width - 1, height - 1});
            where.stray = fmt::format("({}, {}) is off the map, which goes from ({}, {}) to ({}, {})", written[0],
                                      written[1], notation.shift[0], notation.shift[1], last[0], last[1]);
        }
    }
    return {};
}

Result<PastedWork> Claims::read_work(const Text& text, std::optional<int> /*reading*/) const {
    std::string route;
    for (const Line& line : text.lines) {
        if (!is_fence(line)) route.append(" ").append(unwrap(line).text);
    }
    return PastedWork{.events = {{"@found" + route}},
                      .names_cells = places.is_grid() && std::ranges::any_of(route, is_digit)};
}

Discrepancy Claims::explain_as(std::string_view subject, const EventLine& event, const Location& where,
                               const CellNotation& notation, const Falsehood& why) const {
    if (!where.stray.empty())
        return {.witness = {fmt::format("{} cannot be right: {}.", subject, where.stray)},
                .claimed = brief(event.places)};
    Discrepancy found = why.origin != nowhere ? explain_distance(event, where, why.origin, why.first_distance)
                                              : explain(event, where, why.earlier_line);
    found.witness.caption = compose("{} {}", subject, notation.rewrite(found.witness.caption));
    return found;
}

StatedDistance::Fit Claims::fit(double claimed, std::optional<int> right) const {
    using enum StatedDistance::Fit;
    if (right && claimed == *right) return exact;
    if (right && claimed == *right + 1) return one_more;
    // Programs mark what they have not reached with -1, or with more than any way could take.
    if (claimed == -1 || claimed >= places.count) return right ? too_high : harmless;
    return right && claimed > *right ? too_high : too_low;
}

std::optional<PathMark> Claims::path_of(const Location& /*where*/, std::span<const Place> branch, Role role) const {
    if (branch.size() < 2 || std::ranges::count(branch, nowhere) > 0) return std::nullopt;
    // All of a long way back would cover the colours of the cells.
    constexpr std::size_t most_shown = 200;
    PathMark path =
        PathMark::through(role == Role::found ? branch : branch.last(std::min(branch.size(), most_shown)), role);
    if (role == Role::found) path.label = "Way to the find";
    return path;
}

Result<void> Claims::require_numbers(const EventLine& event, std::initializer_list<std::string_view> names) {
    for (const EventField& field : event.fields) {
        if (field.number || std::ranges::count(names, field.name) == 0) continue;
        return refuse(fmt::format("{} is {}, but must be a number", field.name, quoted_briefly(field.value)));
    }
    return {};
}

Answer answer_of(const EventField& field) {
    const double number = field.number.value_or(0.5);
    if (number == std::trunc(number) && std::abs(number) < 9e15) return static_cast<std::int64_t>(number);
    return brief(field.value);
}

} // namespace searchlight
