// An event with a path claims that it is legal, `md5=` how its hash begins, and `@found` that it reaches the vault.
#include <fmt/format.h>

#include <deque>

#include "solvers/vault/diagnosis/mistakes.hpp"

namespace searchlight::vault {
namespace {

bool begins_hash(const EventField& claimed, const Digest& digest) {
    return digest.hex().starts_with(lower_case(claimed.value));
}

// The legal paths that have been needed so far, so that each is hashed once.
class VaultChecker final : public Checker {
public:
    VaultChecker(const Maze& maze, int part) : maze_(maze), part_(part), paths_{{.digest = maze.hash("")}} {}

    Judgement check(const EventLine& event, const Location& where, int /*line*/) override {
        if (where.route.empty()) return {};
        std::uint32_t at = 0;
        for (std::size_t moves = 1; moves <= where.path.size(); ++moves) {
            at = extend(at, where.path.substr(0, moves));
            if (at == illegal) return Judgement::of(false);
        }
        paths_[at].named = true;
        if (paths_[at].room == maze_.grid.vault()) fewest_moves_ = std::min(fewest_moves_, where.path.size());
        if (event.kind == "found" && paths_[at].room == maze_.grid.vault()) last_arrival_ = where.path;
        const EventField* hash = event.field("md5");
        return Judgement::of((hash == nullptr || begins_hash(*hash, paths_[at].digest)) &&
                             (event.kind != "found" || paths_[at].room == maze_.grid.vault()));
    }

    Unclaimed unclaimed(const Limits& limits) override {
        constexpr std::size_t most_queued = 100'000;
        if (part_ == 1) return miss_of_shortest(limits);
        const std::size_t most_paths = paths_.size() + 1'000'000;
        std::int64_t count = 0;
        std::string first;
        std::deque<std::pair<std::uint32_t, std::string>> queue{{0, ""}};
        for (; !queue.empty(); queue.pop_front()) {
            if (paths_.size() > most_paths || queue.size() > most_queued || limits.expired()) break;
            for (const char move : door_letters) {
                std::string path = queue.front().second + move;
                const std::uint32_t next = extend(queue.front().first, path);
                if (next == illegal) continue;
                if (!paths_[next].named && count++ == 0) first = path;
                queue.emplace_back(next, std::move(path));
            }
        }
        if (count > 0) return {count, "path", show_missing(count, queue.empty(), first)};
        return {.shown = {queue.empty() ? "No legal path is missing."
                                        : "The tree is too big to tell whether a path is missing."}};
    }

    Appraisal appraise(const Limits& limits) override {
        if (last_arrival_.empty()) return {};
        const Witness end = witness_of(maze_, last_arrival_, replay(maze_, last_arrival_), limits);
        return {.verdict = {.evidence = end.evidence}, .details = {{end.caption}}};
    }

private:
    static constexpr std::uint32_t illegal = 0; // no move leads to the empty path

    struct LegalPath {
        Digest digest;
        Place room = Rooms::start;
        bool named = false;
        std::array<std::uint32_t, 4> longer{}; // by door, once it has been needed
    };

    // `path` is that of `from`, and one more move.
    std::uint32_t extend(std::uint32_t from, std::string_view path) {
        const Door door = door_of(path.back());
        if (paths_[from].longer[door] != illegal) return paths_[from].longer[door];
        const Place room = paths_[from].room;
        if (room == maze_.grid.vault() || maze_.state(room, paths_[from].digest, door) != DoorState::open)
            return illegal;
        paths_.push_back({md5_.of(maze_.passcode, path), maze_.grid.behind(room, door)});
        return paths_[from].longer[door] = paths_.size() - 1;
    }

    // Part 1 needs no particular paths, so none counts as missing. But it shows where the program left the shortest.
    Unclaimed miss_of_shortest(const Limits& limits) {
        const auto shortest = traverse(maze_, Goal::shortest, with_little_memory(limits)).shortest;
        if (!shortest || fewest_moves_ == shortest->size()) return {};
        std::size_t followed = 0;
        for (std::uint32_t at = 0, moves = 1; moves <= shortest->size(); ++moves) {
            at = extend(at, shortest->substr(0, moves));
            if (paths_[at].named) followed = moves;
        }
        if (followed + 1 == shortest->size()) return {}; // it may just not print its arrivals
        const std::string before = shortest->substr(0, followed);
        const std::string caption =
            fmt::format("It named no shortest path. One goes on from {} by {}, which it never tried: the {}.",
                        abridged(before), (*shortest)[followed], describe_doors(maze_, maze_.hash(before)));
        const auto evidence = std::make_shared<const PathEvidence>(shortest->substr(0, followed + 1), followed);
        return {.shown = {secret(caption, "It named no shortest path."), evidence}};
    }

    [[nodiscard]] Witness show_missing(std::int64_t count, bool exact, const std::string& path) const {
        const std::string before = path.substr(0, path.size() - 1);
        const std::string caption =
            fmt::format("{}{} never named{} {}: after {}, {}.", exact ? "" : "At least ",
                        counted(count, "legal path was", "legal paths were"), count == 1 ? ":" : ". The shortest is",
                        abridged(path), abridged(before), describe_doors(maze_, maze_.hash(before)));
        return {caption, std::make_shared<const PathEvidence>(path, before.size())};
    }

    const Maze& maze_;
    int part_;
    std::size_t fewest_moves_ = SIZE_MAX; // of an arrival that was named
    std::string last_arrival_;
    Md5 md5_;
    std::vector<LegalPath> paths_;
};

class VaultClaims final : public Claims {
public:
    VaultClaims(Places its_places, Maze maze, int part)
        : Claims(std::move(its_places)), maze_(std::move(maze)), part_(part) {
        best_name = part == 1 ? "shortest" : "longest";
        aim = part == 1 ? Aim::least : Aim::most;
        node = "path";
        depth = "moves";
        revisits_places = true;
    }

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

    [[nodiscard]] std::unique_ptr<Checker> checker() const override {
        return std::make_unique<VaultChecker>(maze_, part_);
    }

    [[nodiscard]] Discrepancy explain(const EventLine& event, const Location& where, int /*earlier*/) const override {
        const std::string path(where.path);
        const Walk walk = replay(maze_, path);
        Discrepancy found{.witness = {.evidence = std::make_shared<const PathEvidence>(path, walk.moves())}};
        const EventField* hash = event.field("md5");
        const bool legal = walk.moves() == path.size();
        if (legal && hash != nullptr && !begins_hash(*hash, walk.digest)) {
            const std::string right = walk.digest.hex().substr(0, hash->value.size());
            found.claimed = brief(hash->value);
            found.right = right;
            found.witness.caption = fmt::format("says that the hash for {} begins {}, but that of {} + {} begins {}.",
                                                abridged(path), brief(hash->value), brief(maze_.passcode),
                                                path.empty() ? "nothing" : abridged(path), right);
            return found;
        }
        found.claimed = path;
        found.witness.caption = fmt::format("{} {}. {}", legal ? "claims to reach the vault by" : "takes the path",
                                            abridged(path), describe_end(maze_, path, walk));
        if (event.kind == "cut" && walk.moves() + 1 == path.size())
            found.witness.caption.full += " To show that you reject a move, print the path without it.";
        // The moves up to the vault may be the answer to either part.
        if (walk.end == Walk::End::past_vault)
            found.witness.caption.without_secrets =
                "takes a path that reaches the vault, and must end there, but goes on.";
        return found;
    }

    [[nodiscard]] std::int64_t best_after(std::int64_t best, const EventLine& event,
                                          const Location& where) const override {
        if (event.kind != "found" || where.path.empty()) return best;
        const std::int64_t moves = std::ssize(where.path);
        return best == 0 || (part_ == 1 ? moves < best : moves > best) ? moves : best;
    }

    [[nodiscard]] std::optional<PathMark> path_of(const Location& where, std::span<const Place> branch,
                                                  Role role) const override {
        const bool from_start =
            !branch.empty() && std::ranges::count(branch, nowhere) == 0 && branch[0] == Rooms::start;
        if (where.route.empty() && !from_start) return std::nullopt;
        const std::string path = where.route.empty() ? maze_.grid.path_through(branch) : std::string(where.path);
        return role == Role::found ? best_path_mark(maze_.grid, part_, path) : path_mark(maze_.grid, path);
    }

    [[nodiscard]] std::string node_name(const TreeNode& named) const override {
        if (named.place == nowhere || named.other == nowhere) return {};
        return {letter(maze_.grid.door_between(named.other, named.place))};
    }

private:
    Maze maze_;
    int part_;
};

} // namespace

std::shared_ptr<const Claims> make_claims(const InputPtr& input, const Task& task, const Limits& /*limits*/) {
    return std::make_shared<const VaultClaims>(places(input, task), Maze::of(*input, task), task.part);
}

} // namespace searchlight::vault
