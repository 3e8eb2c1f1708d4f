#include "solvers/text/event_line.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstdint>

#include "solvers/text/encoding.hpp"
#include "solvers/text/text.hpp"

namespace searchlight {
namespace {

constexpr auto npos = std::string_view::npos;

constexpr bool is_blank(char c) { return c == ' ' || c == '\t'; }

// Every byte of every event is tested, and a table is quicker than a row of comparisons.
constexpr auto word_bytes = [] {
    std::array<bool, 256> table{};
    for (std::size_t byte = 0; byte < table.size(); ++byte) {
        const auto c = static_cast<char>(byte);
        table[byte] = is_letter_or_digit(c) || c == '_' || c == '-' || c == '.' || byte >= 0x80;
    }
    return table;
}();
constexpr bool is_word_byte(char c) { return word_bytes[static_cast<unsigned char>(c)]; }

std::string_view leading_word(std::string_view text) {
    return {text.begin(), std::ranges::find_if_not(text, [](char c) { return is_word_byte(c); })};
}

std::optional<double> number_in(std::string_view text) {
    // Whole numbers are far quicker to read.
    std::int64_t whole = 0;
    if (const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), whole);
        error == std::errc() && end == end_of(text))
        return static_cast<double>(whole);
    double number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    return error == std::errc() && end == end_of(text) && !std::isnan(number) ? std::optional(number) : std::nullopt;
}

std::size_t start_of_note(std::string_view text) {
    if (!text.contains("--")) return npos;
    for (std::size_t at = 1; at < text.size(); at += std::max<std::size_t>(quoted_length(text, at), 1)) {
        const bool is_dashes = text.substr(at).starts_with("--") && is_blank(text[at - 1]);
        if (is_dashes && (at + 2 == text.size() || is_blank(text[at + 2]))) return at;
    }
    return npos;
}

// The first mark or space that passes the test and is not within brackets or quotes, or else the end.
template <class Test>
std::size_t find_outside_brackets(std::string_view text, const Test& test) {
    int depth = 0;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char c = text[at];
        if (is_word_byte(c)) continue;
        if (depth <= 0 && test(c)) return at;
        if (opens_bracket(c)) ++depth;
        if (closes_bracket(c)) --depth;
        if (const std::size_t quoted = quoted_length(text, at); quoted > 0) at += quoted - 1;
    }
    return text.size();
}

// A value ends at a space, unless that is within brackets or quotes, as in a printed list.
std::size_t length_of_value(std::string_view text) {
    const std::size_t length = find_outside_brackets(text, is_blank);
    // Rust has a space between a type's name and its fields.
    return text.substr(length).starts_with(" {") ? length + 1 + length_of_value(text.substr(length + 1)) : length;
}

// Takes one NAME=VALUE off the front. There may be spaces round the sign, as print("d=", d) leaves.
std::optional<EventField> take_field(std::string_view& text) {
    const std::string_view name = leading_word(text);
    std::string_view rest = trim(text.substr(name.size()));
    if (name.empty() || !rest.starts_with('=')) return std::nullopt;
    const bool spaced = rest.size() > 1 && is_blank(rest[1]);
    rest = trim(rest.substr(1));
    const bool is_empty = spaced && trim(rest.substr(leading_word(rest).size())).starts_with('=');
    std::string_view value = rest.substr(0, is_empty ? 0 : length_of_value(rest));
    text = rest.substr(value.size());
    if (text.starts_with(',')) text.remove_prefix(1);
    text = trim(text);
    if (value.ends_with(',')) value.remove_suffix(1);
    if (value.size() >= 2 && (value[0] == '"' || value[0] == '\'') && value.back() == value[0])
        value = value.substr(1, value.size() - 2);
    return EventField{name, value, number_in(value)};
}

} // namespace

Result<void> EventLine::parse(std::string_view line) {
    fields.clear();
    std::string_view rest = trim(line).substr(1);
    kind = leading_word(rest);
    if (kind.empty()) return refuse("a word must follow the @ at once, as in @visit");
    rest.remove_prefix(kind.size());
    if (rest.starts_with(':')) rest.remove_prefix(1);

    const std::size_t dashes = start_of_note(rest);
    note = dashes == npos ? std::string_view() : trim(rest.substr(dashes + 2));
    rest = rest.substr(0, dashes);

    std::size_t first_field = find_outside_brackets(rest, [](char c) { return c == '='; });
    if (first_field < rest.size()) {
        while (first_field > 0 && is_blank(rest[first_field - 1])) --first_field;
        while (first_field > 0 && is_word_byte(rest[first_field - 1])) --first_field;
    }
    places = trim(rest.substr(0, first_field));
    for (rest = trim(rest.substr(first_field)); !rest.empty();) {
        const auto field = take_field(rest);
        if (!field) return refuse(fmt::format("{} is not NAME=VALUE; put -- before a note", quoted_briefly(rest)));
        fields.push_back(*field);
    }
    return {};
}

std::string brief(std::string_view piece) {
    constexpr std::size_t longest = 40;
    if (piece.size() <= longest) return printable(piece);
    std::size_t length = longest;
    while (length > 0 && continues_character(piece[length])) --length;
    return printable(piece.substr(0, length)) + "...";
}

std::string quoted_briefly(std::string_view piece) { return "'" + brief(piece) + "'"; }

} // namespace searchlight
