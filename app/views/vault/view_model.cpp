#include "app/views/vault/view_model.hpp"

#include <algorithm>
#include <bit>

#include "solvers/space/search.hpp"
#include "solvers/vault/paths.hpp"

namespace searchlight::vault {
namespace {

using space::Kind;
using space::kind_of;
using space::Progress;
using ui::Frame;
using Source = ViewModel::Source;

// Stands after some moves of the path, facing its next door.
void stand(ViewModel& model, std::size_t moves) {
    moves = std::min(moves, model.path.size());
    model.hashed = model.path.substr(0, moves);
    model.mark.until = static_cast<float>(moves);
    model.tried = moves < model.path.size() ? std::optional(door_of(model.path[moves])) : std::nullopt;
}

void show(ViewModel& model, Source source, PathMark mark) {
    std::vector<Place> rooms(mark.waypoints.size());
    std::ranges::transform(mark.waypoints, rooms.begin(), &PathMark::Waypoint::place);
    model.source = source;
    model.path = model.maze.grid.path_through(rooms);
    model.mark = std::move(mark);
    stand(model, model.path.size());
}

// A path that arrives is drawn whole, with the hash that opens its last door.
void face_the_vault(ViewModel& model) {
    if (model.mark.waypoints.back().place != model.maze.grid.vault()) return;
    stand(model, model.path.size() - 1);
    model.mark.until = static_cast<float>(model.path.size());
}

bool answers(const PathMark& best, int part) { return is_shortest(best) == (part == 1); }

std::vector<PathMark> bests_of(const Frame& frame, const ViewModel& model) {
    std::vector<PathMark> bests;
    if (frame.mode == Mode::play) return bests;
    const int own = frame.task.part;
    for (const int part : {3 - own, own}) {
        if (const std::string* solved = frame.solved ? path_of(frame.solution(part)) : nullptr) {
            bests.push_back(best_path_mark(model.maze.grid, part, *solved));
        } else if (!frame.solved || (part != own && frame.algorithm_run.finished())) {
            // An export solves only its own part, so there a finished search stands in for the other.
            std::ranges::copy_if(model.search.paths, std::back_inserter(bests),
                                 [&](const PathMark& path) { return path.role == Role::found && answers(path, part); });
        }
    }
    return bests;
}

void show_best(ViewModel& model, int part) {
    if (model.bests.empty() || !answers(model.bests.back(), part)) return;
    show(model, Source::best, model.bests.back());
    face_the_vault(model);
}

void show_walk(ViewModel& model, float progress) {
    const float along = std::clamp(progress, 0.0F, 1.0F) * static_cast<float>(model.path.size());
    const auto moves = std::min(static_cast<std::size_t>(along), model.path.size() - 1);
    stand(model, moves);
    // A short walk pauses in each room, so that its hash can be read.
    constexpr std::size_t most_readable = 40;
    const bool slow = model.path.size() <= most_readable;
    const float within = along - static_cast<float>(moves);
    model.mark.until += slow ? std::clamp(2 * within - 1, 0.0F, 1.0F) : within;
    model.steady = slow || progress >= 1;
}

void show_evidence(ViewModel& model, const Frame& frame, const PathEvidence& evidence) {
    if (evidence.newline_hashed) model.maze.passcode += '\n';
    model.source = Source::evidence;
    const std::string* right = path_of(frame.secret_solution());
    // The end of a log shows a path that the program has not found.
    const bool never_named = frame.discrepancy != nullptr && frame.algorithm_run.finished();
    const bool telling = never_named || right == nullptr || *right == evidence.path;
    if (frame.spoilers.hidden() && frame.mode != Mode::check && telling) return;

    constexpr std::size_t most_beyond = 1000;
    const std::string_view path = std::string_view(evidence.path).substr(0, evidence.focus + most_beyond);
    show(model, Source::evidence, path_mark(model.maze.grid, path));
    if (evidence.focus >= path.size()) return face_the_vault(model);
    stand(model, evidence.focus);
    model.tried = door_of(path[evidence.focus]);
}

// The best path changes in every frame of a fast search, and would flicker: this is the one of a moment ago.
void show_recent_best(ViewModel& model, const Frame& frame) {
    const auto hold = static_cast<std::int64_t>(std::bit_floor(static_cast<std::uint64_t>(frame.rate * 0.7)));
    const auto& bests = frame.index->bests;
    const auto later = std::ranges::upper_bound(bests, frame.run->position() / hold * hold, {}, &BestSoFar::position);
    if (model.bests.empty() || later == bests.begin()) return;
    const SearchTree& tree = frame.index->tree;
    const Node opened = tree.opened_by(std::prev(later)->position);
    // A tree that was cut short may not hold it.
    if (opened == 0 || tree[opened - 1].opened != std::prev(later)->position) return show_best(model, frame.task.part);
    const Rooms& rooms = model.maze.grid;
    show(model, Source::best, best_path_mark(rooms, frame.task.part, rooms.path_through(tree.places_to(opened - 1))));
}

bool enters(const Step& step) { return kind_of(step) == Kind::enter || kind_of(step) == Kind::branch; }

// The door of the room in hand that one of the vault's own steps is about.
std::optional<Door> door_tried(const Rooms& rooms, const Step& step) {
    if (kind_of(step) == Kind::wall) return static_cast<Door>(step.extra);
    if (enters(step) || step.other == nowhere) return std::nullopt;
    return rooms.door_between(step.other, step.place);
}

void show_last_room(ViewModel& model, const Frame& frame, const Progress& now) {
    const auto& search = dynamic_cast<const space::SpaceSearch&>(frame.run->search());
    const auto& paths = dynamic_cast<const Paths&>(search.space());
    model.source = Source::step;
    model.path_hidden = true;
    model.room = paths.place(now.hand.state);
    model.mark = PathMark::through({&model.room, 1}, Role::current);
    model.digest = paths.digest(now.hand.state);
    if (frame.step() != nullptr) model.tried = door_tried(model.maze.grid, *frame.step());
}

// The door that a step is about, and the motion through it.
void show_door(ViewModel& model, const Frame& frame, const Step& step) {
    model.tried = door_tried(model.maze.grid, step);
    if (enters(step)) {
        model.mark.until -= 1 - frame.ease;
    } else if (step.other != nowhere && kind_of(step) != Kind::too_long) {
        model.path += letter(*model.tried);
        model.mark.waypoints.push_back({step.place, model.mark.duration() + 1});
        model.mark.until += frame.ease;
    }
    // A step that only looks through a door is about the room beyond it.
    const Step& before = frame.algorithm_run.previous();
    if (model.tried || model.mark.until < static_cast<float>(model.path.size())) return;
    model.jumped_from = enters(before) || before.other == nowhere ? before.place : before.other;
}

void show_step(ViewModel& model, const Frame& frame) {
    const auto in_hand = std::ranges::find(model.search.paths, Role::current, &PathMark::role);
    if (in_hand != model.search.paths.end()) show(model, Source::step, *in_hand);
    if (frame.too_fast()) {
        std::string hashed = frame.spoilers.text(secret(model.path, ""));
        show(model, Source::nothing, path_mark(model.maze.grid, ""));
        show_recent_best(model, frame);
        model.hashed = std::move(hashed);
        model.tried.reset();
        model.steady = false;
    } else if (frame.hides_branches()) {
        show_last_room(model, frame, *frame.state<Progress>());
    } else if (model.source == Source::step && frame.step() != nullptr && frame.state<Progress>() != nullptr) {
        show_door(model, frame, *frame.step());
    }
}

} // namespace

ViewModel view_model_of(const Frame& frame, const Choices& choices) {
    const int part = frame.task.part;
    ViewModel model{.maze = Maze::of(*frame.input, frame.task), .search = frame.marks()};
    const Rooms& rooms = model.maze.grid;
    model.mark = path_mark(rooms, "");
    model.bests = bests_of(frame, model);

    const bool selection_leads = (frame.solved || choices.selection_leads) && !frame.result_progress;
    if (frame.mode == Mode::play) {
        std::vector<Place> walked{Rooms::start};
        std::ranges::copy(frame.moves, std::back_inserter(walked));
        show(model, Source::hand, PathMark::through(walked, Role::current));
    } else if (const auto path = selection_leads ? selected_path(frame) : std::nullopt) {
        show(model, Source::selection, path_mark(rooms, *path));
        face_the_vault(model);
    } else if (const auto* evidence = dynamic_cast<const PathEvidence*>(frame.evidence)) {
        show_evidence(model, frame, *evidence);
    } else if (frame.solved || frame.algorithm_run.finished()) {
        show_best(model, part);
        if (frame.result_progress && model.source == Source::best) show_walk(model, *frame.result_progress);
    } else {
        show_step(model, frame);
    }
    const bool at_rest = model.steady && !frame.result_progress;
    if (choices.cursor && at_rest) stand(model, *choices.cursor);
    if (choices.other_path[part - 1] && model.source == Source::best && at_rest && model.bests.size() == 2)
        model.aside = model.bests[0];

    if (model.path_hidden) return model;
    model.room = rooms.along(model.hashed).back();
    model.digest = model.maze.hash(model.hashed);
    return model;
}

const std::string* path_of(const Solution* solution) {
    return solution != nullptr && solution->evidence ? &dynamic_cast<const PathEvidence&>(*solution->evidence).path
                                                     : nullptr;
}

std::optional<std::string> selected_path(const Frame& frame) {
    const std::vector<Place> rooms = frame.selected_branch();
    return rooms.empty() ? std::nullopt : std::optional(Rooms::of(frame.task).path_through(rooms));
}

} // namespace searchlight::vault
