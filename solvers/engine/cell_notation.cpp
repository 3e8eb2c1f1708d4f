#include "solvers/engine/cell_notation.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "solvers/text/text.hpp"

namespace searchlight {
namespace {

std::string with_cells_in(const CellNotation& notation, std::string text) {
    constexpr std::string_view digits = "0123456789";
    for (std::size_t open = text.find('('); open != std::string::npos; open = text.find('(', open + 1)) {
        const std::size_t comma = text.find_first_not_of(digits, open + 1);
        if (comma == std::string::npos || text.compare(comma, 2, ", ") != 0) continue;
        const std::size_t close = text.find_first_not_of(digits, comma + 2);
        if (close == std::string::npos || text[close] != ')') continue;
        const std::size_t length = close - open - 1;
        if (const auto found = WrittenCells::in(std::string_view(text).substr(open + 1, length))) {
            const auto [first, second] = notation.from_xy(found->cells[0]);
            text.replace(open + 1, length, fmt::format("{}, {}", first, second));
        }
    }
    return text;
}

} // namespace

// The numbers may be wrapped in whatever a language prints: 3,7 or Point[x=3, y=7] or (3+7j). A word is allowed only
// within brackets, or just before them.
std::optional<WrittenCells> WrittenCells::in(std::string_view text) {
    std::array<std::int32_t, 4> numbers{};
    std::size_t count = 0;
    int depth = 0;
    for (const char* at = text.data(); at != end_of(text);) {
        const char c = *at;
        if (is_digit(c) || (c == '-' && at + 1 != end_of(text) && is_digit(at[1]))) {
            if (count == numbers.size()) return std::nullopt;
            const auto [after, error] = std::from_chars(at, end_of(text), numbers[count++]);
            if (error != std::errc() || (after != end_of(text) && *after == '.')) return std::nullopt;
            at = after;
        } else if (is_letter(c)) {
            at = std::find_if_not(at, end_of(text),
                                  [](char next) { return is_letter_or_digit(next) || next == '.' || next == '_'; });
            if (depth <= 0 && trim({at, end_of(text)}).find_first_of("([{") != 0) return std::nullopt;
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

Sentence CellNotation::rewrite(Sentence sentence) const {
    if (*this == CellNotation()) return sentence;
    sentence.full = with_cells_in(*this, sentence.full);
    if (sentence.without_secrets) sentence.without_secrets = with_cells_in(*this, *sentence.without_secrets);
    return sentence;
}

std::string CellNotation::name() const {
    const char* axes = order == CellOrder::xy ? "x,y" : "row,column";
    if (shift == WrittenCell{}) return axes;
    if (shift == WrittenCell{1, 1}) return fmt::format("{}, counted from 1", axes);
    return fmt::format("{}, with ({}, {}) as the map's top left corner", axes, shift[0], shift[1]);
}

std::string CellNotation::remark() const {
    return fmt::format("Your cells are read as {}, and are shown that way.", name());
}

} // namespace searchlight
