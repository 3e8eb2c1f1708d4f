// A log as it reads under one question: its events, and what is wrong with them.
#pragma once

#include "solvers/engine/claims.hpp"
#include "solvers/events/append_list.hpp"
#include "solvers/events/log_text.hpp"
#include "solvers/events/states/state_graph.hpp"
#include "solvers/events/states/state_reading.hpp"

namespace searchlight::events {

// Two ways to colour the places that need no number from the program.
inline constexpr std::string_view by_order = "(order)";
inline constexpr std::string_view by_count = "(count)";

struct ReadOptions {
    std::optional<CellOrder> order; // none: whichever fits better
    // The name of the number that colours the places, or one of the two above. If it is empty, the colours follow the
    // log: an event that lacks the current number and brings a new one switches to that.
    std::string colour;
    std::optional<FieldRoles> fields;   // none: whichever fit best
    std::optional<StateReading> states; // for a part of a log, how the whole was read

    bool operator==(const ReadOptions&) const = default;
};

// An event keeps only what stepping needs. The rest is read from its line when it is shown.
struct StoredEvent {
    static constexpr std::int32_t no_number = std::numeric_limits<std::int32_t>::min();

    LogText::Offset offset = 0;
    Place place = nowhere;
    Node node = no_node;
    std::int32_t number = no_number; // the value that colours its place
    std::uint8_t kind = 0;
    std::uint8_t phase = 0;
    std::uint8_t colour = 0; // indexes CheckedLog::colours
    bool has_other : 1 = false;
    bool changes_best : 1 = false;
    bool begins_search : 1 = false;
    std::uint8_t heading_bit : 4 = 0;
};

// What an event does in any search. Only the usual kinds tell.
enum class Act : std::uint8_t { other, search, queue, visit, found };

// A line that is no step.
struct OtherLine {
    enum class Kind : std::uint8_t { output, malformed, other_part };

    LogText::Offset offset = 0;
    std::uint32_t events_before = 0;
    Kind kind = Kind::output;
};

struct FalseClaim {
    std::uint32_t event = 0; // counted from 0, so its step is one more
    int earlier_line = 0;
    Place origin = nowhere; // if the claim is a distance, the place that it is measured from
};

// What colours the places over some stretch of the log.
struct ColourScale {
    std::string name; // of the number; empty if the places have no colours
    std::int32_t highest = 1;
};

// An event, read again from its line.
struct ReadEvent {
    EventLine line;
    Location where;
};

// A snapshot of a log. It is cheap to copy, and stays as it is while the reader goes on.
struct CheckedLog {
    static constexpr std::size_t most_warnings = 100;

    struct Kind {
        std::string name;
        KindInfo info; // its name is not set
        bool closes_node = false;
        Act act = Act::other;
    };

    std::shared_ptr<const Claims> claims;
    LogText text; // it may go on past the lines that have been read
    CellNotation notation;
    int first_distance = 0; // what the log calls the distance from a place to itself
    int restarts = 0;       // how often a new reading has made the reader start over
    bool ended = false;     // all of it has been read

    AppendList<StoredEvent> events;
    AppendList<OtherLine> others;
    // A later snapshot may lack some of these false claims, since a distance is judged by its last value.
    AppendList<FalseClaim> false_claims;
    std::int64_t claims_made = 0; // a distance is one claim, however often it is stated
    std::int64_t unsettled = 0;   // distances that are too high in a log that is not whole; they are no claims
    std::int64_t unread = 0;      // events that are malformed or hidden
    std::int64_t left_out = 0;    // events of the other part
    bool names_cells = false;
    bool names_parts = false;
    bool holds_in_other_part = false; // the first false claim would hold in the other part
    Unclaimed unclaimed;
    Warnings warnings; // the first few
    std::int64_t warning_count = 0;

    std::vector<Kind> kinds; // the first is the end of the log
    std::vector<std::string> numbers;
    std::vector<ColourScale> colours;
    std::vector<std::string> phases; // only a trace has any
    SearchTree tree;

    // A log that no puzzle judges has these.
    std::optional<StateReading> states;
    std::optional<StateGraph> graph;
    std::vector<Contradiction> contradictions; // once it has ended
    bool passes_puzzle_by = false;             // its puzzle would have judged other events

    [[nodiscard]] bool names_states() const { return graph && !graph->states.empty(); }
    [[nodiscard]] bool is_recorded() const { return states && states->is_recorded; }
    [[nodiscard]] bool is_branch() const { return states && states->is_branch; }
    // Null if there is none at this event.
    [[nodiscard]] const Contradiction* contradiction_at(std::size_t event) const;
    // The first event, from this one on, that has a false claim or a contradiction.
    [[nodiscard]] std::optional<std::uint32_t> next_doubted(std::size_t from) const;
    [[nodiscard]] bool has_fault() const {
        return !false_claims.empty() || unclaimed.count > 0 ||
               std::ranges::any_of(contradictions, &Contradiction::is_fault);
    }
    [[nodiscard]] bool is_whole() const { return ended && text.ending->kind == Ending::Kind::finished; }
    // Whether a log that could have made claims made none. A trace or a recording cannot make any, nor can a puzzle
    // with no checker.
    [[nodiscard]] bool claims_nothing() const {
        return claims_made == 0 && !text.is_trace && !is_recorded() && (passes_puzzle_by || claims->checker());
    }
    [[nodiscard]] bool correct() const { return is_whole() && !has_fault() && unread == 0 && !claims_nothing(); }
    // No program has run, and no file has been read.
    [[nodiscard]] bool is_blank() const { return text.ending && text.ending->kind == Ending::Kind::not_started; }
    [[nodiscard]] std::size_t lines() const { return events.size() + others.size(); }
    // Lines count from 1, and events from 0.
    [[nodiscard]] int line_of(std::size_t event) const;
    // How many of the lines before this one are no steps.
    [[nodiscard]] std::size_t others_before(std::size_t line) const;
    // How many false claims the events before this one make.
    [[nodiscard]] std::size_t false_claims_before(std::size_t event) const;
    // Null if the event makes no false claim.
    [[nodiscard]] const FalseClaim* false_claim_at(std::size_t event) const;

    void read_event(std::size_t event, ReadEvent& into) const;
    [[nodiscard]] ReadEvent read_event(std::size_t event) const;
    [[nodiscard]] Discrepancy explain(const FalseClaim& claim) const;
    // The program's best so far, after one more event.
    [[nodiscard]] std::int64_t best_after(std::int64_t best, const ReadEvent& event) const;
    // "3 of 9,469 claims are false"
    [[nodiscard]] std::string verdict() const;
};

// "xy" or "rc"
inline std::string_view order_name(CellOrder order) { return order == CellOrder::xy ? "xy" : "rc"; }

// Sentences on how the log was read, where that may explain a surprise.
std::vector<std::string> remarks_on(const CheckedLog& log, int part);

} // namespace searchlight::events
