// What the steppable algorithms have in common: the distances, a bound, and the moves of a depth-first search.
#pragma once

#include <optional>

#include "solvers/valves/algorithms/state.hpp"

namespace searchlight::valves {

// The direct tunnels, before any longer way is known.
DistanceSearch start_measuring(const Cave& cave, Place start);

// The two phases with which every algorithm opens. After them, SearchState::network is set.
Steps measure_and_collapse(const Cave& cave, const Rules& rules, SearchState& state);

std::vector<CodeLine> measuring_code(const Cave& cave);

// The agent at `at` has `left` minutes; `waiting` more agents are still at the start, with `minutes` each.
// Takes the smaller of two optimistic totals: every valve is reached directly, or the largest rates are opened first,
// each as soon after the last as any shut valve can be.
std::int64_t optimistic_gain(const Network& network, ValveSet shut, int at, int left, int waiting, int minutes);

class ValvesSearch : public SearchOf<SearchState> {
public:
    [[nodiscard]] const SearchInfo& info() const override { return info_; }
    [[nodiscard]] bool discovers(const Step& step, const Selection& selection) const override;
    [[nodiscard]] std::string node_name(const TreeNode& node) const override;
    [[nodiscard]] Sentence describe_node(const SearchTree& tree, Node number, std::int64_t position) const override;

protected:
    // The pseudocode follows that of the first two phases.
    ValvesSearch(CavePtr cave, const Rules& rules, const std::vector<CodeLine>& lines, bool combines = false);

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

    // Each of these changes the state, and returns the step that tells of it.
    Step begin(SearchState& state) const;
    static Step enter(SearchState& state, StackEntry entry);
    static Step cut(SearchState& state, Kind why, const StackEntry& entry, std::int64_t bound);
    static Step back(SearchState& state);
    Step record(SearchState& state) const;
    static Step finish(SearchState& state);

    CavePtr cave_;
    Rules rules_;

private:
    SearchInfo info_;
};

// `explain` runs it as a mistake.
std::shared_ptr<const Search> leftovers(CavePtr cave, const Rules& rules);

} // namespace searchlight::valves
