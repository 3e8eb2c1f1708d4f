// Reads a log's lines as events, and checks their claims, once it is settled how the log is to be read.
#pragma once

#include "solvers/events/event_tree.hpp"
#include "solvers/events/last_distances.hpp"
#include "solvers/events/reading.hpp"
#include "solvers/events/states/graph_builder.hpp"

namespace searchlight::events {

class LineReader {
public:
    // The claims must outlive it.
    LineReader(PartClaims& claims, LogReading reading, std::string colour);

    // Reads the lines that start before `until`, unless the limits expire first.
    void read(const LogText& text, LogText::Offset until, const Limits& limits);
    // Once the whole text has been read, this also works out what was never claimed.
    CheckedLog snapshot(const Limits& limits);

    [[nodiscard]] LogText::Offset offset() const { return offset_; }
    [[nodiscard]] const LogReading& reading() const { return reading_; }
    // False distances do not count here.
    [[nodiscard]] bool has_false_claims() const { return !log_.false_claims.empty(); }

private:
    void read_line(std::string_view line, bool is_open, const Limits& limits);
    void follow_division();
    void skip_other_part();
    void add_claims(const Judgement& judgement, const Limits& limits);
    void add_event(const Limits& limits);
    void add_other(OtherLine::Kind kind);
    void warn(std::string cause);
    [[nodiscard]] bool hides_event(std::string_view line) const;
    [[nodiscard]] bool is_cut_short(const Judgement& judgement) const;
    std::uint8_t kind_of(std::string_view name, const Limits& limits);
    std::uint8_t phase_of_event();
    void choose_colour(std::string_view name);
    void note_numbers(StoredEvent& stored, Role role);

    PartClaims& claims_;
    const Question& question_;
    LogReading reading_;
    CheckedLog log_; // without the distances, which a snapshot adds
    std::unique_ptr<Checker> checker_;
    std::unique_ptr<Checker> other_part_checker_; // only for its distances
    LastDistances distances_;
    EventTree tree_;
    std::optional<GraphBuilder> graph_; // it builds the tree instead, if no puzzle judges the log
    bool chooses_colour_;
    std::uint8_t colour_ = 0;
    LogText::Offset offset_ = 0;
    ReadEvent event_;
    std::uint32_t event_lines_ = 0; // the lines so far that start with @, readable or not
    std::size_t next_stretch_ = 0;
    bool in_other_part_ = false;
    std::int64_t best_ = 0;
    std::vector<std::int32_t> visits_;       // the number of events at each place, if that is the colour
    std::shared_ptr<const Search> built_in_; // its kinds say how to show the steps of a trace
};

} // namespace searchlight::events
