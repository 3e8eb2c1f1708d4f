#include "solvers/engine/claims.hpp"

#include <fmt/format.h>

#include <array>
#include <charconv>
#include <cmath>

#include "solvers/text/text.hpp"

namespace searchlight {
namespace {

struct Coordinates {
    std::array<std::int64_t, 4> numbers{};
    std::size_t count = 0;
};

// From whatever a language puts round them: 3,7 or Point[x=3, y=7] or (3+7j). A word needs brackets round it or after
// it.
std::optional<Coordinates> coordinates_in(std::string_view text) {
    Coordinates found;
    int depth = 0;
    for (const char* at = text.begin(); at != text.end();) {
        const char c = *at;
        if (is_digit(c) || (c == '-' && at + 1 != text.end() && is_digit(at[1]))) {
            if (found.count == found.numbers.size()) return std::nullopt;
            const auto [after, error] = std::from_chars(at, text.end(), found.numbers[found.count++]);
            if (error != std::errc() || (after != text.end() && *after == '.')) return std::nullopt;
            at = after;
        } else if (is_letter(c)) {
            at = std::find_if_not(at, text.end(),
                                  [](char next) { return is_letter_or_digit(next) || next == '.' || next == '_'; });
            if (depth <= 0 && trim({at, text.end()}).find_first_of("([{") != 0) return std::nullopt;
        } else {
            if (c == '(' || c == '[' || c == '{') ++depth;
            if (c == ')' || c == ']' || c == '}') --depth;
            ++at;
        }
    }
    const bool is_whole = found.count > 0 ? found.count % 2 == 0 : text.empty() || text == "-";
    return is_whole ? std::optional(found) : std::nullopt;
}

} // namespace

void Location::clear() {
    place = other = nowhere;
    route.clear();
    path = {};
    stray.clear();
}

Result<void> Claims::locate(const EventLine& event, CellOrder order, Location& where) const {
    auto found = coordinates_in(event.places);
    if (!found) {
        return refuse(fmt::format("{} is not a cell, or two; write one as 3,7, and anything else as NAME=VALUE",
                                  quoted_briefly(event.places)));
    }
    const auto& [numbers, count] = *found;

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
