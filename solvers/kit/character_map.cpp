#include "solvers/kit/character_map.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <span>

#include "solvers/text/encoding.hpp"
#include "solvers/text/words.hpp"

namespace searchlight {
namespace {

// The first block of several lines, or else the longest line.
std::vector<Line> first_block(const Text& text) {
    std::vector<Line> block;
    std::vector<Line> longest;
    for (const Line& line : text.lines) {
        if (is_fence(line) && line.text[0] != '~') continue; // a row of ~ is more often water
        if (!block.empty() && line.number != block.back().number + 1) {
            if (block.size() > 1) break;
            block.clear();
        }
        block.push_back(line);
        if (longest.empty() || line.text.size() > longest[0].text.size()) longest = {line};
    }
    return block.size() > 1 ? block : longest;
}

// The rows, if the block has them within source code or a web page, or beside a title. Empty if it is to be read as it
// stands: a map may itself hold what looks like wrapping, and nothing that could be a row may be skipped.
std::vector<Line> unwrapped_rows(const InputText& text, const std::vector<Line>& block) {
    constexpr std::size_t most_skipped = 4;
    const auto is_bare = [&](const Line& line) {
        return line.text.size() == block[0].text.size() &&
               std::ranges::none_of(std::array{' ', '"', '\''}, [&](char c) { return line.text.contains(c); });
    };
    if (block.size() > 1 && std::ranges::all_of(block, is_bare)) return {};
    std::vector<Line> pieces;
    std::ranges::copy_if(text.pieces, std::back_inserter(pieces), [&](const Line& piece) {
        return piece.number >= block.front().number && piece.number <= block.back().number;
    });
    std::span<const Line> rows;
    for (auto first = pieces.begin(), end = first; first != pieces.end(); first = std::max(end, first + 1)) {
        end = std::find_if(first, pieces.end(), [&](const Line& piece) {
            return piece.text.size() != first->text.size() || piece.text.contains(' ');
        });
        if (std::cmp_greater(end - first, rows.size())) rows = {first, end};
    }
    if (rows.size() < 2 || pieces.size() > rows.size() + most_skipped) return {};

    std::array<bool, 256> in_rows{};
    for (const Line& row : rows) {
        for (const unsigned char c : row.text) in_rows[c] = true;
    }
    const auto is_like_rows = [&](const Line& piece) {
        const bool is_wordy = piece.text.find_first_of(" :=()[]{};") != std::string_view::npos;
        return !is_wordy || 2 * std::ranges::count_if(piece.text, [&](unsigned char c) { return in_rows[c]; }) >=
                                std::ssize(piece.text);
    };
    if (std::cmp_greater(std::ranges::count_if(pieces, is_like_rows), rows.size())) return {};
    return {rows.begin(), rows.end()};
}

// Only the indentation that all lines share is no part of the rectangle.
std::vector<Line> rows_as_they_stand(std::vector<Line> block) {
    const auto indent_of = [](const Line& line) { return line.text.data() - line.start; };
    const std::ptrdiff_t indent = indent_of(std::ranges::min(block, {}, indent_of));
    for (Line& line : block) line.text = {line.start + indent, line.text.data() + line.text.size()};
    return block;
}

} // namespace

CharacterMap::CharacterMap(int columns, std::u32string its_cells)
    : Grid(columns, static_cast<int>(its_cells.size()) / columns), cells(std::move(its_cells)), open(cells.size()) {
    std::array<bool, 128> is_repeated{}; // spares nearly every cell a look into the table
    for (std::uint8_t* is_open = open.data(); const char32_t& cell : cells) {
        *is_open++ = cell != U'#' ? 1 : 0;
        if (cell < is_repeated.size() && is_repeated[cell]) continue;
        const auto [entry, is_new] = characters.try_emplace(cell, &cell - cells.data());
        if (!is_new) entry->second = nowhere;
        if (!is_new && cell < is_repeated.size()) is_repeated[cell] = true;
        if (is_new && cell > U'~') alphabet += from_code_points({&cell, 1});
    }
}

std::string CharacterMap::text() const {
    std::string text;
    for (Place row = 0; row < count(); row += width)
        text += from_code_points(std::u32string_view(cells).substr(row, width)) + '\n';
    return text;
}

Places CharacterMap::places(const InputPtr& owner, Place start, Place goal) const {
    Places places = Grid::places(start, goal);
    places.open = open;
    places.characters = cells;
    places.alphabet = alphabet;
    places.owner = owner;
    return places;
}

Result<CharacterMap> CharacterMap::read(const InputText& text, Warnings& warnings) {
    const std::vector<Line> block = first_block(text);
    if (block.empty()) return text.lines[0].refuse(0, "there is no grid here; give rows of characters");
    if (const auto checked = check_not_log_in_page(block[0]); !checked) return std::unexpected(checked.error());
    std::vector<Line> lines = unwrapped_rows(text, block);
    if (lines.empty()) lines = rows_as_they_stand(block);

    const auto too_large = [](const Line& line) {
        return line.refuse(0, fmt::format("the grid is over the limit of {0} x {0}; crop it", longest_side));
    };
    if (lines.size() > longest_side) return too_large(lines[longest_side]);
    std::size_t widest = 0;
    std::vector<std::u32string> rows;
    for (const Line& line : lines) {
        rows.push_back(to_code_points(line.text));
        if (rows.back().size() > longest_side) return too_large(line);
        widest = std::max(widest, rows.back().size());
    }
    // Where spaces are cells, editors drop those at the end of a row. A single line with spaces is more likely a note.
    const bool has_spaces = std::ranges::count_if(rows, [](const auto& row) { return row.contains(U' '); }) > 1;
    std::u32string all;
    for (std::size_t y = 0; y < rows.size(); ++y) {
        if (!has_spaces && rows[y].size() != rows[0].size()) {
            return lines[y].refuse(0, fmt::format("this row has {} where the first has {}; a grid is a rectangle",
                                                  counted(std::ssize(rows[y]), "character"), rows[0].size()));
        }
        all.append(rows[y]).append(widest - rows[y].size(), U' ');
    }
    for (const Line& line : text.lines) {
        const bool outside = line.number < lines.front().number || line.number > lines.back().number;
        if (outside && !is_fence(line)) warn_skipped(line, "a row of the first grid", warnings);
    }
    return CharacterMap(static_cast<int>(widest), std::move(all));
}

} // namespace searchlight
