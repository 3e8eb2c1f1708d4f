#include "app/views/vault/view_model.hpp"

#include <bit>

#include "solvers/vault/evidence.hpp"

namespace searchlight::vault {
namespace {

using ui::Frame;
using Source = ViewModel::Source;

PathKind kind_for_part(int part) { return part == 1 ? PathKind::shortest : PathKind::longest; }

const SearchTree* first_tree(const Frame& frame) {
    const Index* index = frame.session.playback.first_run()->index();
    return index != nullptr ? &index->tree : nullptr;
}

std::string path_to(const SearchTree& tree, const Rooms& grid, Node node) {
    std::vector<Place> rooms;
    for (; tree[node].parent != no_node; node = tree[node].parent) rooms.push_back(tree[node].place);
    std::ranges::reverse(rooms);
    return path_through(grid, rooms);
}

// Stands after some moves of the route, facing its next door.
void stand(ViewModel& model, std::size_t moves) {
    const std::string& path = model.route.path;
    moves = std::min(moves, path.size());
    model.hashed = path.substr(0, moves);
    model.walked = static_cast<float>(moves);
    model.tried = moves < path.size() ? std::optional(door_of(path[moves])) : std::nullopt;
}

void show(ViewModel& model, Source source, Route route) {
    model.source = source;
    model.route = std::move(route);
    stand(model, model.route.path.size());
}

// A path that arrives is drawn whole, with the hash that opens its last door.
void face_the_vault(ViewModel& model) {
    const std::string& path = model.route.path;
    if (rooms_along(model.maze.grid, path).back() != model.maze.grid.vault()) return;
    stand(model, path.size() - 1);
    model.walked = static_cast<float>(path.size());
}

std::vector<Route> bests_of(const Frame& frame, const SearchState* search) {
    std::vector<Route> bests;
    if (!frame.spoilers || frame.session.mode() == Mode::play) return bests;
    const int own = frame.session.task().part;
    for (const int part : {3 - own, own}) {
        if (const std::string* solved = frame.solved ? solved_path(frame.session, part) : nullptr) {
            bests.push_back({*solved, kind_for_part(part)});
        } else if (frame.solved && (part == own || !frame.algorithm_run.finished())) {
            continue; // an export solves only its own part, so there a finished search stands in for the other
        } else if (const auto& path = part == 1 ? search->shortest : search->longest; path && part <= own) {
            bests.push_back({path->text(), kind_for_part(part)});
        }
    }
    return bests;
}

void show_best(ViewModel& model, int part) {
    if (model.bests.empty() || model.bests.back().kind != kind_for_part(part)) return;
    show(model, Source::best, model.bests.back());
    face_the_vault(model);
}

void show_walk(ViewModel& model, float result_progress) {
    const float along = std::clamp(result_progress, 0.0F, 1.0F) * static_cast<float>(model.route.path.size());
    const auto moves = std::min(static_cast<std::size_t>(along), model.route.path.size() - 1);
    stand(model, moves);
    // A short walk pauses in each room, so that its hash can be read.
    constexpr std::size_t most_readable = 40;
    const bool slow = model.route.path.size() <= most_readable;
    const float within = along - static_cast<float>(moves);
    model.walked += slow ? std::clamp(2 * within - 1, 0.0F, 1.0F) : within;
    model.steady = slow || result_progress >= 1;
}

void show_evidence(ViewModel& model, const Frame& frame) {
    const auto& trail = static_cast<const PathEvidence&>(*frame.evidence);
    if (trail.newline_hashed) model.maze.passcode += '\n';
    const std::string* right = solved_path(frame.session, frame.session.task().part);
    const bool may_be_right = right == nullptr || *right == trail.path;
    if (!frame.spoilers && frame.session.mode() == Mode::diagnose && may_be_right)
        return show(model, Source::evidence, {});

    constexpr std::size_t most_beyond = 1000;
    const std::string_view path = std::string_view(trail.path).substr(0, trail.focus + most_beyond);
    show(model, Source::evidence, {std::string(path.substr(0, rooms_along(model.maze.grid, path).size() - 1))});
    if (trail.focus >= path.size()) return face_the_vault(model);
    stand(model, trail.focus);
    model.tried = door_of(path[trail.focus]);
}

// The best path changes in every frame of a fast search, and would shimmer: this is the one of a moment ago.
void show_recent_best(ViewModel& model, const Frame& frame) {
    const auto hold = static_cast<std::int64_t>(std::bit_floor(static_cast<std::uint64_t>(frame.rate * 0.7)));
    const auto& bests = frame.index->bests;
    const auto later = std::ranges::upper_bound(bests, frame.run->position() / hold * hold, {}, &BestSoFar::position);
    if (!frame.spoilers || later == bests.begin()) return;
    const SearchTree& tree = frame.index->tree;
    const Node opened = tree.opened_by(std::prev(later)->position);
    // A tree that was cut short may not hold it.
    if (opened == 0 || tree[opened - 1].opened != std::prev(later)->position)
        return show_best(model, frame.session.task().part);
    show(model, Source::best, {path_to(tree, model.maze.grid, opened - 1), kind_for_part(frame.session.task().part)});
}

void show_step(ViewModel& model, const Frame& frame) {
    const Step& step = frame.run->step();
    const Kind kind = frame.run->position() == 0 ? Kind::start : kind_of(step);
    if (frame.too_fast()) {
        show_recent_best(model, frame);
        model.hashed = frame.spoilers ? model.search->path.text() : "";
        model.tried.reset();
        model.steady = false;
        return;
    }
    if (!frame.spoilers && (kind == Kind::best || kind == Kind::arrive)) return;
    show(model, Source::step, {model.search->path.text()});
    if (kind == Kind::enter || kind == Kind::branch) {
        model.walked -= 1 - frame.ease;
    } else if (kind == Kind::wall) {
        model.tried = static_cast<Door>(step.extra);
    } else if (kind != Kind::start && step.other != nowhere) {
        model.tried = model.maze.grid.door_between(step.other, step.place);
        if (kind == Kind::too_long) return;
        model.route.path += letter(*model.tried);
        model.walked += frame.ease;
    }
}

} // namespace

ui::Colour colour_of(PathKind kind) {
    return kind == PathKind::in_hand    ? ui::theme().current
           : kind == PathKind::shortest ? ui::theme().found
                                        : ui::category(0);
}

ViewModel view_model_of(const Frame& frame, const Choices& choices) {
    const Session& session = frame.session;
    const int part = session.task().part;
    ViewModel model{.maze = Maze::of(*session.input(), session.task())};
    if (frame.run != nullptr) model.search = &frame.run->state().as<SearchState>();
    model.bests = bests_of(frame, model.search);

    const bool selection_leads = frame.solved || choices.selection_leads;
    if (session.mode() == Mode::play) {
        show(model, Source::hand, {path_through(model.maze.grid, session.moves())});
    } else if (auto path = selection_leads && !frame.result_progress ? selected_path(frame) : std::nullopt) {
        show(model, Source::selection, {std::move(*path)});
        face_the_vault(model);
    } else if (frame.evidence != nullptr) {
        show_evidence(model, frame);
    } else if (frame.solved || model.search->finished) {
        show_best(model, part);
        if (frame.result_progress && model.source == Source::best) show_walk(model, *frame.result_progress);
    } else {
        show_step(model, frame);
    }
    if (choices.cursor && model.steady && !frame.result_progress) stand(model, *choices.cursor);

    const bool both =
        choices.other_path[part - 1] && model.source == Source::best && model.steady && !frame.result_progress;
    if (both && model.bests.size() == 2) model.aside = model.bests[0];
    model.room = rooms_along(model.maze.grid, model.hashed).back();
    model.digest = model.maze.hash(model.hashed);
    return model;
}

std::vector<Place> rooms_along(const Rooms& grid, std::string_view path) {
    std::vector<Place> rooms{Rooms::start};
    for (const char move : path) {
        const Place next = grid.behind(rooms.back(), door_of(move));
        if (next == nowhere) break;
        rooms.push_back(next);
    }
    return rooms;
}

std::string path_through(const Rooms& grid, std::span<const Place> rooms) {
    std::string path;
    Place from = Rooms::start;
    for (const Place to : rooms) path += letter(grid.door_between(std::exchange(from, to), to));
    return path;
}

const std::string* solved_path(const Session& session, int part) {
    const Solution* solution = session.answers.of(part);
    return solution != nullptr && solution->evidence ? &static_cast<const PathEvidence&>(*solution->evidence).path
                                                     : nullptr;
}

std::optional<std::string> selected_path(const Frame& frame) {
    const SearchTree* tree = first_tree(frame);
    const Node selected = frame.session.selection().node;
    if (tree == nullptr || selected >= tree->size()) return std::nullopt;
    const Rooms grid = Rooms::of(frame.session.task());
    if (!frame.spoilers && (*tree)[selected].place == grid.vault()) return std::nullopt;
    return path_to(*tree, grid, selected);
}

void select_path(const Frame& frame, std::string_view path) {
    const SearchTree* tree = first_tree(frame);
    if (tree == nullptr || tree->size() == 0) return;
    const std::vector<Place> rooms = rooms_along(Rooms::of(frame.session.task()), path);
    // A child comes after its parent, so one pass follows the whole path.
    Node found = 0;
    std::size_t moves = 0;
    for (Node node = 1; node < tree->size() && moves + 1 < rooms.size(); ++node) {
        if ((*tree)[node].parent != found || (*tree)[node].place != rooms[moves + 1]) continue;
        found = node;
        ++moves;
    }
    if (moves < path.size()) return frame.notify("The first of the two searches never tries that path.");
    frame.select({.place = rooms.back(), .node = found});
}

} // namespace searchlight::vault
