// What a puzzle supplies so that events can be placed, checked and drawn. The user's program prints them, or they are
// made of work that the user pasted.
#pragma once

#include <array>
#include <initializer_list>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "solvers/engine/cell_notation.hpp"
#include "solvers/engine/diagnosis.hpp"
#include "solvers/engine/marks.hpp"
#include "solvers/engine/places.hpp"
#include "solvers/engine/tree.hpp"
#include "solvers/text/event_line.hpp"
#include "solvers/text/text.hpp"

namespace searchlight {

// Where an event happens.
struct Location {
    Place place = nowhere;
    Place other = nowhere;
    std::vector<Place> route; // from the start to `place`, if the event names a route
    std::string_view path;    // the route as it was written, if it is a word such as DDRRRD
    std::string stray;        // a sentence on a place that does not exist; empty if all do

    bool is_state = false; // it names one state of any search, which need not have a place
    int heading = no_heading;

    void clear();
};

// A distance that an event states. A later event may still improve it.
struct StatedDistance {
    enum class Fit : std::uint8_t {
        exact,
        one_more, // right if distances count from 1
        harmless, // right however they count, as "no way" is
        too_high, // or not reached yet
        too_low
    };

    Place origin = nowhere; // where it is measured from; nowhere if the event states no distance
    Place place = nowhere;
    Fit fit = Fit::exact;
};

struct Judgement {
    enum class Outcome { no_claim, holds, fails };

    Outcome outcome = Outcome::no_claim;
    int earlier_line = 0; // the line that claimed the same before, if that is why it fails
    // Distances do not affect the outcome, since only the last value of each is judged.
    std::array<StatedDistance, 2> distances{};

    [[nodiscard]] bool claims_any() const {
        return outcome != Outcome::no_claim || distances[0].origin != nowhere || distances[1].origin != nowhere;
    }
    static Judgement of(bool holds) { return {holds ? Outcome::holds : Outcome::fails}; }
};

// What the event alone does not tell of why it is false.
struct Falsehood {
    int earlier_line = 0;   // as in Judgement
    Place origin = nowhere; // of the distance that is false, if one is
    int first_distance = 0; // the log's distances count from this
};

// A false claim, or what was never claimed.
struct Discrepancy {
    Witness witness;
    Answer claimed;
    Answer right;
};

struct Unclaimed {
    std::int64_t count = 0;
    std::string_view noun; // "cheat"
    // Its caption is empty if there is nothing to say. It may have a picture even if nothing counts as missing.
    Witness shown;
};

// The ways in which pasted text can be read, if there are several.
struct Readings {
    std::vector<std::string> names;
    int used = 0;
    bool is_guess = false; // so the user should be asked
};

// Pasted text, turned into events.
struct PastedWork {
    struct Event {
        std::string text; // "@cheat 7,1 9,1"
        int line = 0;     // 0 if it stands for the whole text
    };

    std::vector<Event> events;
    bool names_cells = false; // if so, its readings are the notations of cells, which are detected for it
    Readings readings;
    std::vector<std::string> remarks; // sentences on what was skipped
};

// How pasted work compares with the answer. If the verdict has no caption, a false claim serves as the verdict, or else
// the work's `best_after` is compared with the fast solver's score.
struct Appraisal {
    Witness verdict;
    std::vector<Witness> details;
    bool is_answer = false;
    std::int64_t missing = 0; // entries that a list lacks
    Stop stop = Stop::none;   // the limit that left the question open
};

// Judges the events of one log, in order.
class Checker {
public:
    virtual ~Checker() = default;
    virtual Judgement check(const EventLine& event, const Location& where, int line) = 0;
    // Called after the last event of a program's log.
    [[nodiscard]] virtual Unclaimed unclaimed(const Limits& /*limits*/) { return {}; }
    // Called after the last event of pasted work.
    [[nodiscard]] virtual Appraisal appraise(const Limits& /*limits*/) { return {}; }
};

// The claims that can be made about one input and task. They are immutable. This base class reads the cells of a grid,
// and checks nothing.
class Claims {
public:
    explicit Claims(Places its_places) : places(std::move(its_places)) {}
    virtual ~Claims() = default;

    // By default, all of the text is the PLACE of one `@found` event. `reading` is the user's choice, if any.
    [[nodiscard]] virtual Result<PastedWork> read_work(const Text& text, std::optional<int> reading) const;
    // Refuses a malformed event. A place that does not exist is not malformed, since another notation may have it.
    virtual Result<void> locate(const EventLine& event, const CellNotation& notation, Location& where) const;
    // Null if there is nothing to check. It must not outlive these claims.
    [[nodiscard]] virtual std::unique_ptr<Checker> checker() const { return nullptr; }
    // Explains an event that failed. The caption goes on from "Line 7 " or "Your work ".
    [[nodiscard]] virtual Discrepancy explain(const EventLine& /*event*/, const Location& /*where*/,
                                              int /*earlier_line*/) const {
        return {};
    }
    // Explains a distance whose last value is wrong, in a log whose distances count from `first`.
    [[nodiscard]] virtual Discrepancy explain_distance(const EventLine& /*event*/, const Location& /*where*/,
                                                       Place /*origin*/, int /*first*/) const {
        return {};
    }
    // The program's best so far, after one more event.
    [[nodiscard]] virtual std::int64_t best_after(std::int64_t best, const EventLine& event,
                                                  const Location& /*where*/) const {
        return best + (event.kind == "found" ? 1 : 0);
    }
    // The event's route, or its branch of the tree, as the `current` or the `found` path.
    [[nodiscard]] virtual std::optional<PathMark> path_of(const Location& where, std::span<const Place> branch,
                                                          Role role) const;
    [[nodiscard]] virtual std::string node_name(const TreeNode& /*node*/) const { return {}; }

    // Explains a false claim in whole sentences, which start with the subject and write cells in the notation.
    [[nodiscard]] Discrepancy explain_as(std::string_view subject, const EventLine& event, const Location& where,
                                         const CellNotation& notation, const Falsehood& why) const;
    // How a number fits a distance, which is none if there is no way.
    [[nodiscard]] StatedDistance::Fit fit(double claimed, std::optional<int> right) const;

    const Places places;
    // These five fill the matching fields of the log's SearchInfo.
    std::string_view best_name = "found";
    Aim aim = Aim::most;
    std::string_view node = "node";
    std::string_view depth = "depth";
    std::string_view cut;
    // The puzzle's own kinds of event, besides the usual ones.
    std::vector<KindInfo> kinds;
    bool revisits_places = false; // if so, a place is coloured by how many events it has had

protected:
    // Refuses the event if one of the named fields is there but is no number.
    static Result<void> require_numbers(const EventLine& event, std::initializer_list<std::string_view> names);
};

// The field's value as a whole number if it is one, and otherwise as text.
Answer answer_of(const EventField& field);

// A line that a program might print, with its variables in braces.
struct SampleEvent {
    std::string_view where; // "where a cell leaves the queue"
    std::string_view line;  // "@visit {x},{y} from_start={d}"
};

} // namespace searchlight
