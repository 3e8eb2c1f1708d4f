// What a puzzle supplies so that the events that the user's program prints can be placed, checked and drawn.
#pragma once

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

// Where an event happens.
struct Location {
    Place place = nowhere;
    Place other = nowhere;
    std::vector<Place> route; // from the start to `place`, if it names one; routes make a tree
    std::string_view path;    // as written, if the route is a word
    std::string stray;        // says which place does not exist, if one does not

    void clear();
};

struct Judgement {
    enum class Outcome { no_claim, holds, fails };

    Outcome outcome = Outcome::no_claim;
    int earlier_line = 0; // that claimed the same, if that is why it fails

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

    // Refuses a malformed event. A place that does not exist is not malformed, since the other order may have it.
    virtual Result<void> locate(const EventLine& event, CellOrder order, Location& where) const;
    // Null if there is nothing to check. It must not outlive these claims.
    [[nodiscard]] virtual std::unique_ptr<Checker> checker() const { return nullptr; }
    // For an event that failed. Its caption goes on from "Line 7 ".
    [[nodiscard]] virtual Discrepancy explain(const EventLine& /*event*/, const Location& /*where*/,
                                              int /*earlier_line*/) const {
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
