// Finds a map's rows in a text, and reads them. Each must be sound; the lines outside them are skipped with a warning.
#include "solvers/racetrack/map.hpp"
#include "solvers/racetrack/puzzle.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bitset>
#include <cstring>
#include <span>

#include "solvers/text/encoding.hpp"
#include "solvers/text/pieces.hpp"
#include "solvers/text/words.hpp"

namespace searchlight::racetrack {
namespace {

constexpr auto npos = std::string_view::npos;

constexpr bool is_terrain(char c) { return c == '#' || c == '.'; }
constexpr bool is_start(char c) { return c == 'S' || c == 's'; }
constexpr bool is_end(char c) { return c == 'E' || c == 'e'; }
constexpr bool is_map_character(char c) { return is_terrain(c) || is_start(c) || is_end(c); }

// Calls `visit(x)` for the blocks of a row that is at least a block wide. The last two may overlap.
// A loop of a fixed length with no early exit is what compilers vectorise at -O2.
constexpr std::size_t block = 16;
template <class Visit>
void for_each_block(std::size_t width, const Visit& visit) {
    for (std::size_t x = 0; x + block < width; x += block) visit(x);
    visit(width - block);
}

// Whether the text is a long row of only # and dots, as nearly every row is.
bool is_plain_row(std::string_view text) {
    if (text.size() < block || !is_terrain(text[0])) return false;
    std::array<std::uint8_t, block> strays{};
    for_each_block(text.size(), [&](std::size_t x) {
        for (std::size_t i = 0; i < block; ++i)
            strays[i] |= std::min<std::uint8_t>(text[x + i] ^ '#', text[x + i] ^ '.');
    });
    return strays == decltype(strays){};
}

bool is_heading(std::string_view text) {
    const std::size_t level = text.find_first_not_of('#');
    return level > 0 && level <= 6 && level + 1 < text.size() && text[level] == ' ' && !is_terrain(text[level + 1]);
}

// The share of the characters that could be a map's, in percent. Lower-case letters are more likely prose.
std::ptrdiff_t map_share(std::string_view text) {
    const auto fitting = std::ranges::count_if(text, [](char c) { return is_terrain(c) || c == 'S' || c == 'E'; });
    const auto characters = std::ranges::count_if(text, [](char c) { return !continues_character(c); });
    return characters == 0 ? 0 : 100 * fitting / characters;
}

// The offset of the first character that no map has, or npos.
std::size_t first_stray(std::string_view text) {
    const auto stray = std::ranges::find_if_not(text, is_map_character);
    return stray == text.end() ? npos : static_cast<std::size_t>(stray - text.begin());
}

// Whether the text is a map's row, even a damaged one.
bool looks_like_row(std::string_view text) {
    if (is_plain_row(text)) return true;
    if (is_heading(text)) return false;
    if (text.size() > 2 && !text.contains('#') && !text.contains('.')) return false;
    constexpr std::ptrdiff_t least_share = 60;
    const auto terrain = std::ranges::count_if(text, [](char c) { return is_terrain(c); });
    if (100 * terrain >= least_share * std::ssize(text)) return true;
    if (first_stray(text) == npos && std::ssize(text) - terrain <= 2) return true;
    return terrain > 0 && map_share(text) >= least_share;
}

// A run of #, perhaps around a title. It may be a map's outer wall or a decoration.
bool is_banner(std::string_view text) {
    const std::size_t from = text.find_first_not_of("# ", text.find_first_not_of('#')); // the latter is far quicker
    if (from == npos) return true;
    const std::string_view title = text.substr(from, text.find_last_not_of("# ") + 1 - from);
    const auto is_prose = [](char c) { return is_letter_or_digit(c) && !is_map_character(c); };
    return !title.contains('#') && std::ranges::count_if(title, is_prose) > std::ranges::count(title, '.');
}

bool holds_row(std::string_view text, std::size_t width) {
    std::size_t run = 0;
    return width >= 3 &&
           std::ranges::any_of(text, [&](char c) { return (run = is_map_character(c) ? run + 1 : 0) == width; });
}

// Whether a piece beyond the map's edge row could be one more row. If that edge is all wall, the map has probably
// ended, and the test is stricter.
bool continues_map(const Piece& piece, const Piece& edge) {
    const std::string_view text = piece.text;
    const bool touches = std::abs(piece.number - edge.number) <= 1;
    const bool as_wide = text.size() == edge.text.size();
    const bool open = edge.text.find_first_not_of('#') != npos;
    if (!touches && !as_wide) return false;
    if (looks_like_row(text)) return open || (touches && as_wide);
    if (!touches) return false;
    if (!as_wide) return open && holds_row(text, edge.text.size());
    const bool walled = text.starts_with('#') && text.ends_with('#');
    return walled || (!is_heading(text) && std::ranges::any_of(text, is_terrain) && map_share(text) >= 40);
}

// A note or code may quote a bit of a map, so a piece that shares its line needs a row of its width next to it.
bool is_row(std::span<const Piece> pieces, std::size_t index) {
    const Piece& piece = pieces[index];
    const auto matches = [&](std::size_t other) {
        return other < pieces.size() && std::abs(pieces[other].number - piece.number) <= 1 &&
               pieces[other].text.size() == piece.text.size() && looks_like_row(pieces[other].text);
    };
    return looks_like_row(piece.text) &&
           (piece.alone || (piece.text.size() > 1 && (matches(index - 1) || matches(index + 1))));
}

// The outermost row, going from `edge` toward `end`.
template <class Iterator>
Iterator extend(Iterator edge, const Iterator& end) {
    for (auto next = edge + 1; next != end; ++next) {
        if (continues_map(*next, *edge)) edge = next;
    }
    return edge;
}

// Leaves out the code that shares a line with a quoted row, as in rows.push("#.#").
std::vector<Piece> without_code(std::span<const Piece> pieces) {
    std::vector<Piece> kept;
    kept.reserve(pieces.size());
    for (std::size_t index = 0; index < pieces.size(); ++index) {
        const Piece& piece = pieces[index];
        const auto row_on_its_line = [&](std::size_t other) {
            return other < pieces.size() && pieces[other].number == piece.number && looks_like_row(pieces[other].text);
        };
        const bool code =
            piece.outer && (row_on_its_line(index - 1) || row_on_its_line(index + 1)) && !looks_like_row(piece.text);
        if (!code) kept.push_back(piece);
    }
    return kept;
}

// The pieces from a map's first row to its last. Empty if there is no map.
std::vector<Piece> find_rows(std::span<const Piece> pieces) {
    if (std::ranges::none_of(pieces, looks_like_row, &Piece::text)) return {}; // as in every other puzzle's input
    std::vector<Piece> rows = without_code(pieces);
    const auto is_any_row = [&](const Piece& piece) { return is_row(rows, &piece - rows.data()); };
    const auto is_inner_row = [&](const Piece& piece) { return is_any_row(piece) && !is_banner(piece.text); };
    auto first = std::ranges::find_if(rows, is_inner_row);
    if (first == rows.end()) first = std::ranges::find_if(rows, is_any_row);
    if (first == rows.end()) return {};
    auto last = rows.end() - 1;
    while (last != first && !is_inner_row(*last)) --last;
    last = extend(last, rows.end());
    first = extend(std::reverse_iterator(first + 1), rows.rend()).base() - 1;
    rows.erase(last + 1, rows.end());
    rows.erase(rows.begin(), first);
    return rows;
}

// The width on which two of the first three rows agree, so that a short first row is the one reported.
std::size_t usual_width(std::span<const Piece> rows) {
    const auto width = [&](std::size_t row) { return rows[row].text.size(); };
    return rows.size() >= 3 && width(1) == width(2) && looks_like_row(rows[1].text) ? width(1) : width(0);
}

Result<void> read_rows(std::span<const Piece> rows, Map& map) {
    const auto width = static_cast<std::size_t>(map.width);
    int start_line = 0;
    int end_line = 0;
    for (int y = 0; y < map.height; ++y) {
        const Line& row = rows[y];
        std::uint8_t* track = map.track.data() + y * width;
        if (row.text.size() == width && is_plain_row(row.text)) {
            for_each_block(width, [track, text = row.text](std::size_t x) {
                std::array<std::uint8_t, block> cells{};
                for (std::size_t i = 0; i < block; ++i) cells[i] = text[x + i] == '.' ? 1 : 0;
                std::memcpy(track + x, cells.data(), block);
            });
            continue;
        }

        if (const std::size_t stray = first_stray(row.text); stray != npos) {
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

// Many puzzles have a map. A racetrack has a start or an end, next to no other characters, and a wall round it.
bool has_racetrack_marks(std::span<const Piece> rows) {
    std::bitset<256> others;
    std::ptrdiff_t ends = 0;
    std::size_t walled = 0;
    std::size_t count = 0;
    for (const Piece& row : rows) {
        const bool is_plain = is_plain_row(row.text);
        if (!is_plain && !looks_like_row(row.text)) continue;
        ++count;
        if (row.text.starts_with('#')) ++walled;
        if (is_plain) continue;
        for (const char c : row.text) {
            if (is_terrain(c)) continue;
            if (is_map_character(c)) ++ends;
            if (!is_map_character(c) && !is_banner(row.text)) others.set(static_cast<unsigned char>(c));
        }
    }
    return ends > 0 && others.count() <= 4 && (ends > 1 || 2 * walled > count);
}

int resemblance(const InputText& text) {
    const std::vector<Piece> pieces = find_rows(text.pieces);
    int rows = 0;
    bool terrain = false;
    bool start = false;
    bool end = false;
    bool mixed = false;
    for (const Piece& piece : pieces) {
        const std::string_view row = piece.text;
        if (!looks_like_row(row)) continue;
        ++rows;
        terrain = terrain || std::ranges::any_of(row, is_terrain);
        if (is_banner(row)) continue;
        mixed = mixed || (row.contains('#') && row.contains('.'));
        start = start || std::ranges::any_of(row, is_start);
        end = end || std::ranges::any_of(row, is_end);
        if ((rows >= 3 && mixed) || (terrain && start && end)) return has_racetrack_marks(pieces) ? unmistakable : 45;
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
