#include "app/model/breakpoint.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <filesystem>
#include <utility>

#include "solvers/text/encoding.hpp"
#include "solvers/text/words.hpp"

namespace searchlight {
namespace {

constexpr std::string_view best_name = "best";

struct Comparison {
    std::string_view sign;
    bool less, equal, greater;

    template <class Number>
    [[nodiscard]] bool holds(Number left, Number right) const {
        return left == right ? equal : left < right ? less : greater;
    }
};
constexpr std::array<Comparison, 7> comparisons{{{">=", false, true, true},
                                                 {"<=", true, true, false},
                                                 {"==", false, true, false},
                                                 {"!=", true, false, true},
                                                 {">", false, false, true},
                                                 {"<", true, false, false},
                                                 {"=", false, true, false}}};

// A breakpoint with its names looked up, ready for millions of steps.
struct StepTest {
    Kinds kinds = 0;
    std::int64_t Step::* field = nullptr; // a number's test
    Comparison comparison{};
    std::int64_t target = 0;
    Place place = nowhere; // a place's test
    std::string name;      // the test of a log's number
    std::string file;      // the test of a source line, which is the target

    [[nodiscard]] bool passes(const Step& step, const Search& search) const {
        if ((kinds & only(step.kind)) == 0) return false;
        if (!file.empty()) return search.source_of(step) == SourceLine{file, static_cast<int>(target)};
        if (!name.empty()) {
            return std::ranges::any_of(search.named_numbers(step), [&](const NamedNumber& number) {
                return number.name == name && comparison.holds(number.value, static_cast<double>(target));
            });
        }
        if (field == nullptr) return place == nowhere || step.place == place;
        return comparison.holds(step.*field, target);
    }
};

Kinds kinds_naming(const SearchInfo& info, std::string_view KindInfo::* name, std::string_view quantity) {
    return kinds_with(info, [&](const KindInfo& kind) { return kind.*name == quantity; });
}

void add_tests(const Breakpoint& breakpoint, const SearchInfo& info, std::vector<StepTest>& tests) {
    if (breakpoint.on == Breakpoint::On::place) {
        tests.push_back({.kinds = every_kind, .place = static_cast<Place>(breakpoint.target)});
    } else if (breakpoint.on == Breakpoint::On::line) {
        if (std::cmp_greater_equal(breakpoint.target, info.code.size())) return;
        for (const auto kind : info.code[breakpoint.target].kinds) tests.push_back({.kinds = only(kind)});
    } else if (breakpoint.on == Breakpoint::On::source) {
        tests.push_back({.kinds = every_kind, .target = breakpoint.target, .file = breakpoint.quantity});
    } else if (breakpoint.on == Breakpoint::On::kind) {
        tests.push_back({.kinds = kinds_naming(info, &KindInfo::name, breakpoint.quantity)});
    } else {
        const auto* comparison = std::ranges::find(comparisons, breakpoint.comparison, &Comparison::sign);
        if (std::ranges::count(info.named_numbers, breakpoint.quantity) > 0) {
            tests.push_back({.kinds = every_kind,
                             .comparison = *comparison,
                             .target = breakpoint.target,
                             .name = breakpoint.quantity});
            return;
        }
        const auto add = [&](Kinds kinds, std::int64_t Step::* field) {
            if (kinds != 0) tests.push_back({kinds, field, *comparison, breakpoint.target});
        };
        add(kinds_naming(info, &KindInfo::value, breakpoint.quantity), &Step::value);
        add(kinds_naming(info, &KindInfo::extra, breakpoint.quantity), &Step::extra);
        // The best changes only at a find; testing every step would stop at each one from then on.
        if (breakpoint.quantity == best_name) add(kinds_with(info, &KindInfo::find), &Step::best);
    }
}

} // namespace

bool Breakpoint::same_as(const Breakpoint& other) const {
    return on == other.on && target == other.target && quantity == other.quantity && comparison == other.comparison;
}

std::string Breakpoint::text(const Puzzle& puzzle, const Places& places) const {
    if (on == On::line) return fmt::format("line {}", target + 1);
    if (on == On::source)
        return fmt::format("{}:{}", printable(std::filesystem::path(quantity).filename().string()), target);
    if (on == On::kind) return event_mark + quantity;
    if (on == On::place) return fmt::format("{} {}", puzzle.info.place, places.label(static_cast<Place>(target)));
    return fmt::format("{} {} {}", quantity, comparison, grouped(target));
}

bool is_comparison(std::string_view text) {
    return std::ranges::find(comparisons, text, &Comparison::sign) != comparisons.end();
}

std::vector<std::string_view> quantities(const SearchInfo& info) {
    std::vector<std::string_view> names = info.named_numbers;
    const auto add = [&](std::string_view name) {
        if (!name.empty() && std::ranges::find(names, name) == names.end()) names.push_back(name);
    };
    // The numbers of the finds come first, since they make the best example.
    for (const bool finds : {true, false}) {
        for (std::size_t kind = 0; kind < info.kinds.size(); ++kind) {
            if (info.kinds[kind].find != finds || info.line_of(kind) < 0) continue;
            add(info.kinds[kind].value);
            add(info.kinds[kind].extra);
        }
    }
    add(best_name);
    return names;
}

Result<Breakpoint> parse_condition(std::string_view text, const SearchInfo& info) {
    if (info.is_log && is_event_line(text)) return Breakpoint::at_kind(printable(trim(text).substr(1)));
    const auto names = quantities(info);
    const std::size_t sign = text.find_first_of("<>=!");
    const std::size_t after = text.find_first_not_of("<>=!", sign);
    if (after == std::string_view::npos || !is_comparison(text.substr(sign, after - sign))) {
        return refuse(fmt::format("Write a name, a comparison and a number, such as {} >= 70.", names[0]));
    }
    std::string name(trim(text.substr(0, sign)));
    if (std::ranges::find(names, name) == names.end()) name = lower_case(name);
    if (std::ranges::find(names, name) == names.end()) {
        return refuse(fmt::format("This {} has no '{}'. It has {}.", info.is_log ? "log" : "algorithm", printable(name),
                                  fmt::join(names, ", ")));
    }
    const auto number = parse_number(trim(text.substr(after)));
    if (!number) return refuse(fmt::format("'{}' is not a whole number.", printable(trim(text.substr(after)))));
    return Breakpoint{Breakpoint::On::number, *number, name, std::string(text.substr(sign, after - sign))};
}

StepFilter filter_of(std::span<const Breakpoint> breakpoints, const std::shared_ptr<const Search>& search) {
    std::vector<StepTest> tests;
    for (const Breakpoint& breakpoint : breakpoints) {
        if (breakpoint.enabled) add_tests(breakpoint, search->info(), tests);
    }
    Kinds kinds = 0;
    for (const StepTest& test : tests) kinds |= test.kinds;
    return {kinds, [tests = std::move(tests), search](const Step& step) {
                return std::ranges::any_of(tests, [&](const StepTest& test) { return test.passes(step, *search); });
            }};
}

} // namespace searchlight
