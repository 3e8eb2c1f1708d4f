#include "app/views/vault/hand_play.hpp"

#include <fmt/core.h>

#include "app/ui/icons.hpp"
#include "app/ui/widgets.hpp"
#include "app/views/common/hand_play.hpp"
#include "solvers/text/words.hpp"

namespace searchlight::vault {
namespace {

using namespace ui;

void walk(const Stage& stage, Door door) {
    const Subject here = subject_of(stage, {});
    if (!here.has_doors()) return stage.notify("A path ends in the vault. Undo, or start again.");
    if (here.door(door) == DoorState::locked) {
        return stage.notify(fmt::format("Door {} is locked: its digit is {}, and only b to f open a door.",
                                        letter(door), here.digest.head()[door]));
    }
    if (here.door(door) == DoorState::walled)
        return stage.notify(fmt::format("Door {} is open, but faces the outer wall.", letter(door)));
    std::vector<Place> rooms = stage.session.moves();
    rooms.push_back(here.maze.grid.behind(here.room, door));
    set_moves(stage, std::move(rooms));
}

void step_back(const Stage& stage) {
    std::vector<Place> rooms = stage.session.moves();
    if (rooms.empty()) return;
    rooms.pop_back();
    set_moves(stage, std::move(rooms));
}

// How a path that has arrived compares with the best.
std::string verdict(const Stage& stage, const std::string& path) {
    const int part = stage.session.task().part;
    const std::string* best = solved_path(stage.session, part);
    if (best == nullptr) return {};
    const auto apart = std::abs(std::ssize(*best) - std::ssize(path));
    const bool beaten = part == 1 ? best->size() < path.size() : best->size() > path.size();
    if (!beaten) return stage.solution->exact ? fmt::format(" No path is {}.", part == 1 ? "shorter" : "longer") : "";
    if (!stage.spoilers) return fmt::format(" There is a {} path.", part == 1 ? "shorter" : "longer");
    return fmt::format(" There is a path with {} {}.", counted(apart, "move"), part == 1 ? "fewer" : "more");
}

} // namespace

bool walk_by_key(const Stage& stage, Chord chord) {
    if (chord.ctrl) return false;
    constexpr std::array<int, 4> arrows{key::up, key::down, key::left, key::right};
    for (const Door door : all_doors) {
        if (chord.key != arrows[door] && chord.key != letter(door)) continue;
        walk(stage, door);
        return true;
    }
    if (chord.key == key::backspace) step_back(stage);
    return chord.key == key::backspace;
}

void walk_into(const Stage& stage, Place room) {
    const Grid grid = Grid::of(stage.session.task());
    const Place from = stage.session.moves().empty() ? Grid::start : stage.session.moves().back();
    for (const Door door : all_doors) {
        if (grid.behind(from, door) == room) walk(stage, door);
    }
}

std::string progress_by_hand(const Stage& stage, const Subject& subject) {
    const std::string& path = subject.route.path;
    if (!subject.has_doors())
        return fmt::format("You reached the vault in {}.{}", counted(std::ssize(path), "move"), verdict(stage, path));
    const bool way_on =
        std::ranges::any_of(all_doors, [&](Door door) { return subject.door(door) == DoorState::open; });
    return fmt::format("You are in room {}, where {}.{}", subject.maze.grid.name(subject.room),
                       describe_doors(subject.maze, subject.digest),
                       way_on         ? ""
                       : path.empty() ? " There is no way out of the first room."
                                      : " A dead end: step back with Backspace.");
}

void draw_hand_tools(const Stage& stage, const Subject& subject) {
    hint(
        "Walk with the arrow keys or U, D, L and R, or click the next room. Each move changes the hash, and so the "
        "doors.");
    const float half = (room_across() - px(6)) / 2;
    constexpr std::array labels{"Up", "Down", "Left", "Right"};
    constexpr std::array icons{icon::up, icon::down, icon::left, icon::right};
    for (const Door door : all_doors) {
        const bool open = subject.has_doors() && subject.door(door) == DoorState::open;
        if (door % 2 == 1) ImGui::SameLine();
        const Disabled shut(!open);
        if (button(labels[door], open ? Look::primary : Look::plain, half, icons[door])) walk(stage, door);
    }
    gap();
    field("Moves", grouped(std::ssize(subject.route.path)));
    if (!subject.route.path.empty()) text(abridged(subject.route.path), theme().current, Face::mono);
    text(progress_by_hand(stage, subject), subject.has_doors() ? theme().text : theme().found);
    if (stage.spoilers && stage.solution != nullptr && stage.solution->exact && !stage.solution->evidence) {
        hint("No path reaches the vault with this passcode.");
    }
    gap();
    const Disabled at_start(subject.route.path.empty());
    if (button("Step back", Look::plain, half)) step_back(stage);
    ImGui::SameLine();
    if (button("Start again", Look::plain, half)) set_moves(stage, {});
}

} // namespace searchlight::vault
