#include "solvers/vault/evidence.hpp"

#include <nlohmann/json.hpp>

#include "solvers/text/words.hpp"
#include "solvers/vault/path.hpp"

namespace searchlight::vault {

void PathEvidence::write(Json& part) const { part["path"] = path; }

std::string PathEvidence::summary() const {
    return counted(static_cast<std::int64_t>(path.size()), "move") + ": " + abridged(path);
}

Solution solution_of(int part, const std::optional<std::string>& path) {
    if (!path) return {};
    return {.answer = part == 1 ? Answer(*path) : Answer(static_cast<std::int64_t>(path->size())),
            .evidence = std::make_shared<const PathEvidence>(*path)};
}

} // namespace searchlight::vault
