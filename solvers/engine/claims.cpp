#include "solvers/engine/claims.hpp"

#include <fmt/format.h>

#include <array>
#include <charconv>
#include <cmath>

#include "solvers/text/text.hpp"

namespace searchlight {

// From whatever a language puts round them: 3,7 or Point[x=3, y=7] or (3+7j). A word needs brackets round it or after
// it.
std::optional<WrittenCells> WrittenCells::in(std::string_view text) {
    std::array<std::int32_t, 4> numbers{};
    std::size_t count = 0;
    int depth = 0;
    for (const char* at = text.begin(); at != text.end();) {
        const char c = *at;
        if (is_digit(c) || (c == '-' && at + 1 != text.end() && is_digit(at[1]))) {
            if (count == numbers.size()) return std::nullopt;
            const auto [after, error] = std::from_chars(at, text.end(), numbers[count++]);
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
    if (count > 0 ? count % 2 != 0 : !text.empty() && text != "-") return std::nullopt;
    return WrittenCells{{{{numbers[0], numbers[1]}, {numbers[2], numbers[3]}}}, count / 2};
}

WrittenCell CellNotation::to_xy(WrittenCell written) const {
    const WrittenCell cell{written[0] - shift[0], written[1] - shift[1]};
    return order == CellOrder::xy ? cell : WrittenCell{cell[1], cell[0]};
}

WrittenCell CellNotation::from_xy(WrittenCell cell) const {
    if (order == CellOrder::rc) std::swap(cell[0], cell[1]);
    return {cell[0] + shift[0], cell[1] + shift[1]};
}

void Location::clear() {
    place = other = nowhere;
    route.clear();
    path = {};
    stray.clear();
}

Result<void> Claims::locate(const EventLine& event, const CellNotation& notation, Location& where) const {
    const auto found = WrittenCells::in(event.places);
    if (!found) {
        return refuse(fmt::format("{} is not a cell, or two; write one as 3,7, and anything else as NAME=VALUE",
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
