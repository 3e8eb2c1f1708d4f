#include "app/views/vault/view.hpp"

#include <fmt/format.h>

#include "app/ui/icons.hpp"
#include "app/ui/widgets.hpp"
#include "app/views/common/hand_play.hpp"
#include "solvers/text/words.hpp"

namespace searchlight::vault {
namespace {

using namespace ui;

// The room behind a door, or why it cannot be taken.
Result<Place> walk(const Frame& frame, Door door) {
    const ViewModel here = view_model_of(frame, {});
    if (!here.has_doors()) return refuse("A path ends in the vault. Undo, or start again.");
    if (here.door(door) == DoorState::locked) {
        return refuse(fmt::format("Door {} is locked: its digit is {}, and only b to f open a door.", letter(door),
                                  here.digest.head()[door]));
    }
    if (here.door(door) == DoorState::walled)
        return refuse(fmt::format("Door {} is open, but faces the outer wall.", letter(door)));
    return here.maze.grid.behind(here.room, door);
}

// How a path that has arrived compares with the best.
Sentence verdict(const Frame& frame, const std::string& path) {
    const auto behind = shortfall(frame, std::ssize(path));
    const char* better = frame.task.part == 1 ? "shorter" : "longer";
    if (!behind) return {};
    if (*behind <= 0) return fmt::format(" No path is {}.", better);
    return secret(
        fmt::format(" There is a path with {} {}.", counted(*behind, "move"), frame.task.part == 1 ? "fewer" : "more"),
        fmt::format(" There is a {} path.", better));
}

} // namespace

bool walk_by_key(const Frame& frame, Chord chord) {
    if (chord.ctrl) return false;
    constexpr std::array<int, 4> arrows{key::up, key::down, key::left, key::right};
    for (const Door door : all_doors) {
        if (chord.key != arrows[door] && chord.key != letter(door)) continue;
        try_move(frame, walk(frame, door));
        return true;
    }
    if (chord.key == key::backspace) take_back(frame, frame.moves.size() - 1);
    return chord.key == key::backspace;
}

void walk_into(const Frame& frame, Place room) {
    const Rooms grid = Rooms::of(frame.task);
    const Place from = frame.moves.empty() ? Rooms::start : frame.moves.back();
    for (const Door door : all_doors) {
        if (grid.behind(from, door) == room) try_move(frame, walk(frame, door));
    }
}

Sentence progress_by_hand(const Frame& frame, const ViewModel& model) {
    const std::string& path = model.path;
    if (!model.has_doors())
        return compose("You reached the vault in {}.{}", counted(std::ssize(path), "move"), verdict(frame, path));
    const bool way_on = !model.maze.is_dead_end(model.room, model.digest);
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
        if (button(labels[door], open ? Look::primary : Look::plain, half, icons[door]))
            try_move(frame, walk(frame, door));
    }
    gap();
    field("Moves", grouped(std::ssize(model.path)));
    if (!model.path.empty()) text(abridged(model.path), theme().current, Face::mono);
    text(frame.spoilers.text(progress_by_hand(frame, model)), model.has_doors() ? theme().text : theme().found);
    if (frame.solution() != nullptr && frame.solution()->exact && !frame.solution()->evidence) {
        hint("No path reaches the vault with this passcode.");
    }
    gap();
    {
        const Disabled at_start(model.path.empty());
        if (button("Step back", Look::plain, half)) take_back(frame, frame.moves.size() - 1);
    }
    ImGui::SameLine();
    start_again_button(frame, half);
}

} // namespace searchlight::vault
