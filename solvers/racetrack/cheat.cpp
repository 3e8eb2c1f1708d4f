#include "solvers/racetrack/cheat.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "solvers/text/words.hpp"

namespace searchlight::racetrack {
namespace {

Json to_json(const Cheat& cheat) {
    Json json;
    json["from"] = Json::array({cheat.from.x, cheat.from.y});
    json["to"] = Json::array({cheat.to.x, cheat.to.y});
    json["length"] = cheat.length();
    json["saving"] = cheat.saving;
    return json;
}

} // namespace

std::string name(const Cheat& cheat) { return fmt::format("{} to {}", name(cheat.from), name(cheat.to)); }

void CheatEvidence::write(Json& part) const {
    part["honest_time"] = honest_time ? Json(*honest_time) : Json();
    part["best_cheat"] = best ? to_json(*best) : Json();
    for (const Cheat& cheat : extra) part["extra_cheats"].push_back(to_json(cheat));
    for (const Cheat& cheat : missing) part["missing_cheats"].push_back(to_json(cheat));
}

std::string CheatEvidence::summary() const {
    if (!honest_time) return "no route from S to E";
    if (!extra.empty() || !missing.empty()) return {}; // a witness, whose caption says it all
    if (!best) return fmt::format("honest time {}", grouped(*honest_time));
    return fmt::format("honest time {}; the best cheat, {}, saves {}", grouped(*honest_time), name(*best),
                       grouped(best->saving));
}

Solution solution(std::optional<int> honest_time, const Tally& tally, bool whole) {
    auto found = std::make_shared<CheatEvidence>();
    found->honest_time = honest_time;
    found->best = tally.best;
    return {.answer = honest_time ? Answer(tally.count) : Answer(),
            .exact = whole,
            .stop = whole ? Stop::none : Stop::time,
            .evidence = std::move(found)};
}

} // namespace searchlight::racetrack
