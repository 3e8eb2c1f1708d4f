// The claims of any space. An event names a way by its moves, or a state by its name.
//
//   Any event     claims that the moves are legal.
//   cost=N        claims the way's cost, or that the state can be reached for so little.
//   @found        claims that it ends at a goal.
#pragma once

#include <map>
#include <mutex>

#include "solvers/engine/claims.hpp"
#include "solvers/space/space.hpp"

namespace searchlight::space {

// Written moves, followed from the start as far as they are legal.
struct Walk {
    std::vector<Move> moves;
    std::string_view rest; // from the first illegal move on; empty if there is none

    [[nodiscard]] Cost cost() const;
};

class SpaceClaims : public Claims {
public:
    explicit SpaceClaims(SpacePtr space);

    [[nodiscard]] const Space& space() const { return *space_; }
    // `before` is an earlier walk. The moves that the two share are not looked up again.
    [[nodiscard]] Walk follow(std::string_view moves, Walk before = {}) const;

    [[nodiscard]] Result<PastedWork> read_work(const Text& text, std::optional<int> reading) const override;
    Result<void> locate(const EventLine& event, const CellNotation& notation, Location& where) const override;
    [[nodiscard]] std::unique_ptr<Checker> checker() const override;
    [[nodiscard]] Discrepancy explain(const EventLine& event, const Location& where, int earlier_line) const override;
    [[nodiscard]] std::int64_t best_after(std::int64_t best, const EventLine& event,
                                          const Location& where) const override;
    [[nodiscard]] std::optional<PathMark> path_of(const Location& where, std::span<const Place> branch,
                                                  Role role) const override;
    [[nodiscard]] std::string node_name(const TreeNode& named) const override;

    // The state that an event comes to, and its cost.
    struct Reached {
        Vertex state = no_vertex; // none if the event names nothing, or its moves are illegal
        Cost cost = 0;
    };
    // Leaves in `walk` the event's moves, if it has any.
    [[nodiscard]] Reached reach(const EventLine& event, const Location& where, Walk& walk) const;

    // A puzzle overrides these three to judge other fields, and to draw and explain a way in its own terms.
    [[nodiscard]] virtual std::optional<Discrepancy> false_field(const EventLine& event, const Location& where,
                                                                 const Reached& reached) const;
    // A picture of the moves, of which the first `focus` are what matters.
    [[nodiscard]] virtual Witness show(Sentence caption, std::string_view moves, std::size_t focus) const;
    // One sentence on where the moves end, and why.
    [[nodiscard]] virtual Sentence describe_end(std::string_view moves) const;

private:
    // Null unless a state that can be reached has this name, whatever its punctuation.
    [[nodiscard]] const Reached* named(std::string_view name) const;
    [[nodiscard]] Vertex end_of(const Walk& walk) const {
        return walk.moves.empty() ? space_->start() : walk.moves.back().to;
    }
    [[nodiscard]] std::vector<Place> places_of(const Walk& walk) const;

    SpacePtr space_;
    mutable std::once_flag indexed_;
    mutable std::map<std::string, Reached> by_name_;
};

} // namespace searchlight::space
