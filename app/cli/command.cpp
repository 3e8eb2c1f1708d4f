#include "app/cli/command.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <ostream>

#include "solvers/text/encoding.hpp"
#include "solvers/text/words.hpp"

namespace searchlight::cli {
namespace {

[[noreturn]] void bad_value(std::string_view name, std::string_view typed, std::string_view expected) {
    bad_usage(
        fmt::format("{}{} is '{}', but must be {}", is_positional(name) ? "" : "--", name, printable(typed), expected));
}

} // namespace

void bad_usage(const std::string& cause) { throw Failure(Exit::usage, "searchlight: " + cause); }

std::optional<std::string> Call::text(std::string_view name) const {
    const auto found = given.find(name);
    if (found == given.end()) return std::nullopt;
    return found->second.back();
}

std::optional<std::int64_t> Call::number(std::string_view name, std::int64_t lowest, std::int64_t highest) const {
    const auto typed = text(name);
    if (!typed) return std::nullopt;
    const auto value = parse_number(*typed);
    if (!value || *value < lowest || *value > highest) {
        bad_value(name, *typed, fmt::format("a whole number within the limits {} to {}", lowest, highest));
    }
    return value;
}

std::optional<double> Call::seconds(std::string_view name, double highest) const {
    const auto typed = text(name);
    if (!typed) return std::nullopt;
    const auto value = parse_seconds(*typed);
    if (!value || *value > highest) {
        bad_value(name, *typed, fmt::format("a number of seconds above 0, up to the limit of {:.0f}", highest));
    }
    return value;
}

std::optional<std::string> Call::choice(std::string_view name, const std::vector<std::string_view>& choices) const {
    auto typed = text(name);
    if (typed && std::ranges::find(choices, *typed) == choices.end()) {
        bad_value(name, *typed, fmt::format("one of {}", fmt::join(choices, ", ")));
    }
    return typed;
}

const Puzzle* Call::puzzle(std::string_view name) const {
    std::vector<std::string_view> names;
    names.reserve(puzzles.size());
    for (const Puzzle* known : puzzles) names.push_back(known->info.name);
    const auto chosen = choice(name, names);
    return chosen ? find_puzzle(puzzles, *chosen) : nullptr;
}

void Call::forbid(std::initializer_list<std::string_view> names, std::string_view when) const {
    for (const std::string_view name : names) {
        if (has(name)) bad_usage(fmt::format("--{} would do nothing {}", name, when));
    }
}

void Call::note(std::string_view text) const { streams.err << "searchlight: " << text << '\n'; }

} // namespace searchlight::cli
