#include "app/views/vault/view.hpp"

#include <fmt/format.h>

#include "app/ui/widgets.hpp"
#include "solvers/space/progress.hpp"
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

std::string describe_result(const Frame& frame, const ViewModel& model) {
    if (frame.solution() == nullptr) return "Solving…";
    const bool stopped = frame.solution()->stop != Stop::none;
    if (model.source != Source::best) {
        return stopped ? "No path to the vault has been found yet."
                       : "No path reaches the vault: each one comes to a dead end.";
    }
    const std::string& path = model.path;
    if (is_shortest(model.mark)) return fmt::format("The shortest path is {}: {}.", abridged(path), moves_of(path));
    if (stopped)
        return fmt::format("The longest path has at least {}: this tree is too big to search to its end.",
                           moves_of(path));
    return fmt::format("The longest path wanders for {} before it reaches the vault.", moves_of(path));
}

void describe_path(const Frame& frame, const ViewModel& model, const std::string& path) {
    const Maze& maze = model.maze;
    const Place room = maze.grid.along(path).back();
    text(abridged(path), theme().current, Face::mono);
    field("Moves", grouped(std::ssize(path)));
    field("Ends in", room == maze.grid.vault() ? "the vault" : "room " + frame.as_written(maze.grid.name(room)));
    if (room != maze.grid.vault()) {
        const Digest digest = maze.hash(path);
        text(fmt::format("Its {}{}.", describe_doors(maze, digest),
                         maze.is_dead_end(room, digest) ? ": a dead end" : ""));
    }
}

void describe_room(const Frame& frame, const ViewModel& model, Place room) {
    const Rooms& grid = model.maze.grid;
    field("Room", frame.as_written(grid.name(room)) + (room == Rooms::start   ? ", the start"
                                                       : room == grid.vault() ? ", the vault"
                                                                              : ""));
    if (const auto visits = model.search.numbers.values; !visits.empty())
        field("Visits by all paths", grouped(visits[room]));
    if (!model.path.empty()) field("By the path shown", grouped(std::ranges::count(grid.along(model.path), room)));
    hint("The tree marks each path that ends here.");
}

} // namespace

Sentence caption_of(const Frame& frame, const ViewModel& model, const Choices& choices) {
    Sentence result = secret(describe_result(frame, model),
                             "The paths are hidden. At the start, " + describe_doors(model.maze, model.digest) + ".");
    const bool at_a_move = model.tried && (frame.result_progress || choices.cursor);
    if (model.source == Source::hand && !at_a_move) return progress_by_hand(frame, model);
    if (frame.result_progress && model.source == Source::best && (!model.steady || *frame.result_progress >= 1)) {
        if (*frame.result_progress >= 1) return result;
        return fmt::format("Walking the {} path: move {} of {}.", model.mark.label,
                           grouped(std::ssize(model.hashed) + 1), grouped(std::ssize(model.path)));
    }
    if (at_a_move) return next_move(model);
    if (model.source == Source::evidence) return frame.evidence_caption;
    if (model.source == Source::selection) {
        const std::string& path = model.path;
        if (model.tried) return fmt::format("The selected path reaches the vault in {}.", moves_of(path));
        return fmt::format("The selected path has {}: {}.", moves_of(path), standing(model));
    }
    return frame.solved ? result : Sentence();
}

Legend legend_of(const Frame& frame, const ViewModel& model, const Choices& choices) {
    Legend legend;
    const bool by_hand = model.source == Source::hand;
    if (model.source == Source::selection) {
        legend.push_back({"Selected path", theme().current, Swatch::line});
    } else if (by_hand || model.source == Source::evidence) {
        legend.push_back({by_hand || frame.mode == Mode::check ? "Your path" : "The path in question", theme().current,
                          Swatch::line});
    } else if (model.path_hidden) {
        legend.push_back({"This room", theme().current, Swatch::disc});
    } else if (model.source == Source::step) {
        legend.push_back({"This path", theme().current, Swatch::line});
    } else if (frame.result_progress && model.source == Source::best) {
        legend.push_back({"Walked so far", theme().current, Swatch::line});
    }
    for (const PathMark& best : model.bests) {
        // In the tree they carry their own labels.
        if (model.source != Source::best || (best.label != model.mark.label && !model.aside)) continue;
        legend.push_back(
            {is_shortest(best) ? "Shortest path" : "Longest path (× crossings)", colour_of(best), Swatch::line});
    }
    const bool shows_doors = model.steady && (frame.allows("rooms") || frame.allows("hash"));
    if (shows_doors) {
        legend.push_back({"Open door", door_colour(DoorState::open), Swatch::triangle});
        legend.push_back({"Open, but to the wall", door_colour(DoorState::walled), Swatch::ring});
    }
    legend.push_back({by_hand       ? "Locked door"
                      : shows_doors ? "Locked, or dead end"
                                    : "Dead end",
                      theme().cut, Swatch::cross});
    if (by_hand) return legend;
    if (!frame.spoilers.hidden()) legend.push_back({"Arrival", theme().found, Swatch::diamond});
    if (const auto* state = frame.state<space::Progress>(); state != nullptr && !frame.solved && !state->finished) {
        legend.push_back({state->stack.empty() ? "In the queue" : "On the stack", theme().frontier, Swatch::disc});
    }
    if (shows_heat(frame, model, choices) && frame.allows("rooms"))
        legend.push_back(ramp_entry(model.search.numbers, floor_colour));
    return legend;
}

void describe_selection(const Frame& frame, const ViewModel& model) {
    const Selection& selection = frame.selection;
    if (const auto path = selected_path(frame)) return describe_path(frame, model, *path);
    if (selection.place < model.maze.grid.count()) return describe_room(frame, model, selection.place);
    for (const PathMark& best : model.bests) {
        field(is_shortest(best) ? "Shortest" : "Longest", counted(best.duration(), "move"), colour_of(best));
    }
    hint(frame.hides_branches()
             ? "Click a room to see its visits. Scroll to zoom."
             : "Click a node of the tree to see its path, or a room to see its visits. Scroll to zoom.");
}

} // namespace searchlight::vault
