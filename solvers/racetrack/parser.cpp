// The map runs from the first line that looks like a row, sound or damaged, to the last. What lies outside is
// skipped with a warning; everything inside must be a sound row.
#include "solvers/racetrack/parser.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>
#include <span>

#include "solvers/core/encoding.hpp"
#include "solvers/core/words.hpp"

namespace searchlight::racetrack {
namespace {

constexpr auto npos = std::string_view::npos;

constexpr bool is_terrain(char c) { return c == '#' || c == '.'; }
constexpr bool is_start(char c) { return c == 'S' || c == 's'; }
constexpr bool is_end(char c) { return c == 'E' || c == 'e'; }
constexpr bool is_map_character(char c) { return is_terrain(c) || is_start(c) || is_end(c); }

std::size_t first_stray(std::string_view text) {
    const auto stray = std::ranges::find_if_not(text, is_map_character);
    return stray == text.end() ? npos : static_cast<std::size_t>(stray - text.begin());
}

// The first and last row of a string literal share their line with code: grid = """##### and #####""".strip()
Line without_code(const Line& line) {
    constexpr std::string_view quotes = "\"'`";
    std::string_view text = line.text;
    const std::size_t wall = text.find('#');
    if (wall == npos) return line;
    const std::size_t opening = text.find_last_of(quotes, wall);
    if (opening != npos) text.remove_prefix(opening + 1);
    const std::size_t closing = std::min(text.find_first_of(quotes), text.size());
    if (text.find('#', closing) != npos) return line;
    text = text.substr(0, closing);
    if (text.ends_with("\\n")) text.remove_suffix(2);
    return text.size() >= 3 && first_stray(text) == npos ? line.with(text) : line;
}

Line bare(const Line& line) {
    const Line unwrapped = unwrap(line);
    const bool plain = !unwrapped.text.empty() && is_terrain(unwrapped.text.front()) && unwrapped.text.back() == '#';
    return plain ? unwrapped : without_code(unwrapped);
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

bool looks_like_row(std::string_view text) {
    if (text.empty() || is_heading(text)) return false;
    if (text.size() > 2 && !text.contains('#') && !text.contains('.')) return false;
    if (first_stray(text) == npos && text.size() - std::ranges::count_if(text, is_terrain) <= 2) return true;
    return std::ranges::any_of(text, is_terrain) && map_share(text) >= 60;
}

bool is_row(const Line& line) { return looks_like_row(bare(line).text); }

// A line that touches the map and is just as wide needs less likeness to be taken for a damaged row.
bool continues_map(const Line& line, const Line& row) {
    const std::string_view text = bare(line).text;
    if (std::abs(line.number - row.number) != 1 || text.size() != bare(row).text.size()) return false;
    const bool walled = text.starts_with('#') && text.ends_with('#');
    return walled || (!is_heading(text) && std::ranges::any_of(text, is_terrain) && map_share(text) >= 40);
}

std::span<const Line> find_rows(std::span<const Line> lines) {
    auto first = std::ranges::find_if(lines, is_row);
    if (first == lines.end()) return {};
    auto last = lines.end() - 1;
    while (last != first && !is_row(*last)) --last;
    while (first != lines.begin() && continues_map(first[-1], *first)) --first;
    while (last + 1 != lines.end() && continues_map(last[1], *last)) ++last;
    return {first, last + 1};
}

// The width on which two of the first three rows agree, so that a short first row gets the blame.
std::size_t usual_width(std::span<const Line> rows) {
    const auto width = [&](std::size_t row) { return bare(rows[row]).text.size(); };
    return rows.size() >= 3 && width(1) == width(2) && is_row(rows[1]) ? width(1) : width(0);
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

class RowReader {
public:
    explicit RowReader(Map& map) : map_(map) {}

    Result<void> read(const Line& line, int y) {
        const auto width = static_cast<std::size_t>(map_.width);
        std::uint8_t* track = map_.track.data() + y * width;
        if (line.text.size() == width && translate_plain_row(line.text, track)) return {};

        const Line row = bare(line);
        if (const std::size_t stray = first_stray(row.text); stray != npos) {
            return row.refuse(stray, fmt::format("{} does not belong in a map; use only # . S and E",
                                                 quoted_character(row.text, stray)));
        }
        if (row.text.size() != width) {
            return row.refuse(std::min(row.text.size(), width),
                              fmt::format("this row has {} where the map is {} wide; copy the whole map again",
                                          counted(std::ssize(row.text), "cell"), grouped(map_.width)));
        }
        for (int x = 0; x < map_.width; ++x) {
            const char c = row.text[x];
            track[x] = c != '#' ? 1 : 0;
            if (is_terrain(c)) continue;
            int& seen_on = is_start(c) ? start_line_ : end_line_;
            if (seen_on != 0) {
                return row.refuse(x, fmt::format("this is a second {}, after the one on line {}; keep only one",
                                                 is_start(c) ? 'S' : 'E', seen_on));
            }
            seen_on = row.number;
            (is_start(c) ? map_.start : map_.end) = Cell(x, y);
        }
        return {};
    }

    [[nodiscard]] Result<void> finish(const Line& first_row) const {
        if (start_line_ == 0) return first_row.refuse(0, "the map has no S; mark the start with one");
        if (end_line_ == 0) return first_row.refuse(0, "the map has no E; mark the end with one");
        return {};
    }

private:
    Map& map_;
    int start_line_ = 0;
    int end_line_ = 0;
};

Result<void> check_shape(std::span<const Line> rows, std::size_t width) {
    const auto gap = std::ranges::adjacent_find(rows, [](auto& a, auto& b) { return b.number != a.number + 1; });
    if (gap != rows.end()) {
        const Line& next = *std::find_if(gap + 1, rows.end() - 1, is_row);
        return next.refuse(0, fmt::format("a second map starts here, after the one that ends on line {}; keep only "
                                          "one, or remove the lines between them if they are one map",
                                          gap->number));
    }
    if (width > max_side) {
        return bare(rows[0]).refuse(
            max_side,
            fmt::format("the map is {} cells wide, over the limit of {} x {}; crop it", width, max_side, max_side));
    }
    if (rows.size() > max_side) {
        return rows[max_side].refuse(
            0, fmt::format("the map has {} rows, over the limit of {} x {}; crop it", rows.size(), max_side, max_side));
    }
    return {};
}

} // namespace

int resemblance(const Text& text) {
    int rows = 0;
    bool terrain = false;
    bool start = false;
    bool end = false;
    bool mixed = false; // a banner of # in a comment is not a map
    for (const Line& line : text.lines) {
        const std::string_view row = bare(line).text;
        if (!looks_like_row(row)) continue;
        mixed = mixed || (row.contains('#') && row.contains('.'));
        if (++rows >= 3 && mixed) return 60;
        terrain = terrain || std::ranges::any_of(row, is_terrain);
        start = start || std::ranges::any_of(row, is_start);
        end = end || std::ranges::any_of(row, is_end);
    }
    if (!terrain) return rows == 2 && text.lines.size() == 2 && start && end ? 30 : 0; // "se" is a passcode
    return mixed || start || end ? 30 : 5;
}

Result<MapPtr> parse(const Text& text, Warnings& warnings) {
    const std::span<const Line> rows = find_rows(text.lines);
    if (rows.empty()) return text.lines[0].refuse(0, "there is no map here; a racetrack is rows of # . S and E");
    const std::size_t width = usual_width(rows);
    if (const auto shape = check_shape(rows, width); !shape) return std::unexpected(shape.error());

    auto map = std::make_shared<Map>();
    map->width = static_cast<int>(width);
    map->height = static_cast<int>(rows.size());
    map->track.resize(width * rows.size());
    RowReader reader(*map);
    for (int y = 0; y < map->height; ++y) {
        if (const auto read = reader.read(rows[y], y); !read) return std::unexpected(read.error());
    }
    if (const auto whole = reader.finish(rows[0]); !whole) return std::unexpected(whole.error());

    for (const Line& line : text.lines) {
        const bool outside = line.number < rows.front().number || line.number > rows.back().number;
        if (outside && !is_fence(line)) warn_skipped(line, "a map row", warnings);
    }
    return map;
}

} // namespace searchlight::racetrack
