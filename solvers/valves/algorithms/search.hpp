// What the three steppable algorithms have in common: the moves of a depth-first search, and the words for them.
#pragma once

#include <optional>

#include "solvers/valves/algorithms/state.hpp"

namespace searchlight::valves {

class CaveSearch : public SearchOf<Progress> {
public:
    [[nodiscard]] const Script& script() const override { return script_; }
    [[nodiscard]] bool discovers(const Step& step, const Selection& selection) const override;

protected:
    // The pseudocode follows that of the survey.
    CaveSearch(CavePtr cave, const Rules& rules, const std::vector<CodeLine>& lines, bool combines = false);

    [[nodiscard]] Progress initial() const override;
    [[nodiscard]] std::string describe(const Progress& progress, const Step& step) const override;
    [[nodiscard]] Inspection show(const Progress& progress) const override;
    [[nodiscard]] Solution result(const Progress& progress) const override;
    // The last sentence.
    [[nodiscard]] virtual std::string conclusion(const Progress& progress) const = 0;

    // The frame after the top one's agent opens a valve, if it is shut and there is time.
    static std::optional<Frame> opening(const Progress& progress, int valve);
    // The frame in which the next agent sets out.
    [[nodiscard]] Frame handing_over(const Progress& progress) const;

    // Each of these changes the state, and returns the step that tells of it.
    Step survey(Progress& progress) const;
    Step begin(Progress& progress) const;
    static Step enter(Progress& progress, Frame frame);
    static Step cut(Progress& progress, Kind why, const Frame& frame, std::int64_t bound);
    static Step back(Progress& progress);
    Step record(Progress& progress) const;
    static Step finish(Progress& progress);

    CavePtr cave_;
    Rules rules_;

private:
    Script script_;
};

std::shared_ptr<const Search> branch_and_bound(CavePtr cave, const Rules& rules);
std::shared_ptr<const Search> exhaustive(CavePtr cave, const Rules& rules);
std::shared_ptr<const Search> leftovers(CavePtr cave, const Rules& rules);

} // namespace searchlight::valves
