// A list can give x,y or row,column, from 0 or from 1. The reading under which most of it counts is taken.
#include <fmt/format.h>

#include <array>
#include <charconv>
#include <ranges>
#include <utility>

#include "solvers/racetrack/diagnosis/missing.hpp"
#include "solvers/racetrack/puzzle.hpp"
#include "solvers/text/sentence.hpp"
#include "solvers/text/words.hpp"

namespace searchlight::racetrack {
namespace {

struct Reading {
    std::string_view name;
    bool row_first;
    int origin;

    [[nodiscard]] std::string written(Cell cell) const {
        return position_text((row_first ? cell.y : cell.x) + origin, (row_first ? cell.x : cell.y) + origin);
    }
};

constexpr std::array<Reading, 4> readings{{{"x,y from 0", false, 0},
                                           {"row,column from 0", true, 0},
                                           {"x,y from 1", false, 1},
                                           {"row,column from 1", true, 1}}};

constexpr std::size_t most_named = 3; // of the extra cheats, and of the missing ones

struct Entry {
    std::array<int, 4> numbers{};
    int line = 0;

    [[nodiscard]] std::pair<Cell, Cell> cells(const Reading& reading) const {
        const auto cell = [&](int first, int second) {
            return reading.row_first ? Cell(second - reading.origin, first - reading.origin)
                                     : Cell(first - reading.origin, second - reading.origin);
        };
        return {cell(numbers[0], numbers[1]), cell(numbers[2], numbers[3])};
    }
};

struct List {
    std::vector<Entry> entries;
    std::vector<int> skipped; // lines with no numbers
    bool more_numbers = false;
};

struct Number {
    std::int64_t value = 0;
    std::size_t begin = 0;
    std::size_t end = 0;
    bool is_whole = true;
};

// The first few. Digits that are part of a word, as in x1, are not numbers; a minus sign between two digits is a dash.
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

// As in "1. ", "1) ", "[1] " or "Cheat 1: ". Only the first cannot be a coordinate, so the others need four after them.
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

Result<void> read_line(const Line& line, bool numbered, List& list) {
    Entry entry{.line = line.number};
    std::vector<Number> numbers = numbers_in(line.text);
    if (numbers.empty()) {
        if (!is_fence(line)) list.skipped.push_back(line.number);
        return {};
    }
    if (numbered || starts_with_label(line.text, numbers)) numbers.erase(numbers.begin());
    for (std::size_t i = 0; i < std::min(numbers.size(), entry.numbers.size()); ++i) {
        if (!numbers[i].is_whole) return line.refuse(numbers[i].begin, "a coordinate is a whole number");
        if (std::abs(numbers[i].value) > std::int64_t{2} * max_side) {
            return line.refuse(numbers[i].begin, fmt::format("this is no coordinate, as a map is at most {} wide; "
                                                             "give each cheat as four numbers, such as 7,1 9,1",
                                                             max_side));
        }
        entry.numbers[i] = static_cast<int>(numbers[i].value);
    }
    if (numbers.size() < entry.numbers.size()) {
        return line.refuse(0, fmt::format("this line has {}; give each cheat as four, such as 7,1 9,1",
                                          counted(std::ssize(numbers), "number")));
    }
    list.more_numbers = list.more_numbers || numbers.size() > entry.numbers.size();
    list.entries.push_back(entry);
    return {};
}

Result<List> read_list(const Text& work) {
    List list;
    const bool numbered = has_row_numbers(work);
    for (const Line& line : work.lines) {
        if (const auto read = read_line(line, numbered, list); !read) return std::unexpected(read.error());
    }
    if (list.entries.empty()) {
        return work.lines[0].refuse(0, "there are no cheats here; give each as four numbers, such as 7,1 9,1");
    }
    return list;
}

// The best reading has the most entries that count, and then the most that are at least on the track.
void detect_reading(const MeasuredMap& measured, const Rules& rules, const List& list, const CellOrder* order,
                    Review& review) {
    std::array<std::pair<std::int64_t, std::int64_t>, readings.size()> fits{};
    for (std::size_t i = 0; i < readings.size(); ++i) {
        if (order != nullptr && readings[i].row_first != (*order == CellOrder::rc)) {
            fits[i].first = -1;
            continue;
        }
        for (const Entry& entry : list.entries) {
            const auto [from, to] = entry.cells(readings[i]);
            fits[i].first += measured.classify(from, to, rules) == Verdict::Kind::counts ? 1 : 0;
            fits[i].second += measured.map->is_track(from) && measured.map->is_track(to) ? 1 : 0;
        }
    }
    const auto best = std::ranges::max_element(fits);
    review.reading = static_cast<int>(best - fits.begin());
    review.ambiguous = std::ranges::count(fits, *best) > 1 || 2 * best->second < std::ssize(list.entries);
}

struct Comparison {
    std::int64_t right = 0;
    std::int64_t repeated = 0;
    std::int64_t extra = 0;
    std::int64_t missing = 0;
    std::vector<Witness> reasons; // for the first few extra ones
    std::optional<Diagnostic> first_wrong;
    CheatEvidence shown;
};

std::shared_ptr<const Evidence> one_cheat(std::vector<Cheat> CheatEvidence::* list, const Cheat& cheat) {
    auto evidence = std::make_shared<CheatEvidence>();
    ((*evidence).*list).push_back(cheat);
    return evidence;
}

struct Listed {
    std::pair<Cell, Cell> cells;
    int line = 0;
};

std::vector<std::pair<Cell, Cell>> without_repeats(std::vector<Listed> counting, Comparison& comparison) {
    std::ranges::sort(counting, {}, [](const Listed& listed) { return std::pair(listed.cells, listed.line); });
    std::vector<std::pair<Cell, Cell>> right;
    right.reserve(counting.size());
    for (std::size_t i = 0; i < counting.size(); ++i) {
        const auto& [cells, line] = counting[i];
        if (i == 0 || cells != counting[i - 1].cells) {
            right.push_back(cells);
        } else if (!comparison.first_wrong || line < comparison.first_wrong->line) {
            comparison.first_wrong = {
                .line = line,
                .cause = fmt::format("This repeats line {}, and a cheat counts once.", counting[i - 1].line)};
        }
    }
    comparison.right = std::ssize(right);
    comparison.repeated = std::ssize(counting) - comparison.right;
    return right;
}

// Gives the entries that count, in reading order and without repeats.
std::vector<std::pair<Cell, Cell>> find_extra(const MeasuredMap& measured, const Rules& rules, const List& list,
                                              const Reading& reading, Comparison& comparison) {
    std::vector<Listed> counting;
    for (const Entry& entry : list.entries) {
        const auto [from, to] = entry.cells(reading);
        const Verdict::Kind kind = measured.classify(from, to, rules);
        if (kind == Verdict::Kind::counts) {
            counting.push_back({{from, to}, entry.line});
            continue;
        }
        if (++comparison.extra == 1)
            comparison.first_wrong = {.line = entry.line, .cause = measured.verdict(from, to, rules).sentence};
        const bool on_the_map = kind != Verdict::Kind::off_the_map;
        const Cheat cheat =
            measured.in_play(from) && measured.in_play(to) ? measured.cheat(from, to) : Cheat{from, to, 0};
        if (comparison.reasons.size() < most_named) {
            const bool backwards = measured.classify(to, from, rules) == Verdict::Kind::counts;
            comparison.reasons.push_back(
                {fmt::format("Line {} is extra: {}{}", entry.line, measured.verdict(from, to, rules).sentence,
                             backwards ? " It would count the other way round." : ""),
                 on_the_map ? one_cheat(&CheatEvidence::extra, cheat) : nullptr});
        }
        if (on_the_map && comparison.shown.extra.size() < most_shown) comparison.shown.extra.push_back(cheat);
    }
    return without_repeats(std::move(counting), comparison);
}

void report(const MeasuredMap& measured, const Rules& rules, const List& list, const Comparison& found,
            Review& review) {
    auto& findings = review.findings;
    review.correct = found.extra == 0 && found.missing == 0 && found.repeated == 0;
    // The right cheats and the missing ones add up to the answer, so one of the two numbers is a secret.
    Sentence right = counted(found.right, "cheat");
    if (found.missing == 0) right = secret(right.full, "••• cheats");
    findings.emplace_back(review.correct ? compose("Your list of {} is right and complete.", right)
                                         : compose("Your list has {} right, {} extra and {} missing.", right,
                                                   grouped(found.extra), secret_if(found.missing > 0, found.missing)));
    if (found.repeated > 0) {
        findings.emplace_back(
            fmt::format("{} an earlier one. A cheat is its start and its end, whichever way it goes "
                        "between them, and counts once.",
                        counted(found.repeated, "line repeats", "lines repeat")));
    }
    findings.insert(findings.end(), found.reasons.begin(), found.reasons.end());
    const Reading& reading = readings[review.reading];
    const bool other_reading = review.reading != 0;
    for (const Cheat& cheat : found.shown.missing | std::views::take(most_named)) {
        const std::string as_written =
            other_reading
                ? fmt::format(" You would write it {} to {}.", reading.written(cheat.from), reading.written(cheat.to))
                : "";
        findings.emplace_back("Missing: " + measured.verdict(cheat.from, cheat.to, rules).sentence + as_written,
                              one_cheat(&CheatEvidence::missing, cheat));
    }
    if (std::cmp_greater(std::max(found.extra, found.missing), most_shown)) {
        findings.emplace_back(fmt::format("The map shows at most {} of each kind.", grouped(most_shown)));
    }
    if (other_reading && found.missing + found.extra > 0) {
        findings.emplace_back(
            fmt::format("Your list is read as {}; Searchlight writes {}.", reading.name, readings[0].name));
    }
    if (list.more_numbers) findings.emplace_back("The numbers after each cheat's four were not read.");
    if (!list.skipped.empty()) {
        findings.emplace_back(fmt::format("Skipped {} with no numbers, from line {}.",
                                          counted(std::ssize(list.skipped), "line"), list.skipped.front()));
    }
}

} // namespace

Result<Review> review(const InputPtr& input, const Task& task, const Text& work, ChosenReading reading,
                      const Limits& limits) {
    const MapPtr map = as_map(input);
    const Rules rules = Rules::of(task);
    const auto too_slow = [] { return refuse("the check ran out of time; try a shorter cheat or a smaller map"); };
    const auto list = read_list(work);
    if (!list) return std::unexpected(list.error());
    const auto measured = MeasuredMap::measure(map, limits);
    if (!measured) return too_slow();

    Review result{.lists_cells = true};
    for (const Reading& known : readings) result.readings.emplace_back(known.name);
    const auto* chosen = reading ? &*reading : nullptr;
    if (const int* index = std::get_if<int>(chosen); index != nullptr && *index >= 0 && *index < std::ssize(readings)) {
        result.reading = *index;
    } else {
        detect_reading(*measured, rules, *list, std::get_if<CellOrder>(chosen), result);
    }
    Comparison comparison;
    comparison.shown.honest_time = measured->honest_time();
    const auto right = find_extra(*measured, rules, *list, readings[result.reading], comparison);
    auto missing = find_missing(*measured, rules, right, limits);
    if (!missing) return too_slow();
    result.missing = comparison.missing = missing->count;
    result.first_wrong = comparison.first_wrong;
    comparison.shown.missing = std::move(missing->best);
    report(*measured, rules, *list, comparison, result);
    result.evidence = std::make_shared<CheatEvidence>(std::move(comparison.shown));
    return result;
}

} // namespace searchlight::racetrack
