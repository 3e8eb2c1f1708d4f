#include "solvers/vault/evidence.hpp"

#include <nlohmann/json.hpp>

#include "solvers/space/search.hpp"
#include "solvers/text/words.hpp"
#include "solvers/vault/path.hpp"

namespace searchlight::vault {

void PathEvidence::write(Json& part) const { part["path"] = path; }

std::string PathEvidence::summary() const {
    return counted(static_cast<std::int64_t>(path.size()), "move") + ": " + abridged(path);
}

PathMark path_mark(const Rooms& rooms, std::string_view path) {
    PathMark mark = PathMark::through(rooms.along(path), Role::current);
    mark.in_tree = true;
    return mark;
}

PathMark best_path_mark(const Rooms& rooms, int part, std::string_view path) {
    return space::best_mark(rooms.along(path), part == 1 ? Aim::least : Aim::most, part == 1 ? "shortest" : "longest");
}

Solution solution_of(int part, const std::optional<std::string>& path) {
    const Aim aim = part == 1 ? Aim::least : Aim::most;
    if (!path) return {.aim = aim};
    return {.answer = part == 1 ? Answer(*path) : Answer(std::ssize(*path)),
            .evidence = std::make_shared<const PathEvidence>(*path),
            .aim = aim};
}

} // namespace searchlight::vault
