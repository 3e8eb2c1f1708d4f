#include "solvers/events/plain_grid.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "solvers/text/encoding.hpp"

namespace searchlight::events {
namespace {

constexpr std::size_t longest_side = 4096;

struct CharacterGrid final : Input {
    std::size_t width = 0;
    std::u32string characters;
    std::vector<std::uint8_t> open; // all but #
    std::string alphabet;

    [[nodiscard]] std::string summary() const override {
        return fmt::format("{}x{}", width, characters.size() / width);
    }
    [[nodiscard]] std::string text() const override {
        std::string text;
        for (std::size_t start = 0; start < characters.size(); start += width)
            text += from_code_points(std::u32string_view(characters).substr(start, width)) + '\n';
        return text;
    }
    [[nodiscard]] std::size_t bytes() const override { return sizeof(*this) + characters.size() * 5; }
    // Nowhere unless there is just one.
    [[nodiscard]] Place place_of(char32_t character) const {
        const std::size_t first = characters.find(character);
        return first != std::u32string::npos && first == characters.rfind(character) ? first : nowhere;
    }
};

// The first block of lines. What follows a blank line, such as a list of moves, is skipped.
std::vector<Line> first_block(const Text& text, Warnings& warnings) {
    std::vector<Line> rows;
    for (const Line& line : text.lines) {
        if (is_fence(line) && line.text[0] != '~') continue; // a row of ~ is more often water
        if (rows.empty() || line.number == rows.back().number + 1) {
            rows.push_back(line);
        } else {
            warn_skipped(line, "a row of the first grid", warnings);
        }
    }
    return rows;
}

Result<InputPtr> parse_grid(const InputText& text, bool /*named*/, Warnings& warnings) {
    const std::vector<Line> lines = first_block(text, warnings);
    if (lines.empty()) return text.lines[0].refuse(0, "there is no grid here; give rows of characters");
    if (const auto checked = check_not_log_in_page(lines[0]); !checked) return std::unexpected(checked.error());
    const auto too_large = [](const Line& line) {
        return line.refuse(0, fmt::format("the grid is over the limit of {0} x {0}; crop it", longest_side));
    };
    if (lines.size() > longest_side) return too_large(lines[longest_side]);

    // Only the indentation that all rows share is no part of the grid.
    const auto indent_of = [](const Line& line) { return line.text.data() - line.start; };
    const std::ptrdiff_t indent = indent_of(std::ranges::min(lines, {}, indent_of));
    std::vector<std::u32string> rows;
    auto grid = std::make_shared<CharacterGrid>();
    for (const Line& line : lines) {
        rows.push_back(to_code_points({line.start + indent, line.text.end()}));
        if (rows.back().size() > longest_side) return too_large(line);
        grid->width = std::max(grid->width, rows.back().size());
    }
    // Where spaces are cells, editors drop those at the end of a row.
    const bool has_spaces = std::ranges::any_of(rows, [](const auto& row) { return row.contains(U' '); });
    for (std::size_t y = 0; y < rows.size(); ++y) {
        if (!has_spaces && rows[y].size() != rows[0].size()) {
            return lines[y].refuse(0, fmt::format("this row has {} where the first has {}; a grid is a rectangle",
                                                  counted(std::ssize(rows[y]), "character"), rows[0].size()));
        }
        grid->characters.append(rows[y]).append(grid->width - rows[y].size(), U' ');
    }
    std::set<char32_t> unusual;
    for (const char32_t character : grid->characters) {
        grid->open.push_back(character != U'#' ? 1 : 0);
        if (character > U'~') unusual.insert(character);
    }
    grid->alphabet = from_code_points(std::u32string(unusual.begin(), unusual.end()));
    return grid;
}

Places grid_places(const InputPtr& input, const Task& /*task*/) {
    const auto& grid = input->as<CharacterGrid>();
    return {.count = static_cast<Place>(grid.characters.size()),
            .name = [width = grid.width](Place place) { return fmt::format("{},{}", place % width, place / width); },
            .start = grid.place_of(U'S'),
            .goal = grid.place_of(U'E'),
            .columns = static_cast<int>(grid.width),
            .open = grid.open,
            .characters = grid.characters,
            .alphabet = grid.alphabet,
            .owner = input};
}

} // namespace

const Puzzle& plain_grid() {
    static const Puzzle puzzle{
        .info = {.name = "grid",
                 .title = "Grid",
                 .input = "a rectangle of characters",
                 .place = "cell",
                 .work_unit = "visits",
                 .sample_events = {{"where a cell leaves the queue", "@visit {x},{y} cost={cost}"},
                                   {"where it reaches the goal", "@found {x},{y}"}}},
        .resemblance = [](const InputText&) { return 0; },
        .parse = parse_grid,
        .places = grid_places,
        .claims = [](const InputPtr& input, const Task& task,
                     const Limits&) { return std::make_shared<const Claims>(grid_places(input, task)); }};
    return puzzle;
}

} // namespace searchlight::events
