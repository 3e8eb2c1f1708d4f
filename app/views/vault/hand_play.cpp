#include "app/views/vault/hand_play.hpp"

#include <fmt/core.h>

#include "app/ui/icons.hpp"
#include "app/ui/widgets.hpp"
#include "app/views/common/hand_play.hpp"
#include "solvers/text/words.hpp"

namespace searchlight::vault {
namespace {

using namespace ui;

void walk(const Frame& frame, Door door) {
    const ViewModel here = view_model_of(frame, {});
    if (!here.has_doors()) return frame.notify("A path ends in the vault. Undo, or start again.");
    if (here.door(door) == DoorState::locked) {
        return frame.notify(fmt::format("Door {} is locked: its digit is {}, and only b to f open a door.",
                                        letter(door), here.digest.head()[door]));
    }
    if (here.door(door) == DoorState::walled)
        return frame.notify(fmt::format("Door {} is open, but faces the outer wall.", letter(door)));
    std::vector<Place> rooms = frame.session.moves();
    rooms.push_back(here.maze.grid.behind(here.room, door));
    set_moves(frame, std::move(rooms));
}

void step_back(const Frame& frame) {
    std::vector<Place> rooms = frame.session.moves();
    if (rooms.empty()) return;
    rooms.pop_back();
    set_moves(frame, std::move(rooms));
}

// How a path that has arrived compares with the best.
std::string verdict(const Frame& frame, const std::string& path) {
    const int part = frame.session.task().part;
    const std::string* best = solved_path(frame.session, part);
    if (best == nullptr) return {};
    const auto apart = std::abs(std::ssize(*best) - std::ssize(path));
    const bool beaten = part == 1 ? best->size() < path.size() : best->size() > path.size();
    if (!beaten) return frame.solution->exact ? fmt::format(" No path is {}.", part == 1 ? "shorter" : "longer") : "";
    if (!frame.spoilers) return fmt::format(" There is a {} path.", part == 1 ? "shorter" : "longer");
    return fmt::format(" There is a path with {} {}.", counted(apart, "move"), part == 1 ? "fewer" : "more");
}

} // namespace

bool walk_by_key(const Frame& frame, Chord chord) {
    if (chord.ctrl) return false;
    constexpr std::array<int, 4> arrows{key::up, key::down, key::left, key::right};
    for (const Door door : all_doors) {
        if (chord.key != arrows[door] && chord.key != letter(door)) continue;
        walk(frame, door);
        return true;
    }
    if (chord.key == key::backspace) step_back(frame);
    return chord.key == key::backspace;
}

void walk_into(const Frame& frame, Place room) {
    const Rooms grid = Rooms::of(frame.session.task());
    const Place from = frame.session.moves().empty() ? Rooms::start : frame.session.moves().back();
    for (const Door door : all_doors) {
        if (grid.behind(from, door) == room) walk(frame, door);
    }
}

std::string progress_by_hand(const Frame& frame, const ViewModel& model) {
    const std::string& path = model.route.path;
    if (!model.has_doors())
        return fmt::format("You reached the vault in {}.{}", counted(std::ssize(path), "move"), verdict(frame, path));
    const bool way_on = std::ranges::any_of(all_doors, [&](Door door) { return model.door(door) == DoorState::open; });
    return fmt::format("You are in room {}, where {}.{}", model.maze.grid.name(model.room),
                       describe_doors(model.maze, model.digest),
                       way_on         ? ""
                       : path.empty() ? " There is no way out of the first room."
                                      : " A dead end: step back with Backspace.");
}

void draw_hand_tools(const Frame& frame, const ViewModel& model) {
    hint(
        "Walk with the arrow keys or U, D, L and R, or click the next room. Each move changes the hash, and so the "
        "doors.");
    const float half = (room_across() - px(6)) / 2;
    constexpr std::array labels{"Up", "Down", "Left", "Right"};
    constexpr std::array icons{icon::up, icon::down, icon::left, icon::right};
    for (const Door door : all_doors) {
        const bool open = model.has_doors() && model.door(door) == DoorState::open;
        if (door % 2 == 1) ImGui::SameLine();
        const Disabled shut(!open);
        if (button(labels[door], open ? Look::primary : Look::plain, half, icons[door])) walk(frame, door);
    }
    gap();
    field("Moves", grouped(std::ssize(model.route.path)));
    if (!model.route.path.empty()) text(abridged(model.route.path), theme().current, Face::mono);
    text(progress_by_hand(frame, model), model.has_doors() ? theme().text : theme().found);
    if (frame.spoilers && frame.solution != nullptr && frame.solution->exact && !frame.solution->evidence) {
        hint("No path reaches the vault with this passcode.");
    }
    gap();
    const Disabled at_start(model.route.path.empty());
    if (button("Step back", Look::plain, half)) step_back(frame);
    ImGui::SameLine();
    if (button("Start again", Look::plain, half)) set_moves(frame, {});
}

} // namespace searchlight::vault
