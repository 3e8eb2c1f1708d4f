// Reads the rows that find_rows chose. Each must be sound; the lines outside them are skipped with a warning.
#include "solvers/racetrack/map.hpp"
#include "solvers/racetrack/puzzle.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>
#include <span>

#include "solvers/racetrack/rows.hpp"
#include "solvers/text/words.hpp"

namespace searchlight::racetrack {
namespace {

// The width on which two of the first three rows agree, so that a short first row is the one reported.
std::size_t usual_width(std::span<const Piece> rows) {
    const auto width = [&](std::size_t row) { return rows[row].text.size(); };
    return rows.size() >= 3 && width(1) == width(2) && looks_like_row(rows[1].text) ? width(1) : width(0);
}

// Translates eight characters at once, if each is # or a dot. Of those two, only the dot has bit 2.
bool translate_word(const char* text, std::uint8_t* track) {
    constexpr std::uint64_t each_byte = 0x0101010101010101;
    std::uint64_t word = 0;
    std::memcpy(&word, text, sizeof word);
    const std::uint64_t dots = (word >> 2) & each_byte;
    std::memcpy(track, &dots, sizeof dots);
    return word == each_byte * '#' + dots * ('.' - '#');
}

bool translate_plain_row(std::string_view text, std::uint8_t* track) {
    if (text.size() < 8) return false;
    const std::size_t last = text.size() - 8;
    bool plain = translate_word(text.data() + last, track + last);
    for (std::size_t x = 0; x < last; x += 8) plain &= translate_word(text.data() + x, track + x);
    return plain;
}

Result<void> read_rows(std::span<const Piece> rows, Map& map) {
    const auto width = static_cast<std::size_t>(map.width);
    int start_line = 0;
    int end_line = 0;
    for (int y = 0; y < map.height; ++y) {
        const Line& row = rows[y];
        std::uint8_t* track = map.track.data() + y * width;
        if (row.text.size() == width && translate_plain_row(row.text, track)) continue;

        if (const std::size_t stray = first_stray(row.text); stray != std::string_view::npos) {
            return row.refuse(stray, fmt::format("{} does not belong in a map; use only # . S and E",
                                                 quoted_character(row.text, stray)));
        }
        if (row.text.size() != width) {
            return row.refuse(std::min(row.text.size(), width),
                              fmt::format("this row has {} where the map is {} wide; copy the whole map again",
                                          counted(std::ssize(row.text), "cell"), grouped(map.width)));
        }
        for (int x = 0; x < map.width; ++x) {
            const char c = row.text[x];
            track[x] = c != '#' ? 1 : 0;
            if (is_terrain(c)) continue;
            int& seen_on = is_start(c) ? start_line : end_line;
            if (seen_on != 0) {
                return row.refuse(x, fmt::format("this is a second {}, after the one on line {}; keep only one",
                                                 is_start(c) ? 'S' : 'E', seen_on));
            }
            seen_on = row.number;
            (is_start(c) ? map.start : map.end) = Cell(x, y);
        }
    }
    if (start_line == 0) return rows[0].refuse(0, "the map has no S; mark the start with one");
    if (end_line == 0) return rows[0].refuse(0, "the map has no E; mark the end with one");
    return {};
}

Result<void> check_shape(std::span<const Piece> rows, std::size_t width) {
    const auto gap = std::ranges::adjacent_find(rows, [](auto& a, auto& b) { return b.number > a.number + 1; });
    if (gap != rows.end()) {
        const Line& next =
            *std::find_if(gap + 1, rows.end() - 1, [](const Piece& row) { return looks_like_row(row.text); });
        return next.refuse(0, fmt::format("a second map starts here, after the one that ends on line {}; keep only "
                                          "one, or remove the lines between them if they are one map",
                                          gap->number));
    }
    if (width > max_side) {
        return rows[0].refuse(max_side, fmt::format("the map is {} cells wide, over the limit of {} x {}; crop it",
                                                    width, max_side, max_side));
    }
    if (rows.size() > max_side) {
        return rows[max_side].refuse(
            0, fmt::format("the map has {} rows, over the limit of {} x {}; crop it", rows.size(), max_side, max_side));
    }
    return {};
}

} // namespace

int resemblance(const InputText& text) {
    int rows = 0;
    bool terrain = false;
    bool start = false;
    bool end = false;
    bool mixed = false;
    for (const Piece& piece : find_rows(text.pieces)) {
        const std::string_view row = piece.text;
        if (!looks_like_row(row)) continue;
        ++rows;
        terrain = terrain || std::ranges::any_of(row, is_terrain);
        if (is_banner(row)) continue;
        mixed = mixed || (row.contains('#') && row.contains('.'));
        start = start || std::ranges::any_of(row, is_start);
        end = end || std::ranges::any_of(row, is_end);
        if ((rows >= 3 && mixed) || (terrain && start && end)) return 60;
    }
    if (!terrain) return rows == 2 && text.lines.size() == 2 && start && end ? 30 : 0; // "se" is a passcode
    return mixed || start || end ? 30 : 5;
}

Result<InputPtr> parse(const InputText& text, bool /*named*/, Warnings& warnings) {
    const std::vector<Piece> rows = find_rows(text.pieces);
    if (rows.empty()) return text.lines[0].refuse(0, "there is no map here; a racetrack is rows of # . S and E");
    const std::size_t width = usual_width(rows);
    if (const auto shape = check_shape(rows, width); !shape) return std::unexpected(shape.error());

    auto map = std::make_shared<Map>();
    map->width = static_cast<int>(width);
    map->height = static_cast<int>(rows.size());
    map->track.resize(width * rows.size());
    if (const auto read = read_rows(rows, *map); !read) return std::unexpected(read.error());

    for (const Line& line : text.lines) {
        const bool outside = line.number < rows.front().number || line.number > rows.back().number;
        if (outside && !is_fence(line)) warn_skipped(line, "a map row", warnings);
    }
    return map;
}

std::string Map::summary() const { return fmt::format("{}x{}", width, height); }

std::string Map::text() const {
    std::string text(track.size() + height, '\n');
    const auto at = [&](Cell cell) -> char& { return text[place(cell) + cell.y]; };
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x) at({x, y}) = track[place({x, y})] != 0 ? '.' : '#';
    }
    at(start) = 'S';
    at(end) = 'E';
    return text;
}

} // namespace searchlight::racetrack
