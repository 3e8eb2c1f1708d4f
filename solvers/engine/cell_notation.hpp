// The ways in which people and programs write the cells of a grid. Searchlight itself writes x,y, counted from 0.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "solvers/text/sentence.hpp"

namespace searchlight {

enum class CellOrder { xy, rc };

// A cell's two numbers, as the user wrote them.
using WrittenCell = std::array<std::int64_t, 2>;

// The cells of an event's PLACE and OTHER.
struct WrittenCells {
    std::array<WrittenCell, 2> cells{};
    std::size_t count = 0;

    // None if the text is anything but one cell, two, or nothing.
    static std::optional<WrittenCells> in(std::string_view text);
};

struct CellNotation {
    CellOrder order = CellOrder::xy;
    WrittenCell shift{}; // what is written for the top left cell

    [[nodiscard]] WrittenCell to_xy(WrittenCell written) const;
    [[nodiscard]] WrittenCell from_xy(WrittenCell cell) const;
    // One of Searchlight's sentences, with each "(x, y)" put in this notation.
    [[nodiscard]] Sentence rewrite(Sentence sentence) const;
    // "row,column, counted from 1"
    [[nodiscard]] std::string name() const;
    // The sentence that tells the user of this notation.
    [[nodiscard]] std::string remark() const;
    bool operator==(const CellNotation&) const = default;
};

} // namespace searchlight
