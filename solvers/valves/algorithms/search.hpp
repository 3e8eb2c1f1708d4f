// What the steppable algorithms have in common: the distances, the bounds, and the moves of a depth-first search.
#pragma once

#include <optional>

#include "solvers/valves/algorithms/bound.hpp"
#include "solvers/valves/algorithms/state.hpp"

namespace searchlight::valves {

// The direct tunnels, before any longer way is known.
DistanceSearch start_measuring(const Cave& cave, Place start);

// The two phases with which every algorithm opens. After them, SearchState::network is set.
Steps measure_and_collapse(const Cave& cave, const Rules& rules, SearchState& state);

std::vector<PhaseInfo> measuring_phases(const Cave& cave);
std::vector<CodeLine> measuring_code(const Cave& cave);

// A score that reaches the best so far may be the answer, so "No spoilers" hides it.
inline Sentence secret_if_best(std::int64_t score, std::int64_t best) {
    return secret_if(score >= best && score > 0, score);
}
// "You open", "The elephant opens", "Elephant 2 opens".
std::string agent_does(int agent, std::string_view verb);

class ValvesSearch : public SearchOf<SearchState> {
public:
    [[nodiscard]] const SearchInfo& info() const override { return info_; }
    [[nodiscard]] bool discovers(const Step& step, const Selection& selection) const override;
    // True from the step before a record until the search leaves that route.
    [[nodiscard]] bool holds_answer(const State& state, const Step& step) const override;
    [[nodiscard]] std::string node_name(const TreeNode& node) const override;
    [[nodiscard]] Sentence describe_node(const SearchTree& tree, Node number, std::int64_t position) const override;

protected:
    // The algorithm's phase and pseudocode follow those of measure_and_collapse. `own` starts SearchState::own.
    ValvesSearch(CavePtr cave, const Rules& rules, const PhaseInfo& phase, const std::vector<CodeLine>& lines,
                 const OwnState& own = {});

    // The algorithm's own loop, which runs between the steps `begin` and `done`.
    virtual Steps search(SearchState& state) const = 0;
    // The sentence of the step `done`.
    [[nodiscard]] virtual std::string conclusion(const SearchState& state) const = 0;
    [[nodiscard]] Sentence describe(const SearchState& state, const Step& step) const override;
    // Once its search has begun, an algorithm may add to the state panel and to the marks.
    virtual void show_own(const SearchState& /*state*/, Inspection& /*inspection*/) const {}
    virtual void mark_own(const SearchState& /*state*/, const Step& /*step*/, Marks& /*marks*/) const {}

    // A move is the stack entry that would follow the top one.
    // This opens a valve, if it is shut and there is time.
    static std::optional<StackEntry> opening(const SearchState& state, int valve);
    // This makes a move that is known to be legal: it opens a valve, or hands over if `to` is the start.
    [[nodiscard]] StackEntry move_to(const SearchState& state, int to) const;
    // The move that a step cuts.
    [[nodiscard]] StackEntry cut_move(const SearchState& state, const Step& step) const;
    // These give the top entry's untried moves one at a time. `next_move` ends with the hand-over.
    static std::optional<StackEntry> next_opening(SearchState& state);
    std::optional<StackEntry> next_move(SearchState& state) const;

    // How many agents after this entry's own the bound counts on.
    [[nodiscard]] virtual int waiting(const StackEntry& entry) const { return rules_.agents - 1 - entry.agent; }
    // The most that a plan through the entry can release.
    [[nodiscard]] std::int64_t bound(const SearchState& state, const StackEntry& entry) const;
    // The most that it can release if no agent releases more than the one before. The agents are alike, so only such
    // plans need be searched. `most` is the plain bound.
    [[nodiscard]] std::int64_t ordered_bound(const SearchState& state, const StackEntry& entry,
                                             std::int64_t most) const;

    // Each of these changes the state, and returns the step that reports the change.
    virtual Step begin(SearchState& state) const;
    static Step enter(SearchState& state, const StackEntry& move);
    static Step push(SearchState& state, StackEntry move, Kind if_opens, Kind if_hands_over);
    static Step cut(SearchState& state, Kind why, const StackEntry& move, std::int64_t bound);
    static Step back(SearchState& state);
    Step record(SearchState& state) const;

    // A step with the place, the node and the pressure of the top of the stack.
    static Step step_on_top(const SearchState& state, Kind kind, std::int64_t extra = 0);
    KindInfo& info_of(Kind kind) { return info_.kinds[static_cast<std::size_t>(kind)]; }

    CavePtr cave_;
    Rules rules_;
    SearchInfo info_;

private:
    [[nodiscard]] SearchState initial() const final;
    Steps run(SearchState& state) const final;
    [[nodiscard]] Inspection show(const SearchState& state) const final;
    [[nodiscard]] Marks mark(const SearchState& state, const Step* step) const final;
    [[nodiscard]] Solution result(const SearchState& state) const final;

    [[nodiscard]] Outlook outlook(const SearchState& state, const StackEntry& entry, int waiting_agents) const;
    void mark_cut(const SearchState& state, const Step& step, Marks& marks) const;

    OwnState initial_own_;
};

} // namespace searchlight::valves
