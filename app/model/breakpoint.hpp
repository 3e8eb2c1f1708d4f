#pragma once

#include <span>
#include <string>

#include "solvers/engine/puzzle.hpp"
#include "solvers/engine/step_finder.hpp"

namespace searchlight {

// A reason to stop playing. It reads only the Step, so it works in both directions.
struct Breakpoint {
    enum class On { line, place, number, kind, source };

    On on = On::line;
    std::int64_t target = 0; // the code line from 0, the place, the number to compare with, or the source line
    std::string quantity;    // of a number: "saving"; or the name of a kind of event, or of a source file
    std::string comparison;  // of a number: ">="
    bool enabled = true;

    static Breakpoint at_line(int line) { return {.on = On::line, .target = line}; }
    static Breakpoint at_kind(std::string_view name) { return {.on = On::kind, .quantity = std::string(name)}; }
    static Breakpoint at_source(const SourceLine& line) { return {On::source, line.number, std::string(line.file)}; }
    static Breakpoint at_place(Place place) { return {.on = On::place, .target = place}; }

    [[nodiscard]] bool same_as(const Breakpoint& other) const;
    // "line 4", "cell 3,7", "@visit" or "saving >= 70"
    [[nodiscard]] std::string text(const Puzzle& puzzle, const Places& places) const;
    bool operator==(const Breakpoint&) const = default;
};

bool is_comparison(std::string_view text);

// The names that a condition can test in this algorithm.
std::vector<std::string_view> quantities(const SearchInfo& info);

// Reads a condition such as "saving >= 70" or, for a log, "@visit".
Result<Breakpoint> parse_condition(std::string_view text, const SearchInfo& info);

// Matches the steps at which any enabled breakpoint stops.
StepFilter filter_of(std::span<const Breakpoint> breakpoints, const std::shared_ptr<const Search>& search);

} // namespace searchlight
