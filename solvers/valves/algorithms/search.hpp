// What the three steppable algorithms have in common: the moves of a depth-first search, and the words for them.
#pragma once

#include <optional>

#include "solvers/valves/algorithms/state.hpp"

namespace searchlight::valves {

class ValvesSearch : public SearchOf<SearchState> {
public:
    [[nodiscard]] const SearchInfo& info() const override { return info_; }
    [[nodiscard]] bool discovers(const Step& step, const Selection& selection) const override;

protected:
    // The pseudocode follows that of the survey.
    ValvesSearch(CavePtr cave, const Rules& rules, const std::vector<CodeLine>& lines, bool combines = false);

    [[nodiscard]] SearchState initial() const override;
    [[nodiscard]] std::string describe(const SearchState& state, const Step& step) const override;
    [[nodiscard]] Inspection show(const SearchState& state) const override;
    [[nodiscard]] Solution result(const SearchState& state) const override;
    // The last sentence.
    [[nodiscard]] virtual std::string conclusion(const SearchState& state) const = 0;

    // The frame after the top one's agent opens a valve, if it is shut and there is time.
    static std::optional<StackEntry> opening(const SearchState& state, int valve);
    // The frame in which the next agent sets out.
    [[nodiscard]] StackEntry handing_over(const SearchState& state) const;

    // Each of these changes the state, and returns the step that tells of it.
    Step measure(SearchState& state) const;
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

std::shared_ptr<const Search> branch_and_bound(CavePtr cave, const Rules& rules);
std::shared_ptr<const Search> exhaustive(CavePtr cave, const Rules& rules);
std::shared_ptr<const Search> leftovers(CavePtr cave, const Rules& rules);

} // namespace searchlight::valves
