#include "solvers/racetrack/rows.hpp"

#include <algorithm>

#include "solvers/text/encoding.hpp"

namespace searchlight::racetrack {
namespace {

constexpr auto npos = std::string_view::npos;

constexpr bool is_map_character(char c) { return is_terrain(c) || is_start(c) || is_end(c); }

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

} // namespace

std::size_t first_stray(std::string_view text) {
    const auto stray = std::ranges::find_if_not(text, is_map_character);
    return stray == text.end() ? npos : static_cast<std::size_t>(stray - text.begin());
}

bool looks_like_row(std::string_view text) {
    if (is_heading(text)) return false;
    if (text.size() > 2 && !text.contains('#') && !text.contains('.')) return false;
    constexpr std::ptrdiff_t least_share = 60;
    const auto terrain = std::ranges::count_if(text, [](char c) { return is_terrain(c); });
    if (100 * terrain >= least_share * std::ssize(text)) return true; // a short cut for nearly every row
    if (first_stray(text) == npos && std::ssize(text) - terrain <= 2) return true;
    return terrain > 0 && map_share(text) >= least_share;
}

bool is_banner(std::string_view text) {
    const std::size_t from = text.find_first_not_of("# ", text.find_first_not_of('#')); // the latter is far quicker
    if (from == npos) return true;
    const std::string_view title = text.substr(from, text.find_last_not_of("# ") + 1 - from);
    const auto is_prose = [](char c) { return is_letter_or_digit(c) && !is_map_character(c); };
    return !title.contains('#') && std::ranges::count_if(title, is_prose) > std::ranges::count(title, '.');
}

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

} // namespace searchlight::racetrack
