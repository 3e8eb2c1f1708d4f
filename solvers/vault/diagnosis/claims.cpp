// The claims of a space, with the vault's own ways to write a path, and `md5=`, which claims how its hash begins.
#include "solvers/space/claims.hpp"

#include <fmt/format.h>

#include "solvers/vault/diagnosis/mistakes.hpp"
#include "solvers/vault/paths.hpp"

namespace searchlight::vault {
namespace {

class VaultClaims final : public space::SpaceClaims {
public:
    explicit VaultClaims(const std::shared_ptr<const Paths>& paths) : SpaceClaims(paths), paths_(*paths) {}

    [[nodiscard]] Result<PastedWork> read_work(const Text& text, std::optional<int> /*reading*/) const override {
        PastedWork work;
        std::string path;
        for (const Line& whole : text.lines) {
            if (is_fence(whole)) continue;
            const Line line = unwrap(whole);
            auto moves = read_moves(line);
            if (!moves && path.empty() && line.text.starts_with(maze_.passcode)) {
                moves = read_moves(line.with(line.text.substr(maze_.passcode.size())));
                work.remarks = {"The passcode before the moves was skipped: it is no part of the path."};
            }
            if (!moves) return std::unexpected(moves.error());
            path += *moves;
        }
        if (path.empty()) return refuse("there are no moves here; paste a path of the letters U, D, L and R");
        work.events = {{"@found " + path}};
        return work;
    }

    Result<void> locate(const EventLine& event, const CellNotation& notation, Location& where) const override {
        std::string_view path = event.places;
        if (path.size() >= 2 && (path[0] == '"' || path[0] == '\'') && path.back() == path[0])
            path = path.substr(1, path.size() - 2);
        const auto is_path = [](std::string_view text) { return text.find_first_not_of(door_letters) == text.npos; };
        if (!is_path(path) && path.starts_with(maze_.passcode)) path.remove_prefix(maze_.passcode.size());
        if (path == "-") path = {};
        if (!is_path(path)) {
            // NOLINTNEXTLINE(bugprone-parent-virtual-call): an event may name a room by its cell instead.
            if (Claims::locate(event, notation, where)) return {};
            return refuse(fmt::format("{} is not a path, which has only the letters U, D, L and R, or is - if empty",
                                      quoted_briefly(path)));
        }
        // The empty path prints as nothing at all.
        const bool needs_path = event.kind == "queue" || event.kind == "visit" || event.field("md5") != nullptr;
        if (event.places.empty() && !needs_path) return {};
        where.path = path;
        where.route = maze_.grid.along(path);
        where.place = where.route.back();
        return {};
    }

    [[nodiscard]] std::optional<Discrepancy> false_field(const EventLine& event, const Location& where,
                                                         const Reached& reached) const override {
        const EventField* hash = event.field("md5");
        if (hash == nullptr) return std::nullopt;
        const std::string right = paths_.digest(reached.state).hex().substr(0, hash->value.size());
        if (right == lower_case(hash->value)) return std::nullopt;
        const std::string path = abridged(where.path);
        const std::string caption =
            fmt::format("says that the hash for {} begins {}, but that of {} + {} begins {}.", path, brief(hash->value),
                        brief(maze_.passcode), where.path.empty() ? "nothing" : path, right);
        return Discrepancy{show(caption, where.path, where.path.size()), brief(hash->value), right};
    }

    [[nodiscard]] Witness show(Sentence caption, std::string_view path, std::size_t focus) const override {
        return {std::move(caption), std::make_shared<const PathEvidence>(std::string(path), focus)};
    }

    [[nodiscard]] Sentence describe_end(std::string_view path) const override {
        return witness_of(maze_, std::string(path), replay(maze_, path), {}).caption;
    }

private:
    const Paths& paths_;
    const Maze& maze_ = paths_.maze;
};

} // namespace

std::shared_ptr<const Claims> make_claims(const InputPtr& input, const Task& task, const Limits& /*limits*/) {
    return std::make_shared<const VaultClaims>(std::make_shared<const Paths>(input, task));
}

} // namespace searchlight::vault
