// What a workspace or a bookmark remembers, besides the input.
#pragma once

#include <array>
#include <map>
#include <optional>

#include "app/model/breakpoint.hpp"

namespace searchlight {

// The parameters that differ from the presets, for parts 1 and 2.
using Overrides = std::array<Parameters, 2>;

// A parameter that tells the parts apart is set only for this part, or both would show the same answer.
inline void override_parameter(Overrides& overrides, int part, const ParameterInfo& parameter, const Value& value) {
    overrides[part - 1][std::string(parameter.name)] = value;
    if (parameter.presets[0] == parameter.presets[1]) overrides[2 - part][std::string(parameter.name)] = value;
}

// A view's camera, layers and the like. It comes from a file, so a view must accept any finite numbers.
using ViewState = std::map<std::string, double, std::less<>>;

// All that makes one picture of an input.
struct Moment {
    int part = 1;
    Overrides overrides;
    std::string algorithm;
    std::string compared;                 // the algorithm that it is compared with, if any
    std::optional<std::int64_t> step;     // none: the solved picture
    std::optional<float> result_progress; // on the solved picture, through the result's animation
    Selection selection;
    std::vector<Breakpoint> breakpoints;
    ViewState view;
    std::string tab;             // in the side column; empty for the first
    std::optional<double> speed; // steps a second; none for `auto`

    bool operator==(const Moment&) const = default;
};

// What makes a moment a bookmark: its words, and what happens once it is shown.
struct Annotation {
    static constexpr std::size_t longest_title = 80; // characters
    static constexpr std::size_t longest_note = 600;
    static constexpr std::size_t most_in_a_workspace = 500;

    enum class Then { stay, play_on, animate_result, predict };

    std::string title;
    std::string note; // one paragraph
    Then then = Then::stay;
    std::int64_t last_step = 0; // to which it plays on

    bool operator==(const Annotation&) const = default;
};

} // namespace searchlight
