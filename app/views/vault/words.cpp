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
using Source = Subject::Source;

std::string moves_of(std::string_view path) { return counted(std::ssize(path), "move"); }

std::string standing(const Subject& subject) {
    return fmt::format("in room {}, {}", subject.maze.grid.name(subject.room),
                       describe_doors(subject.maze, subject.digest));
}

std::string next_move(const Subject& subject) {
    return fmt::format("Move {} goes {}: {}.", grouped(std::ssize(subject.hashed) + 1), letter(*subject.tried),
                       standing(subject));
}

std::string result(const Stage& stage, const Subject& subject) {
    if (!stage.spoilers)
        return fmt::format("The paths are hidden. At the start, {}.", describe_doors(subject.maze, subject.digest));
    if (stage.solution == nullptr) return "Solving…";
    const bool stopped = stage.solution->stop != Stop::none;
    if (subject.source != Source::best) {
        return stopped ? "No path to the vault has been found yet."
                       : "No path reaches the vault: each one comes to a dead end.";
    }
    const std::string& path = subject.route.path;
    if (subject.route.tone == Tone::shortest)
        return fmt::format("The shortest path is {}: {}.", abridged(path), moves_of(path));
    if (stopped)
        return fmt::format("The longest path has at least {}: this tree is too big to search to its end.",
                           moves_of(path));
    return fmt::format("The longest path wanders for {} before it reaches the vault.", moves_of(path));
}

void describe_path(const Subject& subject, const std::string& path) {
    const Maze& maze = subject.maze;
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

void describe_room(const Subject& subject, Place room) {
    const Grid& grid = subject.maze.grid;
    field("Room", grid.name(room) + (room == Grid::start ? ", the start" : room == grid.vault() ? ", the vault" : ""));
    if (subject.search != nullptr) field("Visits by all paths", grouped(subject.search->visits[room]));
    if (!subject.route.path.empty())
        field("By the path shown", grouped(std::ranges::count(rooms_along(grid, subject.route.path), room)));
    hint("The tree marks each path that ends here.");
}

} // namespace

std::string caption_of(const Stage& stage, const Subject& subject, const Choices& choices) {
    const bool at_a_move = subject.tried && (stage.tour || choices.cursor);
    if (subject.source == Source::hand && !at_a_move) return progress_by_hand(stage, subject);
    if (stage.tour && subject.source == Source::best && (!subject.steady || *stage.tour >= 1)) {
        if (*stage.tour >= 1) return result(stage, subject);
        return fmt::format("Walking the {} path: move {} of {}.",
                           subject.route.tone == Tone::shortest ? "shortest" : "longest",
                           grouped(std::ssize(subject.hashed) + 1), grouped(std::ssize(subject.route.path)));
    }
    if (at_a_move) return next_move(subject);
    if (subject.source == Source::exhibit) return exhibit_caption(stage);
    if (subject.source == Source::selection) {
        const std::string& path = subject.route.path;
        if (subject.tried) return fmt::format("The selected path reaches the vault in {}.", moves_of(path));
        return fmt::format("The selected path has {}: {}.", moves_of(path), standing(subject));
    }
    return stage.solved ? result(stage, subject) : "";
}

Legend legend_of(const Stage& stage, const Subject& subject, const Choices& choices) {
    Legend legend;
    const bool by_hand = subject.source == Source::hand;
    if (subject.source == Source::selection) {
        legend.push_back({"Selected path", theme().current, Swatch::line});
    } else if (by_hand || subject.source == Source::exhibit) {
        legend.push_back({by_hand || stage.session.mode() == Mode::check ? "Your path" : "The path in question",
                          theme().current, Swatch::line});
    } else if (subject.source == Source::step) {
        legend.push_back({"This path", theme().current, Swatch::line});
    } else if (stage.tour && subject.source == Source::best) {
        legend.push_back({"Walked so far", theme().current, Swatch::line});
    }
    for (const Route& best : subject.bests) {
        // In the tree they carry their own labels.
        if (subject.source != Source::best || (best.tone != subject.route.tone && !subject.aside)) continue;
        legend.push_back(
            {best.tone == Tone::shortest ? "Shortest path" : "Longest path", colour_of(best.tone), Swatch::line});
    }
    if (subject.steady) {
        legend.push_back({"Open door", colour_of(DoorState::open), Swatch::triangle});
        legend.push_back({"Open, but to the wall", colour_of(DoorState::walled), Swatch::ring});
    }
    legend.push_back({by_hand          ? "Locked door"
                      : subject.steady ? "Locked, or dead end"
                                       : "Dead end",
                      theme().cut, Swatch::cross});
    if (by_hand) return legend;
    if (stage.spoilers) legend.push_back({"Arrival", theme().found, Swatch::diamond});
    if (subject.search != nullptr && subject.search->queue.size() + subject.search->stack.size() > 0) {
        legend.push_back(
            {subject.search->stack.empty() ? "In the queue" : "On the stack", theme().frontier, Swatch::disc});
    }
    if (shows_heat(stage, subject, choices)) legend.push_back({"Visits per room", 0, Swatch::ramp});
    return legend;
}

void describe_selection(const Stage& stage, const Subject& subject) {
    const Selection& selection = stage.session.selection();
    if (const auto path = selected_path(stage)) return describe_path(subject, *path);
    if (selection.place < subject.maze.grid.rooms()) return describe_room(subject, selection.place);
    for (const Route& best : subject.bests) {
        field(best.tone == Tone::shortest ? "Shortest" : "Longest", moves_of(best.path), colour_of(best.tone));
    }
    hint("Click a node of the tree to see its path, or a room to see its visits. Scroll to zoom.");
}

} // namespace searchlight::vault
