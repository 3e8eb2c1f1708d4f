// The .searchlight file: where the user was in an input. docs/formats.md describes it.
#pragma once

#include <array>
#include <map>
#include <optional>

#include "app/model/breakpoint.hpp"

namespace searchlight {

inline constexpr std::string_view workspace_extension = ".searchlight";

// The parameters that differ from the presets, for parts 1 and 2.
using Overrides = std::array<Parameters, 2>;

// A view's camera, layers and the like. It comes from a file, so a view must accept any finite numbers.
using ViewState = std::map<std::string, double, std::less<>>;

struct Moment {
    int part = 1;
    Overrides overrides;
    std::string algorithm;
    std::string compared;                      // the algorithm that it is compared with, if any
    std::optional<std::int64_t> step;          // none: the solved picture
    std::optional<std::int64_t> compared_step; // none: level with the first in work
    Selection selection;
    std::vector<Breakpoint> breakpoints;
    ViewState view;

    bool operator==(const Moment&) const = default;
};

struct Workspace {
    std::string puzzle;
    std::string input_path;                // relative to the workspace's folder; empty if there is no file
    std::string input_hash;                // SHA-256 of the input in the puzzle's own text format
    std::optional<std::string> input_text; // only on request: puzzle inputs are not to be republished
    Moment moment;

    bool operator==(const Workspace&) const = default;
};

std::string to_text(const Workspace& workspace);
bool looks_like_workspace(std::string_view bytes);
// Checks the file's form. Whether it fits its puzzle is checked on opening.
Result<Workspace> parse_workspace(std::string_view bytes);

} // namespace searchlight
