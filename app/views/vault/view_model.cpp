#include "app/views/vault/view_model.hpp"

#include <bit>

#include "solvers/vault/evidence.hpp"

namespace searchlight::vault {
namespace {

using ui::Stage;
using Source = Subject::Source;

Tone tone_of(int part) { return part == 1 ? Tone::shortest : Tone::longest; }

const SearchTree* first_tree(const Stage& stage) {
    const Index* index = stage.session.playback.lane()->index();
    return index != nullptr ? &index->tree : nullptr;
}

std::string path_to(const SearchTree& tree, const Grid& grid, Node node) {
    std::vector<Place> rooms;
    for (; tree[node].parent != no_node; node = tree[node].parent) rooms.push_back(tree[node].place);
    std::ranges::reverse(rooms);
    return path_through(grid, rooms);
}

// Stands after some moves of the route, facing its next door.
void stand(Subject& subject, std::size_t moves) {
    const std::string& path = subject.route.path;
    moves = std::min(moves, path.size());
    subject.hashed = path.substr(0, moves);
    subject.walked = static_cast<float>(moves);
    subject.tried = moves < path.size() ? std::optional(door_of(path[moves])) : std::nullopt;
}

void show(Subject& subject, Source source, Route route) {
    subject.source = source;
    subject.route = std::move(route);
    stand(subject, subject.route.path.size());
}

// A path that arrives is drawn whole, with the hash that opens its last door.
void face_the_vault(Subject& subject) {
    const std::string& path = subject.route.path;
    if (rooms_along(subject.maze.grid, path).back() != subject.maze.grid.vault()) return;
    stand(subject, path.size() - 1);
    subject.walked = static_cast<float>(path.size());
}

std::vector<Route> bests_of(const Stage& stage, const Exploration* search) {
    std::vector<Route> bests;
    if (!stage.spoilers || stage.session.mode() == Mode::play) return bests;
    const int own = stage.session.task().part;
    for (const int part : {3 - own, own}) {
        if (const std::string* solved = stage.solved ? solved_path(stage.session, part) : nullptr) {
            bests.push_back({*solved, tone_of(part)});
        } else if (stage.solved && (part == own || !stage.lane.finished())) {
            continue; // an export solves only its own part, so there a finished search stands in for the other
        } else if (const auto& path = part == 1 ? search->shortest : search->longest; path && part <= own) {
            bests.push_back({path->text(), tone_of(part)});
        }
    }
    return bests;
}

void show_best(Subject& subject, int part) {
    if (subject.bests.empty() || subject.bests.back().tone != tone_of(part)) return;
    show(subject, Source::best, subject.bests.back());
    face_the_vault(subject);
}

void show_tour(Subject& subject, float tour) {
    const float along = std::clamp(tour, 0.0F, 1.0F) * static_cast<float>(subject.route.path.size());
    const auto moves = std::min(static_cast<std::size_t>(along), subject.route.path.size() - 1);
    stand(subject, moves);
    // A short walk pauses in each room, so that its hash can be read.
    constexpr std::size_t most_readable = 40;
    const bool slow = subject.route.path.size() <= most_readable;
    const float within = along - static_cast<float>(moves);
    subject.walked += slow ? std::clamp(2 * within - 1, 0.0F, 1.0F) : within;
    subject.steady = slow || tour >= 1;
}

void show_exhibit(Subject& subject, const Stage& stage) {
    const auto& trail = static_cast<const Trail&>(*stage.exhibit);
    if (trail.newline_hashed) subject.maze.passcode += '\n';
    const std::string* right = solved_path(stage.session, stage.session.task().part);
    const bool may_be_right = right == nullptr || *right == trail.path;
    if (!stage.spoilers && stage.session.mode() == Mode::diagnose && may_be_right)
        return show(subject, Source::exhibit, {});

    constexpr std::size_t most_beyond = 1000;
    const std::string_view path = std::string_view(trail.path).substr(0, trail.focus + most_beyond);
    show(subject, Source::exhibit, {std::string(path.substr(0, rooms_along(subject.maze.grid, path).size() - 1))});
    if (trail.focus >= path.size()) return face_the_vault(subject);
    stand(subject, trail.focus);
    subject.tried = door_of(path[trail.focus]);
}

// The best path changes in every frame of a fast search, and would shimmer: this is the one of a moment ago.
void show_recent_best(Subject& subject, const Stage& stage) {
    const auto hold = static_cast<std::int64_t>(std::bit_floor(static_cast<std::uint64_t>(stage.rate * 0.7)));
    const auto& bests = stage.index->bests;
    const auto later = std::ranges::upper_bound(bests, stage.run->position() / hold * hold, {}, &BestSoFar::position);
    if (!stage.spoilers || later == bests.begin()) return;
    const SearchTree& tree = stage.index->tree;
    const Node opened = tree.opened_by(std::prev(later)->position);
    // A tree that was cut short may not hold it.
    if (opened == 0 || tree[opened - 1].opened != std::prev(later)->position)
        return show_best(subject, stage.session.task().part);
    show(subject, Source::best, {path_to(tree, subject.maze.grid, opened - 1), tone_of(stage.session.task().part)});
}

void show_step(Subject& subject, const Stage& stage) {
    const Step& step = stage.run->step();
    const Kind kind = stage.run->position() == 0 ? Kind::start : kind_of(step);
    if (stage.blurred()) {
        show_recent_best(subject, stage);
        subject.hashed = stage.spoilers ? subject.search->path.text() : "";
        subject.tried.reset();
        subject.steady = false;
        return;
    }
    if (!stage.spoilers && (kind == Kind::best || kind == Kind::arrive)) return;
    show(subject, Source::step, {subject.search->path.text()});
    if (kind == Kind::enter || kind == Kind::branch) {
        subject.walked -= 1 - stage.ease;
    } else if (kind == Kind::wall) {
        subject.tried = static_cast<Door>(step.extra);
    } else if (kind != Kind::start && step.other != nowhere) {
        subject.tried = subject.maze.grid.door_between(step.other, step.place);
        if (kind == Kind::too_long) return;
        subject.route.path += letter(*subject.tried);
        subject.walked += stage.ease;
    }
}

} // namespace

ui::Colour colour_of(Tone tone) {
    return tone == Tone::in_hand ? ui::theme().current : tone == Tone::shortest ? ui::theme().found : ui::category(0);
}

Subject subject_of(const Stage& stage, const Choices& choices) {
    const Session& session = stage.session;
    const int part = session.task().part;
    Subject subject{.maze = Maze::of(*session.input(), session.task())};
    if (stage.run != nullptr) subject.search = &stage.run->state().as<Exploration>();
    subject.bests = bests_of(stage, subject.search);

    const bool selection_leads = stage.solved || choices.selection_leads;
    if (session.mode() == Mode::play) {
        show(subject, Source::hand, {path_through(subject.maze.grid, session.moves())});
    } else if (auto path = selection_leads && !stage.tour ? selected_path(stage) : std::nullopt) {
        show(subject, Source::selection, {std::move(*path)});
        face_the_vault(subject);
    } else if (stage.exhibit != nullptr) {
        show_exhibit(subject, stage);
    } else if (stage.solved || subject.search->finished) {
        show_best(subject, part);
        if (stage.tour && subject.source == Source::best) show_tour(subject, *stage.tour);
    } else {
        show_step(subject, stage);
    }
    if (choices.cursor && subject.steady && !stage.tour) stand(subject, *choices.cursor);

    const bool both = choices.other_path[part - 1] && subject.source == Source::best && subject.steady && !stage.tour;
    if (both && subject.bests.size() == 2) subject.aside = subject.bests[0];
    subject.room = rooms_along(subject.maze.grid, subject.hashed).back();
    subject.digest = subject.maze.hash(subject.hashed);
    return subject;
}

std::vector<Place> rooms_along(const Grid& grid, std::string_view path) {
    std::vector<Place> rooms{Grid::start};
    for (const char move : path) {
        const Place next = grid.behind(rooms.back(), door_of(move));
        if (next == nowhere) break;
        rooms.push_back(next);
    }
    return rooms;
}

std::string path_through(const Grid& grid, std::span<const Place> rooms) {
    std::string path;
    Place from = Grid::start;
    for (const Place to : rooms) path += letter(grid.door_between(std::exchange(from, to), to));
    return path;
}

const std::string* solved_path(const Session& session, int part) {
    const Solution* solution = session.answers.of(part);
    return solution != nullptr && solution->evidence ? &static_cast<const Trail&>(*solution->evidence).path : nullptr;
}

std::optional<std::string> selected_path(const Stage& stage) {
    const SearchTree* tree = first_tree(stage);
    const Node selected = stage.session.selection().node;
    if (tree == nullptr || selected >= tree->size()) return std::nullopt;
    const Grid grid = Grid::of(stage.session.task());
    if (!stage.spoilers && (*tree)[selected].place == grid.vault()) return std::nullopt;
    return path_to(*tree, grid, selected);
}

void select_path(const Stage& stage, std::string_view path) {
    const SearchTree* tree = first_tree(stage);
    if (tree == nullptr || tree->size() == 0) return;
    const std::vector<Place> rooms = rooms_along(Grid::of(stage.session.task()), path);
    // A child comes after its parent, so one pass follows the whole path.
    Node found = 0;
    std::size_t moves = 0;
    for (Node node = 1; node < tree->size() && moves + 1 < rooms.size(); ++node) {
        if ((*tree)[node].parent != found || (*tree)[node].place != rooms[moves + 1]) continue;
        found = node;
        ++moves;
    }
    if (moves < path.size()) return stage.notify("The first of the two searches never tries that path.");
    stage.select({.place = rooms.back(), .node = found});
}

} // namespace searchlight::vault
