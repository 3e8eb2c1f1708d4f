#include "solvers/events/states/state_text.hpp"

#include <algorithm>
#include <charconv>
#include <utility>

#include "solvers/engine/cell_notation.hpp"
#include "solvers/text/encoding.hpp"
#include "solvers/text/event_line.hpp"
#include "solvers/text/text.hpp"

namespace searchlight::events {
namespace {

constexpr bool parts_fields(char c) {
    return c == ' ' || c == ',' || c == ';' || opens_bracket(c) || closes_bracket(c);
}

// Of the bracket that the text starts with, to its partner. It is 0 if there is none.
std::size_t bracketed_length(std::string_view text) {
    int depth = 0;
    for (std::size_t at = 0; at < text.size() && (at == 0 || depth > 0); ++at) {
        if (const std::size_t quoted = quoted_length(text, at); quoted > 0) {
            at += quoted - 1;
        } else if (opens_bracket(text[at])) {
            ++depth;
        } else if (closes_bracket(text[at]) && --depth == 0) {
            return at + 1;
        }
    }
    return 0;
}

std::optional<std::int32_t> whole_number(std::string_view text) {
    if (text.starts_with('+')) text.remove_prefix(1);
    std::int32_t number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    return error == std::errc() && end == text.data() + text.size() ? std::optional(number) : std::nullopt;
}

} // namespace

bool is_state(std::string_view text) {
    if (text.empty()) return false;
    if (quoted_length(text, 0) == text.size()) return true;
    const std::size_t open = std::ranges::find_if(text, parts_fields) - text.begin();
    if (open == text.size()) return std::ranges::any_of(text, is_letter_or_digit);
    const std::string_view group = trim(text.substr(open));
    if (bracketed_length(group) != group.size()) return false;
    const auto cells = WrittenCells::in(text);
    return !cells || cells->count != 1 || StateFields(text).size() > 2;
}

bool means_no_parent(std::string_view value) {
    constexpr std::array<std::string_view, 8> words{"", "-", "-1", "none", "null", "nil", "<nil>", "undefined"};
    return !value.starts_with('(') && std::ranges::count(words, lower_case(value)) > 0;
}

std::uint64_t state_key(std::string_view text) {
    const auto unwrap = [&](std::size_t length) {
        if (length == text.size() && length >= 2) text = text.substr(1, length - 2);
    };
    if (!text.empty()) unwrap(quoted_length(text, 0));
    if (!text.empty() && opens_bracket(text.front()) && closes_bracket(text.back())) unwrap(text.size());
    // Numbers are parted alike by spaces and by commas. Elsewhere, as in a board, each space counts.
    constexpr std::uint64_t prime = 0x9E3779B97F4A7C15;
    std::uint64_t key = 1;
    char last = 0;
    for (std::size_t at = 0; at < text.size(); ++at) {
        char c = text[at];
        if (c == ' ' && last == ',') continue;
        if (c == ' ' && is_digit(last) && at + 1 < text.size() && (is_digit(text[at + 1]) || text[at + 1] == '-'))
            c = ',';
        key = (key ^ static_cast<unsigned char>(last = c)) * prime;
        key ^= key >> 32;
    }
    return key;
}

std::string state_name(std::string_view text, std::size_t longest) {
    if (text.size() <= longest) return printable(text);
    std::size_t head = longest / 2;
    std::size_t tail = text.size() - longest / 2;
    while (head > 0 && continues_character(text[head])) --head;
    while (tail < text.size() && continues_character(text[tail])) ++tail;
    return printable(text.substr(0, head)) + "…" + printable(text.substr(tail));
}

StateFields::StateFields(std::string_view text) {
    // In Go and in Rust, braces hold the fields themselves.
    const std::size_t first_bracket = text.find_first_of("([{");
    const bool has_sets = first_bracket != std::string_view::npos && text[first_bracket] != '{';
    for (std::size_t at = 0; at < text.size() && count_ < most;) {
        std::size_t length = quoted_length(text, at);
        if (length == 0 && text[at] == '{' && has_sets && !trim(text.substr(at + 1)).starts_with("x:"))
            length = bracketed_length(text.substr(at));
        if (length > 0) {
            add({text.substr(at, length)});
        } else if (parts_fields(text[at])) {
            length = 1;
        } else {
            const std::string_view rest = text.substr(at);
            const char* end = std::find_if(rest.data(), rest.data() + rest.size(),
                                           [](char c) { return parts_fields(c) || c == '=' || c == ':'; });
            const std::string_view word = rest.substr(0, end - rest.data());
            const std::string_view after(end, end_of(rest));
            const bool is_label = after.starts_with('=') || after.starts_with(':');
            const bool is_type =
                !after.empty() && is_letter(rest[0]) && (opens_bracket(*end) || after.starts_with(" {"));
            if (!is_label && !is_type) add_word(word);
            length = word.size() + (is_label ? 1 : 0);
        }
        at += length;
    }
}

void StateFields::add(Field field) {
    if (count_ < most) fields_[count_++] = field;
}

void StateFields::add_word(std::string_view word) {
    if (word.ends_with('j')) {
        const std::size_t sign = word.find_first_of("+-", 1);
        const std::string_view real = sign == std::string_view::npos ? "0" : word.substr(0, sign);
        const std::string_view imaginary = word.substr(sign == std::string_view::npos ? 0 : sign);
        const auto second = whole_number(imaginary.substr(0, imaginary.size() - 1));
        if (const auto first = whole_number(real); first && second) {
            add({real, first});
            return add({imaginary, second});
        }
    }
    add({word, whole_number(word)});
}

std::uint64_t StateFields::key_of(int first, int count) const {
    if (count == 0 || std::cmp_greater(first + count, count_)) return 0;
    std::uint64_t key = 0;
    for (const Field& field : all().subspan(first, count)) {
        // Python may write a zero as -0.
        key = key * 0x9E3779B97F4A7C15 + (field.number ? *field.number * 2LL + 1 : state_key(field.text));
    }
    return key;
}

std::uint32_t StateFields::shape() const {
    constexpr std::size_t first_few = 7;
    std::uint32_t shape = 1;
    for (std::size_t index = 0; index < std::min(count_, first_few); ++index)
        shape = 2 * shape + (fields_[index].number ? 1 : 0);
    return shape;
}

} // namespace searchlight::events
