// What a puzzle supplies so that the events that the user's program prints can be placed, checked and drawn.
#pragma once

#include <array>
#include <initializer_list>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "solvers/engine/diagnosis.hpp"
#include "solvers/engine/marks.hpp"
#include "solvers/engine/places.hpp"
#include "solvers/engine/tree.hpp"
#include "solvers/text/event_line.hpp"

namespace searchlight {

enum class CellOrder { xy, rc };

// A cell's two numbers, as a program prints them.
using WrittenCell = std::array<std::int64_t, 2>;

// The cells of an event's PLACE and OTHER.
struct WrittenCells {
    std::array<WrittenCell, 2> cells{};
    std::size_t count = 0;

    // None if the text is anything but one cell, two, or nothing.
    static std::optional<WrittenCells> in(std::string_view text);
};

// How a program writes cells.
struct CellNotation {
    CellOrder order = CellOrder::xy;
    WrittenCell shift{}; // what it writes for the top left cell

    // Both take a cell from the one notation to the other.
    [[nodiscard]] WrittenCell to_xy(WrittenCell written) const;
    [[nodiscard]] WrittenCell from_xy(WrittenCell cell) const;
    bool operator==(const CellNotation&) const = default;
};

// Where an event happens.
struct Location {
    Place place = nowhere;
    Place other = nowhere;
    std::vector<Place> route; // from the start to `place`, if it names one; routes make a tree
    std::string_view path;    // as written, if the route is a word
    std::string stray;        // says which place does not exist, if one does not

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

    Place origin = nowhere; // from which it is measured; nowhere if the event states none
    Place place = nowhere;
    Fit fit = Fit::exact;
};

struct Judgement {
    enum class Outcome { no_claim, holds, fails };

    Outcome outcome = Outcome::no_claim;
    int earlier_line = 0; // that claimed the same, if that is why it fails
    // These are no part of the outcome, since each is judged by its last value.
    std::array<StatedDistance, 2> distances{};

    [[nodiscard]] bool claims_any() const {
        return outcome != Outcome::no_claim || distances[0].origin != nowhere || distances[1].origin != nowhere;
    }
    static Judgement of(bool holds) { return {holds ? Outcome::holds : Outcome::fails}; }
};

// A false claim, or what was never claimed.
struct Discrepancy {
    Witness witness;
    Answer claimed;
    Answer right;
    Marks marks;
};

struct Unclaimed {
    std::int64_t count = 0;
    std::string_view noun; // "cheat"
    Discrepancy shown;     // its caption is empty if there is nothing to say

    // Even if nothing counts as missing, there may be something that the program should have come to.
    [[nodiscard]] bool has_picture() const { return shown.witness.evidence || !shown.marks.paths.empty(); }
};

// Judges the events of one log, in order.
class Checker {
public:
    virtual ~Checker() = default;
    virtual Judgement check(const EventLine& event, const Location& where, int line) = 0;
    // After the last event.
    [[nodiscard]] virtual Unclaimed unclaimed(const Limits& /*limits*/) { return {}; }
};

// Bound to an input and a task, and immutable. By itself it reads the cells of a grid, and checks nothing.
class Claims {
public:
    explicit Claims(Places its_places) : places(std::move(its_places)) {}
    virtual ~Claims() = default;

    // Refuses a malformed event. A place that does not exist is not malformed, since another notation may have it.
    virtual Result<void> locate(const EventLine& event, const CellNotation& notation, Location& where) const;
    // Null if there is nothing to check. It must not outlive these claims.
    [[nodiscard]] virtual std::unique_ptr<Checker> checker() const { return nullptr; }
    // For an event that failed. Its caption goes on from "Line 7 ".
    [[nodiscard]] virtual Discrepancy explain(const EventLine& /*event*/, const Location& /*where*/,
                                              int /*earlier_line*/) const {
        return {};
    }
    // The same for a distance that stayed wrong, in a log whose distances count from `first`.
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

    // How a number fits a distance, which is none if there is no way.
    [[nodiscard]] StatedDistance::Fit fit(double claimed, std::optional<int> right) const;

    const Places places;
    // As in SearchInfo.
    std::string_view best_name = "found";
    Aim aim = Aim::most;
    std::string_view node = "node";
    std::string_view depth = "depth";
    std::string_view cut;
    // Besides the usual kinds.
    std::vector<KindInfo> kinds;
    bool revisits_places = false; // so a place is coloured by how many events it has had

protected:
    // Refuses one of these fields that is no number.
    static Result<void> require_numbers(const EventLine& event, std::initializer_list<std::string_view> names);
};

// A whole number if it is one, for a Discrepancy.
Answer answer_of(const EventField& field);

// A line that a program might print, with its variables in braces.
struct SampleEvent {
    std::string_view where; // "where a cell leaves the queue"
    std::string_view line;  // "@visit {x},{y} from_start={d}"
};

} // namespace searchlight
