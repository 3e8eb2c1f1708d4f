#include "solvers/engine/claims.hpp"

#include <fmt/format.h>

#include <array>
#include <charconv>
#include <cmath>

#include "solvers/text/text.hpp"

namespace searchlight {
namespace {

// Whatever a language puts round and between the numbers of a pair.
constexpr bool surrounds_coordinates(char c) {
    return c == ' ' || c == ',' || c == '(' || c == ')' || c == '[' || c == ']' || c == '{' || c == '}' || c == '\t';
}

} // namespace

void Location::clear() {
    place = other = nowhere;
    route.clear();
    path = {};
    stray.clear();
}

Result<void> Claims::locate(const EventLine& event, CellOrder order, Location& where) const {
    const auto malformed = [&] {
        return refuse(fmt::format("{} is not a cell, or two; write one as 3,7, and anything else as NAME=VALUE",
                                  quoted_briefly(event.places)));
    };
    std::array<std::int64_t, 4> numbers{};
    std::size_t count = 0;
    const char* const end = event.places.end();
    for (const char* at = event.places.begin(); at != end;) {
        if (surrounds_coordinates(*at)) {
            ++at;
            continue;
        }
        if (count == numbers.size()) return malformed();
        const auto [after, error] = std::from_chars(at, end, numbers[count++]);
        if (error != std::errc()) return malformed();
        at = after;
    }
    if (count % 2 != 0) return malformed();

    const std::int64_t width = places.columns;
    const std::int64_t height = places.count / places.columns;
    for (std::size_t i = 0; i < count; i += 2) {
        const std::int64_t x = numbers[order == CellOrder::xy ? i : i + 1];
        const std::int64_t y = numbers[order == CellOrder::xy ? i + 1 : i];
        if (x >= 0 && y >= 0 && x < width && y < height) {
            (i == 0 ? where.place : where.other) = static_cast<Place>(y * width + x);
        } else if (where.stray.empty()) {
            where.stray = fmt::format("({}, {}) is off the map, whose columns are 0 to {} and rows 0 to {}", numbers[i],
                                      numbers[i + 1], width - 1, height - 1);
        }
    }
    return {};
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
