#include "solvers/racetrack/diagnosis/missing.hpp"

#include "solvers/kit/limit_poller.hpp"

namespace searchlight::racetrack {
namespace {

void keep_best(std::vector<Cheat>& cheats) {
    std::ranges::sort(cheats, &Cheat::beats);
    cheats.resize(std::min(cheats.size(), most_shown));
}

} // namespace

std::optional<MissingCheats> find_missing(const MeasuredMap& measured, const Rules& rules,
                                          std::span<const std::pair<Cell, Cell>> given, const Limits& limits) {
    MissingCheats missing;
    int worth_showing = 0; // savings above this may be among the best
    auto next = given.begin();
    LimitPoller poller(limits);
    for (Place place = 0; place < measured.map->track.size(); ++place) {
        if (poller.expired(diamond_area(rules.length))) return std::nullopt;
        measured.for_each_cheat(measured.map->cell(place), rules, [&](const Cheat& cheat) {
            if (next != given.end() && *next == std::pair(cheat.from, cheat.to)) {
                ++next;
                return;
            }
            ++missing.count;
            if (cheat.saving > worth_showing) missing.best.push_back(cheat);
            if (missing.best.size() < 2 * most_shown) return;
            keep_best(missing.best);
            worth_showing = missing.best.back().saving;
        });
    }
    keep_best(missing.best);
    return missing;
}

} // namespace searchlight::racetrack
