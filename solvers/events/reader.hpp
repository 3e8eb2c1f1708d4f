// Reads a log's lines as events, and checks their claims.
#pragma once

#include "solvers/engine/puzzle.hpp"
#include "solvers/events/event_tree.hpp"

namespace searchlight::events {

// Reads cells in one order.
class OrderedReader {
public:
    OrderedReader(Question question, const std::shared_ptr<const Claims>& claims, CellOrder order, std::string colour);

    // Up to so many more lines, of those that start before `until`.
    void read(const LogText& text, LogText::Offset until, int lines, const Limits& limits);
    // It ends the log if that has been read whole.
    std::shared_ptr<const CheckedLog> snapshot(const LogText& text, const Limits& limits);

    [[nodiscard]] LogText::Offset offset() const { return offset_; }
    // The less the likelier that this is the order. It never falls.
    [[nodiscard]] auto misfit() const { return std::pair(log_.false_claims.size(), log_.bad_places); }

private:
    void read_line(std::string_view line, bool is_open, const Limits& limits);
    void add_event(Judgement judgement, const Limits& limits);
    void add_other(OtherLine::Kind kind);
    void warn(std::string cause);
    [[nodiscard]] bool hides_event(std::string_view line) const;
    [[nodiscard]] bool is_cut_short(Judgement judgement) const;
    [[nodiscard]] bool holds_in_other_part(const Limits& limits) const;
    std::uint8_t kind_of(std::string_view name, const Limits& limits);
    std::uint8_t phase_of_event();
    void note_numbers(StoredEvent& stored, Role role);

    Question question_;
    CheckedLog log_;
    std::unique_ptr<Checker> checker_;
    EventTree tree_;
    bool chooses_colour_;
    LogText::Offset offset_ = 0;
    ReadEvent event_;
    bool in_other_part_ = false;
    std::int64_t best_ = 0;
    std::vector<std::int32_t> visits_;       // by place, if they colour it
    std::shared_ptr<const Search> built_in_; // for the kinds of a trace
};

// Reads cells in whichever order makes more claims true.
class Reader {
public:
    // `claims` are those of the question.
    Reader(const Question& question, const std::shared_ptr<const Claims>& claims, const ReadOptions& options);

    // Reads on by about so many bytes at most. The text is the same as last time, or longer.
    std::shared_ptr<const CheckedLog> read(const LogText& text, const Limits& limits,
                                           std::size_t most_bytes = LogLimits().bytes);
    [[nodiscard]] LogText::Offset offset() const { return offset_; }

private:
    std::vector<OrderedReader> readers_;
    LogText::Offset offset_ = 0;
};

} // namespace searchlight::events
