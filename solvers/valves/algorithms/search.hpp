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

// A score that reaches the best so far may be the answer.
inline Sentence figure(std::int64_t score, std::int64_t best) { return secret_if(score >= best && score > 0, score); }
// "You open", "The elephant opens", "Elephant 2 opens".
std::string agent_does(int agent, std::string_view verb);

class ValvesSearch : public SearchOf<SearchState> {
public:
    [[nodiscard]] const SearchInfo& info() const override { return info_; }
    [[nodiscard]] bool discovers(const Step& step, const Selection& selection) const override;
    // A route is the best so far from the step before its record, and until the search leaves it.
    [[nodiscard]] bool holds_answer(const State& state, const Step& step) const override;
    [[nodiscard]] std::string node_name(const TreeNode& node) const override;
    [[nodiscard]] Sentence describe_node(const SearchTree& tree, Node number, std::int64_t position) const override;

protected:
    // The phase and the pseudocode follow those of the first two phases.
    ValvesSearch(CavePtr cave, const Rules& rules, const PhaseInfo& phase, const std::vector<CodeLine>& lines);

    [[nodiscard]] SearchState initial() const override;
    [[nodiscard]] Sentence describe(const SearchState& state, const Step& step) const override;
    [[nodiscard]] Inspection show(const SearchState& state) const override;
    [[nodiscard]] Marks mark(const SearchState& state, const Step* step) const override;
    [[nodiscard]] Solution result(const SearchState& state) const override;
    // The last sentence.
    [[nodiscard]] virtual std::string conclusion(const SearchState& state) const = 0;

    // The stack entry after the top one's agent opens a valve, if it is shut and there is time.
    static std::optional<StackEntry> opening(const SearchState& state, int valve);
    // The stack entry in which the next agent sets out.
    [[nodiscard]] StackEntry handing_over(const SearchState& state) const;

    // Of the top entry: each valve in turn, and last the hand-over.
    std::optional<StackEntry> next_move(SearchState& state) const;

    // How many agents after this entry's the bound reckons with.
    [[nodiscard]] virtual int waiting(const StackEntry& entry) const { return rules_.agents - 1 - entry.agent; }
    // The most that a plan through the entry can release.
    [[nodiscard]] std::int64_t bound(const SearchState& state, const StackEntry& entry) const;
    // The same, if no agent releases more than the one before. The agents are alike, so only such plans need be
    // searched. `most` is the plain bound.
    [[nodiscard]] std::int64_t ordered_bound(const SearchState& state, const StackEntry& entry,
                                             std::int64_t most) const;

    // Each of these changes the state, and returns the step that tells of it.
    Step begin(SearchState& state) const;
    // An entry that `waits` is on the stack only to be seen, and the caller pops it.
    static Step enter(SearchState& state, StackEntry entry, bool waits = false);
    static Step cut(SearchState& state, Kind why, const StackEntry& entry, std::int64_t bound);
    static Step back(SearchState& state);
    Step record(SearchState& state) const;
    static Step finish(SearchState& state);

    Choice& choice_of(Kind kind) { return info_.kinds[static_cast<std::size_t>(kind)].choice; }

    CavePtr cave_;
    Rules rules_;
    SearchInfo info_;

private:
    [[nodiscard]] Outlook outlook(const SearchState& state, const StackEntry& entry, int waiting_agents) const;
    // The move that a step cuts.
    [[nodiscard]] StackEntry cut_move(const SearchState& state, const Step& step) const;
    [[nodiscard]] Sentence describe_cut(const SearchState& state, const Step& step) const;
    void mark_cut(const SearchState& state, const Step& step, Marks& marks) const;
};

// `diagnose` runs it as a mistake.
std::shared_ptr<const Search> leftovers(CavePtr cave, const Rules& rules);

} // namespace searchlight::valves
