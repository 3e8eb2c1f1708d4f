#include "app/model/breakpoint.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "solvers/text/encoding.hpp"
#include "solvers/text/words.hpp"

namespace searchlight {
namespace {

constexpr std::string_view best_name = "best";

struct Comparison {
    std::string_view sign;
    bool less, equal, greater;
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

    [[nodiscard]] bool passes(const Step& step) const {
        if ((kinds & only(step.kind)) == 0) return false;
        if (field == nullptr) return place == nowhere || step.place == place;
        if (step.*field == target) return comparison.equal;
        return step.*field < target ? comparison.less : comparison.greater;
    }
};

Kinds kinds_naming(const SearchInfo& info, std::string_view KindInfo::* name, std::string_view quantity) {
    Kinds kinds = 0;
    for (std::size_t kind = 0; kind < info.kinds.size(); ++kind) {
        if (info.kinds[kind].*name == quantity) kinds |= only(kind);
    }
    return kinds;
}

void add_tests(const Breakpoint& breakpoint, const SearchInfo& info, std::vector<StepTest>& tests) {
    if (breakpoint.on == Breakpoint::On::place) {
        tests.push_back({.kinds = every_kind, .place = static_cast<Place>(breakpoint.target)});
    } else if (breakpoint.on == Breakpoint::On::line) {
        if (std::cmp_greater_equal(breakpoint.target, info.code.size())) return;
        for (const auto kind : info.code[breakpoint.target].kinds) tests.push_back({.kinds = only(kind)});
    } else {
        const auto add = [&](Kinds kinds, std::int64_t Step::* field) {
            const auto* comparison = std::ranges::find(comparisons, breakpoint.comparison, &Comparison::sign);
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
    if (on == On::place) return fmt::format("{} {}", puzzle.info.place, places.label(static_cast<Place>(target)));
    return fmt::format("{} {} {}", quantity, comparison, grouped(target));
}

bool is_comparison(std::string_view text) {
    return std::ranges::find(comparisons, text, &Comparison::sign) != comparisons.end();
}

std::vector<std::string_view> quantities(const SearchInfo& info) {
    std::vector<std::string_view> names;
    const auto add = [&](std::string_view name) {
        if (!name.empty() && std::ranges::find(names, name) == names.end()) names.push_back(name);
    };
    // Those of the finds come first: they make the best example.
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
    const auto names = quantities(info);
    const std::size_t sign = text.find_first_of("<>=!");
    const std::size_t after = text.find_first_not_of("<>=!", sign);
    if (after == std::string_view::npos || !is_comparison(text.substr(sign, after - sign))) {
        return refuse(fmt::format("Write a name, a comparison and a number, such as {} >= 70.", names[0]));
    }
    const std::string name = lower_case(trim(text.substr(0, sign)));
    if (std::ranges::find(names, name) == names.end()) {
        return refuse(fmt::format("This algorithm has no '{}'. It has {}.", printable(name), fmt::join(names, ", ")));
    }
    const auto number = parse_number(trim(text.substr(after)));
    if (!number) return refuse(fmt::format("'{}' is not a whole number.", printable(trim(text.substr(after)))));
    return Breakpoint{Breakpoint::On::number, *number, name, std::string(text.substr(sign, after - sign))};
}

StepFilter filter_of(std::span<const Breakpoint> breakpoints, const SearchInfo& info) {
    std::vector<StepTest> tests;
    for (const Breakpoint& breakpoint : breakpoints) {
        if (breakpoint.enabled) add_tests(breakpoint, info, tests);
    }
    Kinds kinds = 0;
    for (const StepTest& test : tests) kinds |= test.kinds;
    return {kinds, [tests = std::move(tests)](const Step& step) {
                return std::ranges::any_of(tests, [&](const StepTest& test) { return test.passes(step); });
            }};
}

} // namespace searchlight
