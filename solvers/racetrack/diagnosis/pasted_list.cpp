// Makes a `@cheat` event of each line that has four numbers, with any punctuation and perhaps a line number.
#include <fmt/format.h>

#include <charconv>

#include "solvers/racetrack/map.hpp"
#include "solvers/racetrack/puzzle.hpp"

namespace searchlight::racetrack {
namespace {

struct Number {
    std::int64_t value = 0;
    std::size_t begin = 0;
    std::size_t end = 0;
    bool is_whole = true;
};

// The first few numbers of a line. Digits within a word, as in x1, are no number. A minus between two digits is a dash.
std::vector<Number> numbers_in(std::string_view text) {
    constexpr std::size_t most = 6;
    std::vector<Number> numbers;
    for (std::size_t at = 0; at < text.size() && numbers.size() < most; ++at) {
        if (!is_digit(text[at]) || (at > 0 && is_letter_or_digit(text[at - 1]))) continue;
        std::int64_t value = std::numeric_limits<std::int64_t>::max(); // stays if the number is larger
        const std::size_t end = std::from_chars(text.data() + at, text.data() + text.size(), value).ptr - text.data();
        const bool negative =
            at > 0 && text[at - 1] == '-' && (at == 1 || !(is_digit(text[at - 2]) || text[at - 2] == '-'));
        Number& number = numbers.emplace_back(negative ? -value : value, at, end);
        // Where commas part the numbers, a point does not: a table may write 7 as 7.0.
        if (text.contains(',') && end + 1 < text.size() && text[end] == '.' && is_digit(text[end + 1])) {
            number.end = std::min(text.find_first_not_of("0123456789", end + 1), text.size());
            number.is_whole = text.find_first_not_of('0', end + 1) >= number.end;
        }
        at = number.end;
    }
    return numbers;
}

// A label looks like "1. ", "1) ", "[1] " or "Cheat 1: ". All but the first form could be a coordinate, so they are
// labels only if four more numbers follow.
bool starts_with_label(std::string_view text, std::span<const Number> numbers) {
    const std::string_view after = text.substr(numbers[0].end);
    return after.starts_with(". ") ||
           (numbers.size() > 4 && std::string_view(".):]").contains(after[0]) && !is_digit(after[1]));
}

// Whether a first column counts the rows, as in a saved table.
bool has_row_numbers(const Text& work) {
    std::int64_t first = 0;
    std::int64_t rows = 0;
    for (const Line& line : work.lines) {
        const std::vector<Number> numbers = numbers_in(line.text);
        if (numbers.empty()) continue;
        if (rows == 0 && (numbers.size() < 5 || numbers[0].value > 1)) return false;
        if (rows == 0) first = numbers[0].value;
        if (numbers[0].value != first + rows++) return false;
    }
    return rows > 1;
}

Result<std::string> cheat_event(const Line& line, std::span<const Number> numbers) {
    constexpr std::string_view remedy = "give each cheat as four numbers, such as 7,1 9,1";
    for (const Number& number : numbers.first(std::min<std::size_t>(numbers.size(), 4))) {
        if (!number.is_whole) return line.refuse(number.begin, "a coordinate is a whole number");
        if (std::abs(number.value) > std::int64_t{2} * max_side) {
            return line.refuse(number.begin,
                               fmt::format("this is no coordinate, as a map is at most {} wide; {}", max_side, remedy));
        }
    }
    if (numbers.size() < 4)
        return line.refuse(0, fmt::format("this line has {}; {}", counted(std::ssize(numbers), "number"), remedy));
    return fmt::format("@cheat {},{} {},{}", numbers[0].value, numbers[1].value, numbers[2].value, numbers[3].value);
}

} // namespace

Result<PastedWork> read_pasted_list(const Text& text) {
    PastedWork work{.names_cells = true};
    std::vector<int> skipped;
    bool has_more_numbers = false;
    const bool numbered = has_row_numbers(text);
    for (const Line& line : text.lines) {
        std::vector<Number> numbers = numbers_in(line.text);
        if (numbers.empty()) {
            if (!is_fence(line)) skipped.push_back(line.number);
            continue;
        }
        if (numbered || starts_with_label(line.text, numbers)) numbers.erase(numbers.begin());
        auto event = cheat_event(line, numbers);
        if (!event) return std::unexpected(event.error());
        work.events.emplace_back(std::move(*event), line.number);
        has_more_numbers = has_more_numbers || numbers.size() > 4;
    }
    if (work.events.empty())
        return text.lines[0].refuse(0, "there are no cheats here; give each as four numbers, such as 7,1 9,1");
    if (has_more_numbers) work.remarks.emplace_back("The numbers after each cheat's four were not read.");
    if (!skipped.empty()) {
        work.remarks.push_back(
            fmt::format("Skipped {} with no numbers, from line {}.", counted(std::ssize(skipped), "line"), skipped[0]));
    }
    return work;
}

} // namespace searchlight::racetrack
