// The one path that the rooms, the hash, the tree and the tabs all show in a frame.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "app/views/common/marks.hpp"
#include "solvers/vault/evidence.hpp"

namespace searchlight::vault {

// What the user has chosen to see.
struct Choices {
    bool heat = true;
    bool numbers = true;
    std::array<bool, 2> other_path{false, true}; // by part: the other part's path as well
    bool selection_leads = true;                 // while stepping, until the next step is taken
    std::optional<std::size_t> cursor;           // stand after this many moves of the path
};

struct ViewModel {
    enum class Source { nothing, best, step, selection, evidence, hand };

    Maze maze;
    Source source = Source::nothing;
    std::string path;              // stays within the grid
    PathMark mark;                 // of that path, with how much of it is drawn in full
    std::vector<PathMark> bests;   // the shortest and longest paths that may be shown, the part's own last
    std::optional<PathMark> aside; // the one of them that the rooms draw as well
    Place jumped_from = nowhere;   // the room of the step before, if the search has jumped from it
    Marks search;                  // its own marks
    bool path_hidden = false;      // by No spoilers; the path is then empty, and its mark is only its last room

    // Where the hash is taken.
    std::string hashed;
    Place room = Rooms::start;
    Digest digest;
    std::optional<Door> tried; // the door that the step, or the path's next move, is about
    bool steady = true;        // false when all this changes too fast to colour the doors

    // A path ends in the vault, so no hash matters there.
    [[nodiscard]] bool has_doors() const { return room != maze.grid.vault(); }
    [[nodiscard]] DoorState door(Door which) const { return maze.state(room, digest, which); }
};

ViewModel view_model_of(const ui::Frame& frame, const Choices& choices);

inline bool shows_heat(const ui::Frame& frame, const ViewModel& model, const Choices& choices) {
    return choices.heat && !model.search.numbers.values.empty() &&
           (frame.mode == Mode::watch || frame.mode == Mode::edit);
}
inline bool is_shortest(const PathMark& best) { return best.category < 0; }
// The fast solver's path for a part; null if there is none, or none yet.
const std::string* path_of(const Solution* solution);
std::optional<std::string> selected_path(const ui::Frame& frame);

} // namespace searchlight::vault
