#include "solvers/text/pieces.hpp"

#include <algorithm>

namespace searchlight {
namespace {

using namespace std::string_view_literals;

// Every break holds one of these bytes. The last opens the curly quotes.
constexpr std::string_view break_bytes = "\"'`<\\\xE2";

bool may_hold_breaks(std::string_view text) {
    return std::ranges::any_of(break_bytes, [&](char byte) { return text.contains(byte); });
}

// The length of the break at text[at], or 0. No tag ends after `last_tag_end`.
std::size_t break_length(std::string_view text, std::size_t at, std::size_t last_tag_end) {
    const std::string_view rest = text.substr(at);
    const auto in_word = [&](std::size_t index) { return index < text.size() && is_letter_or_digit(text[index]); };
    if (rest[0] == '<') {
        const bool tag = at + 1 < last_tag_end && (is_letter(rest[1]) || rest[1] == '/' || rest[1] == '!');
        return tag ? rest.find('>') + 1 : 0;
    }
    if (rest[0] != ')' && !break_bytes.contains(rest[0])) return 0;
    // Raw strings close with "# in Rust, and have brackets in C++.
    if (rest.starts_with("\"#") && (rest.size() == 2 || ";,)"sv.contains(rest[2]))) return 2;
    for (const auto mark : {"\"("sv, ")\""sv, "\""sv, "`"sv, "“"sv, "”"sv, "‘"sv, "\\n"sv, "\\r"sv}) {
        if (rest.starts_with(mark)) return mark.size();
    }
    for (const auto apostrophe : {"'"sv, "’"sv}) {
        if (rest.starts_with(apostrophe))
            return in_word(at - 1) && in_word(at + apostrophe.size()) ? 0 : apostrophe.size();
    }
    return 0;
}

bool is_punctuation(std::string_view text) {
    return text.find_first_not_of(" \t,;+\\()[]{}=/") == std::string_view::npos;
}

void add_piece(const Line& stretch, bool outer, std::vector<Piece>& pieces) {
    const Line inner = unwrap(stretch);
    if (!inner.text.empty()) pieces.push_back({inner, true, outer, stretch.text.ends_with(',')});
}

void break_line(const Line& line, std::vector<Piece>& pieces) {
    const std::string_view text = line.text;
    const std::size_t last_tag_end = text.contains('>') ? text.rfind('>') : 0;
    const std::size_t first = pieces.size();
    std::size_t from = 0;
    const auto end_piece = [&](std::size_t to) {
        const std::string_view stretch = trim(text.substr(from, to - from));
        const bool whole = to - from == text.size();
        if (whole || !is_punctuation(stretch)) add_piece(line.with(stretch), from == 0 || to == text.size(), pieces);
    };
    for (std::size_t at = 0; at < text.size() && pieces.size() <= max_input_lines;) {
        const std::size_t length = break_length(text, at, last_tag_end);
        if (length > 0) {
            end_piece(at);
            from = at + length;
        }
        at += std::max<std::size_t>(length, 1);
    }
    end_piece(text.size());
    for (std::size_t index = first; index < pieces.size(); ++index) pieces[index].alone = pieces.size() == first + 1;
}

} // namespace

Result<InputText> read_input(std::string_view bytes) {
    auto lines = read_text(bytes);
    if (!lines) return std::unexpected(lines.error());
    InputText text{std::move(*lines)};
    text.pieces.reserve(text.lines.size());
    const bool wrapped = may_hold_breaks({text.lines.front().text.begin(), text.lines.back().text.end()});
    for (const Line& line : text.lines) {
        if (is_fence(line)) continue;
        wrapped ? break_line(line, text.pieces) : add_piece(line, true, text.pieces);
        if (text.pieces.size() > max_input_lines) {
            return refuse("the input is over the limit of 4,000,000 lines, counting each quoted string as one");
        }
    }
    return text;
}

} // namespace searchlight
