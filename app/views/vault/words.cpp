#include "app/views/vault/words.hpp"

#include <fmt/core.h>

#include "app/ui/widgets.hpp"
#include "app/views/common/hand_play.hpp"
#include "app/views/common/rooms_view.hpp"
#include "app/views/vault/doors.hpp"
#include "app/views/vault/hand_play.hpp"
#include "solvers/text/words.hpp"

namespace searchlight::vault {
namespace {

using namespace ui;
using Source = ViewModel::Source;

std::string moves_of(std::string_view path) { return counted(std::ssize(path), "move"); }

std::string standing(const ViewModel& model) {
    return fmt::format("in room {}, {}", model.maze.grid.name(model.room), describe_doors(model.maze, model.digest));
}

std::string next_move(const ViewModel& model) {
    return fmt::format("Move {} goes {}: {}.", grouped(std::ssize(model.hashed) + 1), letter(*model.tried),
                       standing(model));
}

std::string result(const Frame& frame, const ViewModel& model) {
    if (!frame.spoilers)
        return fmt::format("The paths are hidden. At the start, {}.", describe_doors(model.maze, model.digest));
    if (frame.solution == nullptr) return "Solving…";
    const bool stopped = frame.solution->stop != Stop::none;
    if (model.source != Source::best) {
        return stopped ? "No path to the vault has been found yet."
                       : "No path reaches the vault: each one comes to a dead end.";
    }
    const std::string& path = model.route.path;
    if (model.route.kind == PathKind::shortest)
        return fmt::format("The shortest path is {}: {}.", abridged(path), moves_of(path));
    if (stopped)
        return fmt::format("The longest path has at least {}: this tree is too big to search to its end.",
                           moves_of(path));
    return fmt::format("The longest path wanders for {} before it reaches the vault.", moves_of(path));
}

void describe_path(const ViewModel& model, const std::string& path) {
    const Maze& maze = model.maze;
    const Place room = rooms_along(maze.grid, path).back();
    text(abridged(path), theme().current, Face::mono);
    field("Moves", grouped(std::ssize(path)));
    field("Ends in", room == maze.grid.vault() ? "the vault" : "room " + maze.grid.name(room));
    if (room != maze.grid.vault()) {
        const Digest digest = maze.hash(path);
        const bool way_on = std::ranges::any_of(
            all_doors, [&](Door door) { return maze.state(room, digest, door) == DoorState::open; });
        text(fmt::format("Its {}{}.", describe_doors(maze, digest), way_on ? "" : ": a dead end"));
    }
}

void describe_room(const ViewModel& model, Place room) {
    const Rooms& grid = model.maze.grid;
    field("Room", grid.name(room) + (room == Rooms::start ? ", the start" : room == grid.vault() ? ", the vault" : ""));
    if (model.search != nullptr) field("Visits by all paths", grouped(model.search->visits[room]));
    if (!model.route.path.empty())
        field("By the path shown", grouped(std::ranges::count(rooms_along(grid, model.route.path), room)));
    hint("The tree marks each path that ends here.");
}

} // namespace

std::string caption_of(const Frame& frame, const ViewModel& model, const Choices& choices) {
    const bool at_a_move = model.tried && (frame.result_progress || choices.cursor);
    if (model.source == Source::hand && !at_a_move) return progress_by_hand(frame, model);
    if (frame.result_progress && model.source == Source::best && (!model.steady || *frame.result_progress >= 1)) {
        if (*frame.result_progress >= 1) return result(frame, model);
        return fmt::format("Walking the {} path: move {} of {}.",
                           model.route.kind == PathKind::shortest ? "shortest" : "longest",
                           grouped(std::ssize(model.hashed) + 1), grouped(std::ssize(model.route.path)));
    }
    if (at_a_move) return next_move(model);
    if (model.source == Source::evidence) return evidence_caption(frame);
    if (model.source == Source::selection) {
        const std::string& path = model.route.path;
        if (model.tried) return fmt::format("The selected path reaches the vault in {}.", moves_of(path));
        return fmt::format("The selected path has {}: {}.", moves_of(path), standing(model));
    }
    return frame.solved ? result(frame, model) : "";
}

Legend legend_of(const Frame& frame, const ViewModel& model, const Choices& choices) {
    Legend legend;
    const bool by_hand = model.source == Source::hand;
    if (model.source == Source::selection) {
        legend.push_back({"Selected path", theme().current, Swatch::line});
    } else if (by_hand || model.source == Source::evidence) {
        legend.push_back({by_hand || frame.session.mode() == Mode::check ? "Your path" : "The path in question",
                          theme().current, Swatch::line});
    } else if (model.source == Source::step) {
        legend.push_back({"This path", theme().current, Swatch::line});
    } else if (frame.result_progress && model.source == Source::best) {
        legend.push_back({"Walked so far", theme().current, Swatch::line});
    }
    for (const Route& best : model.bests) {
        // In the tree they carry their own labels.
        if (model.source != Source::best || (best.kind != model.route.kind && !model.aside)) continue;
        legend.push_back(
            {best.kind == PathKind::shortest ? "Shortest path" : "Longest path", colour_of(best.kind), Swatch::line});
    }
    if (model.steady) {
        legend.push_back({"Open door", colour_of(DoorState::open), Swatch::triangle});
        legend.push_back({"Open, but to the wall", colour_of(DoorState::walled), Swatch::ring});
    }
    legend.push_back({by_hand        ? "Locked door"
                      : model.steady ? "Locked, or dead end"
                                     : "Dead end",
                      theme().cut, Swatch::cross});
    if (by_hand) return legend;
    if (frame.spoilers) legend.push_back({"Arrival", theme().found, Swatch::diamond});
    if (model.search != nullptr && model.search->queue.size() + model.search->stack.size() > 0) {
        legend.push_back(
            {model.search->stack.empty() ? "In the queue" : "On the stack", theme().frontier, Swatch::disc});
    }
    if (shows_heat(frame, model, choices)) legend.push_back({"Visits per room", 0, Swatch::ramp});
    return legend;
}

void describe_selection(const Frame& frame, const ViewModel& model) {
    const Selection& selection = frame.session.selection();
    if (const auto path = selected_path(frame)) return describe_path(model, *path);
    if (selection.place < model.maze.grid.rooms()) return describe_room(model, selection.place);
    for (const Route& best : model.bests) {
        field(best.kind == PathKind::shortest ? "Shortest" : "Longest", moves_of(best.path), colour_of(best.kind));
    }
    hint("Click a node of the tree to see its path, or a room to see its visits. Scroll to zoom.");
}

} // namespace searchlight::vault
