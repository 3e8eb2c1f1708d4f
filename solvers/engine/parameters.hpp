#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <variant>

namespace searchlight {

using Value = std::variant<std::int64_t, std::string>;

// Keyed by the option's name without its dashes.
using Parameters = std::map<std::string, Value, std::less<>>;

struct ParameterInfo {
    std::string_view name;  // "step-size"
    std::string_view label; // "Step size"
    std::string_view help;
    std::array<Value, 2> presets; // for parts 1 and 2; a string makes this a text parameter
    std::int64_t lowest = 0;
    std::int64_t highest = 0;
    std::int64_t slider_highest = 0; // where the slider ends; larger values are typed
    std::string_view algorithm;      // the only one that reads it, if it is no rule of the puzzle

    [[nodiscard]] bool is_text() const { return std::holds_alternative<std::string>(presets[0]); }
};

// A part of the puzzle, with a value for every parameter.
struct Task {
    int part = 1;
    Parameters parameters;

    [[nodiscard]] std::int64_t number(std::string_view name) const {
        return std::get<std::int64_t>(parameters.find(name)->second);
    }
    [[nodiscard]] const std::string& text(std::string_view name) const {
        return std::get<std::string>(parameters.find(name)->second);
    }
    bool operator==(const Task&) const = default;
};

} // namespace searchlight
