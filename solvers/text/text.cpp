#include "solvers/text/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <ranges>

#include "solvers/text/encoding.hpp"

namespace searchlight {
namespace {

using namespace std::string_view_literals;

int count_characters(std::string_view text) {
    return static_cast<int>(std::ranges::count_if(text, [](char c) { return !continues_character(c); }));
}

// Moves an offset back to the start of its character.
std::size_t character_start(std::string_view text, std::size_t offset) {
    offset = std::min(offset, text.size());
    while (offset > 0 && offset < text.size() && continues_character(text[offset])) --offset;
    return offset;
}

std::string_view strip_margin(std::string_view text) {
    for (const auto prefix : {"///"sv, "//!"sv, "//"sv, "--"sv, ";;"sv, "# "sv, "* "sv, "; "sv, "% "sv, ">"sv, "|"sv}) {
        if (text.starts_with(prefix)) return trim(text.substr(prefix.size()));
    }
    return text;
}

std::string_view strip_quotes(std::string_view text) {
    constexpr std::array<std::array<std::string_view, 2>, 5> pairs{
        {{"\"", "\""}, {"'", "'"}, {"`", "`"}, {"“", "”"}, {"‘", "’"}}};
    std::string_view inner = text;
    if (inner.starts_with('+')) inner = trim(inner.substr(1));
    if (inner.ends_with(',') || inner.ends_with('+') || inner.ends_with(';') || inner.ends_with('\\')) {
        inner = trim(inner.substr(0, inner.size() - 1));
    }
    for (const auto& [open, close] : pairs) {
        if (inner.size() > open.size() + close.size() && inner.starts_with(open) && inner.ends_with(close)) {
            return trim(inner.substr(open.size(), inner.size() - open.size() - close.size()));
        }
    }
    return text;
}

} // namespace

Diagnostic Line::at(std::size_t offset, std::string cause) const {
    constexpr std::size_t context = 60; // bytes of the excerpt on either side
    const std::string_view whole(start, text.data() + text.size());
    const std::size_t here = character_start(whole, whole.size() - text.size() + offset);
    const std::size_t from = character_start(whole, here - std::min(here, context));
    const std::size_t to = character_start(whole, here + context);
    return {.line = number,
            .column = count_characters(whole.substr(0, here)) + 1,
            .cause = std::move(cause),
            .excerpt = printable(whole.substr(from, to - from)),
            .caret = count_characters(whole.substr(from, here - from))};
}

Result<Text> read_text(std::string_view bytes) {
    if (bytes.size() > max_input_bytes) return refuse("the input is over the limit of 64 MiB");
    Text text;
    if (!is_plain(bytes)) {
        auto recoded = recode(bytes, text.warnings);
        if (!recoded) return std::unexpected(recoded.error());
        text.recoded = std::make_unique<const std::string>(std::move(*recoded));
        bytes = *text.recoded;
    }
    text.lines.reserve(std::min<std::size_t>(bytes.size() / 32 + 1, 4096));
    for (int number = 1; !bytes.empty(); ++number) {
        const std::size_t end = std::min(bytes.find('\n'), bytes.size());
        const bool has_return = end > 0 && bytes[end - 1] == '\r';
        if (const auto content = trim(bytes.substr(0, has_return ? end - 1 : end)); !content.empty()) {
            if (text.lines.size() == max_input_lines) return refuse("the input is over the limit of 4,000,000 lines");
            text.lines.push_back({content, &bytes.front(), number});
        }
        bytes.remove_prefix(std::min(end + 1, bytes.size()));
    }
    if (text.lines.empty()) return refuse("the input is empty; save your puzzle input into it first");
    if (const auto checked = check_not_log_in_page(text.lines[0]); !checked) return std::unexpected(checked.error());
    return text;
}

Result<void> check_not_log_in_page(const Line& first) {
    if (!first.text.starts_with("Puzzle inputs differ by user")) return {};
    return first.refuse(0, "this is the site's request to log in, not an input; log in and download it again");
}

Line unwrap(const Line& line) {
    std::string_view text = line.text;
    // Nearly every line is bare, and each puzzle's detection asks about each.
    const auto is_content = [](char c) { return is_letter_or_digit(c) || c == '#' || c == '.'; };
    if (text.size() > 1 && is_content(text.front()) && is_content(text.back()) && !text.starts_with("# ") &&
        text[text.size() - 2] != '\\') {
        return line;
    }
    for (std::size_t before = 0; before != text.size();) {
        before = text.size();
        text = strip_margin(text);
    }
    text = strip_quotes(text);
    for (const auto suffix : {"\\"sv, "\\n"sv, "\\r"sv, ","sv}) {
        if (text.ends_with(suffix)) text = trim(text.substr(0, text.size() - suffix.size()));
    }
    return line.with(text);
}

bool is_fence(const Line& line) {
    if (!line.text.starts_with("```") && !line.text.starts_with("~~~")) return false;
    const std::size_t language = line.text.find_first_not_of("`~ ");
    return language == std::string_view::npos || std::ranges::all_of(line.text.substr(language), is_letter_or_digit);
}

void warn_skipped(const Line& line, std::string_view what, Warnings& warnings) {
    // A file of millions of stray lines must not cost a message each.
    constexpr std::size_t most = 10'000;
    if (warnings.size() < most) {
        warnings.push_back(line.at(0, fmt::format("skipped this line, which is not {}", what)));
    } else if (warnings.size() == most) {
        warnings.push_back(line.at(0, "skipped this line; any more that are skipped are not listed"));
    }
}

std::string replaced(std::string_view text, std::string_view old, std::string_view with) {
    std::string changed;
    std::size_t copied = 0;
    for (std::size_t at = 0; (at = text.find(old, copied)) != std::string_view::npos; copied = at + old.size())
        changed.append(text, copied, at - copied).append(with);
    return changed.append(text, copied);
}

std::vector<std::string_view> split(std::string_view text, char separator) {
    std::vector<std::string_view> parts;
    for (const auto part : std::views::split(text, separator)) parts.emplace_back(part.begin(), part.end());
    return parts;
}

std::string lower_case(std::string_view text) {
    std::string lower(text);
    for (char& c : lower) c = is_letter(c) ? static_cast<char>(c | 0x20) : c;
    return lower;
}

std::string quoted_character(std::string_view text, std::size_t offset) {
    if (offset >= text.size()) return "the end of the line";
    if (text[offset] == ' ') return "a space";
    if (text[offset] == '\t') return "a tab";
    const std::size_t from = character_start(text, offset);
    std::size_t to = from + 1;
    while (to < text.size() && continues_character(text[to])) ++to;
    return fmt::format("'{}'", text.substr(from, to - from));
}

} // namespace searchlight
