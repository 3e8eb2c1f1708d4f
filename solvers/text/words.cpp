#include "solvers/text/words.hpp"

#include <fmt/format.h>

#include <charconv>

#include "solvers/text/encoding.hpp"
#include "solvers/text/text.hpp"

namespace searchlight {

std::string grouped(std::int64_t number) {
    std::string text = std::to_string(number);
    const int first_digit = number < 0 ? 1 : 0;
    for (int at = static_cast<int>(text.size()) - 3; at > first_digit; at -= 3) text.insert(at, 1, ',');
    return text;
}

std::string counted(std::int64_t number, std::string_view noun, std::string_view plural) {
    if (number == 1) return fmt::format("1 {}", noun);
    return plural.empty() ? fmt::format("{} {}s", grouped(number), noun)
                          : fmt::format("{} {}", grouped(number), plural);
}

std::string capitalised(std::string text) {
    if (!text.empty() && is_letter(text[0])) text[0] = static_cast<char>(text[0] & ~0x20);
    return text;
}

std::string as_sentence(std::string text) {
    return capitalised(text.empty() || text.ends_with('.') ? std::move(text) : text + '.');
}

std::string position_text(int x, int y) { return "(" + std::to_string(x) + ", " + std::to_string(y) + ")"; }

std::optional<std::int64_t> parse_number(std::string_view text) {
    Warnings unreadable;
    const auto recoded = recode(text, unreadable); // thin and non-breaking spaces become plain ones
    if (!recoded || !unreadable.empty()) return std::nullopt;
    std::string digits;
    std::size_t in_group = 0;
    bool separated = false;
    for (const char c : trim(*recoded)) {
        if (is_digit(c) || (c == '-' && digits.empty())) {
            digits += c;
            in_group += is_digit(c) ? 1 : 0;
        } else if (std::string_view(",.'_ ").contains(c) && in_group > 0) {
            // In India the groups before the last have two digits.
            if ((separated && in_group != 2 && in_group != 3) || digits == "0") return std::nullopt;
            in_group = 0;
            separated = true;
        } else {
            return std::nullopt;
        }
    }
    if (separated && in_group != 3) return std::nullopt; // 12.5 is not 125
    std::int64_t number = 0;
    if (std::from_chars(digits.data(), digits.data() + digits.size(), number).ec != std::errc{}) return std::nullopt;
    return number;
}

std::optional<double> parse_seconds(std::string_view text) {
    double seconds = 0;
    const bool whole = std::from_chars(text.data(), text.data() + text.size(), seconds).ptr == end_of(text);
    return whole && seconds > 0 ? std::optional(seconds) : std::nullopt;
}

} // namespace searchlight
