// The one path that the rooms, the hash, the tree and the tabs all show in a frame.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "app/ui/view.hpp"
#include "solvers/vault/algorithms/search.hpp"

namespace searchlight::vault {

enum class PathKind { in_hand, shortest, longest };
ui::Colour colour_of(PathKind kind);

struct Route {
    std::string path; // stays within the grid
    PathKind kind = PathKind::in_hand;
};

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
    Route route;
    float walked = 0;           // moves of the route that are drawn in full; the rest is faint
    std::vector<Route> bests;   // the shortest and longest paths that may be shown, the part's own last
    std::optional<Route> aside; // the one of them that the rooms draw behind the route

    // Where the hash is taken.
    std::string hashed;
    Place room = Rooms::start;
    Digest digest;
    std::optional<Door> tried; // the door that the step, or the route's next move, is about
    bool steady = true;        // false when all this changes too fast to colour the doors

    const SearchState* search = nullptr; // null until there is one

    // A path ends in the vault, so no hash matters there.
    [[nodiscard]] bool has_doors() const { return room != maze.grid.vault(); }
    [[nodiscard]] DoorState door(Door which) const { return maze.state(room, digest, which); }
};

ViewModel view_model_of(const ui::Frame& frame, const Choices& choices);

// The start, and the room after each move, up to the outer wall if the path runs into it.
std::vector<Place> rooms_along(const Rooms& grid, std::string_view path);
// The path through these rooms, which do not include the start.
std::string path_through(const Rooms& grid, std::span<const Place> rooms);
// The fast solver's path for a part; null if there is none, or none yet.
const std::string* solved_path(const Session& session, int part);

// A selected node is numbered as in the first lane's tree; these translate for any lane.
std::optional<std::string> selected_path(const ui::Frame& frame);
void select_path(const ui::Frame& frame, std::string_view path);

} // namespace searchlight::vault
