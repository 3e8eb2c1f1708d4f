// The one way in which a whole log is read: how it writes its cells, and which events belong to which part.
#pragma once

#include "solvers/engine/puzzle.hpp"
#include "solvers/events/states/state_reading.hpp"

namespace searchlight::events {

// Standard output and standard error arrive out of step, so a `Part 1` line may be this many events early or late.
inline constexpr std::uint32_t stream_lag = 256;

struct Stretch {
    static constexpr int both_parts = 0;

    std::uint32_t from = 0; // its first event, counting unreadable ones too
    int part = both_parts;

    bool operator==(const Stretch&) const = default;
};

// The first stretch starts the log, and each lasts until the next. A log that is not divided has no stretches.
using Division = std::vector<Stretch>;

struct LogReading {
    CellNotation notation;
    Division division;
    std::optional<StateReading> states; // if no puzzle judges it

    bool operator==(const LogReading&) const = default;
};

// The claims of a question, and on demand those of its other part.
class PartClaims {
public:
    PartClaims(Question question, std::shared_ptr<const Claims> claims)
        : question_(std::move(question)), own_(std::move(claims)) {}

    [[nodiscard]] const Question& question() const { return question_; }
    [[nodiscard]] int part() const { return question_.task.part; }
    [[nodiscard]] const std::shared_ptr<const Claims>& own() const { return own_; }
    // The other part's task, with the parameters that the user changed.
    [[nodiscard]] Task other_task() const {
        Parameters changed = question_.task.parameters;
        const Parameters presets = question_.puzzle->task(part()).parameters;
        std::erase_if(changed, [&](const auto& entry) { return presets.at(entry.first) == entry.second; });
        return question_.puzzle->task(3 - part(), changed);
    }
    // Null if the limits expire first.
    const Claims* other(const Limits& limits) {
        if (!other_) other_ = question_.puzzle->claims(question_.input, other_task(), limits);
        return other_.get();
    }

private:
    Question question_;
    std::shared_ptr<const Claims> own_;
    std::shared_ptr<const Claims> other_;
};

// Gives the notation under which a sample of a few hundred events fits best. An unusual notation has to fit much better
// than a usual one, so that it hides no fault by chance. If `order` is given, only the shift is chosen.
CellNotation choose_notation(const LogText& text, PartClaims& claims, std::optional<CellOrder> order,
                             const Limits& limits);

// A line in which a program names a part in its own words, such as "--- Part 1 ---" or "Part two: 285".
struct PartLine {
    int part = 0;
    std::uint32_t events_before = 0; // lines that start with the mark, readable or not
    bool is_answer = false;          // an answer comes after its part's events, and a heading before them
};

// Finds such lines in a growing log, and keeps the few that can divide it.
class PartLines {
public:
    // The text is the same as last time, or longer.
    void read_on(const LogText& text);

    std::optional<PartLine> first;
    std::optional<PartLine> before_change; // the last line that names the same part as `first`, before `change`
    std::optional<PartLine> change;        // the first line that names the other part
    std::uint32_t events = 0;
    bool has_part_events = false; // the log has `@part` events, which override all such lines

private:
    void add_labels(std::string_view line);

    LogText::Offset offset_ = 0;
    bool follows_label_ = false;
};

// The division that the program's own lines suggest. It serves for a log that is still growing.
Division divide_by_lines(const PartLines& lines, int part_asked);

// Tries each division that the lines allow, and gives the one with the fewest faults. Each try reads the log once. A
// log without such lines is divided only if that leaves no fault at all.
Division divide_by_claims(const LogText& text, const PartLines& lines, const CellNotation& notation, PartClaims& claims,
                          const Limits& limits);

} // namespace searchlight::events
