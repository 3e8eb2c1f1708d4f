// What the ways that a program misses may have in common, in any space.
#pragma once

#include <span>

#include "solvers/engine/pattern.hpp"
#include "solvers/engine/puzzle.hpp"
#include "solvers/space/claims.hpp"

namespace searchlight::space {

// A way from the start to a goal.
struct Trip {
    const Space& space;
    const Places& places;
    std::span<const Move> moves;

    // The state before a move. The last one is the goal.
    [[nodiscard]] Vertex state(std::size_t move) const { return move == 0 ? space.start() : moves[move - 1].to; }

    // How many of the moves, by their numbers, pass the test.
    template <class Test>
    [[nodiscard]] int count(const Test& test) const {
        int passing = 0;
        for (std::size_t move = 0; move < moves.size(); ++move) passing += test(move) ? 1 : 0;
        return passing;
    }

    template <class Test>
    [[nodiscard]] int any(const Test& test) const {
        return count(test) > 0 ? 1 : 0;
    }
};

class WayPatterns final : public PatternsOf<Trip> {
public:
    using MakeSpace = SpacePtr(const InputPtr&, const Task&);

    // The puzzle's own properties are preferred to the usual ones.
    WayPatterns(const Puzzle& puzzle, MakeSpace* make, std::string_view way_word, std::span<const Row> own = {});

    [[nodiscard]] bool has_flaw(const JudgedRun& run, int flaw) const override;
    [[nodiscard]] Witness show(std::span<const JudgedRun> runs, const Statement& statement,
                               const Limits& limits) const override;

private:
    bool for_each(const JudgedRun& run, const Limits& limits, const Visit& visit) const override;

    const Puzzle& puzzle_;
    MakeSpace* make_;
};

} // namespace searchlight::space
