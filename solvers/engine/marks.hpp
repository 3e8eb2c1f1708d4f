// What a search shows at one step, in terms that fit any puzzle. The common views draw marks and nothing else.
#pragma once

#include <limits>
#include <span>
#include <vector>

#include "solvers/engine/step.hpp"
#include "solvers/engine/tiled.hpp"
#include "solvers/text/sentence.hpp"

namespace searchlight {

// A number for each place. It points into the search or its State, so that a huge map is never copied.
struct Numbers {
    std::string_view label;
    ByPlace<std::int32_t> values;         // empty if there are none
    std::span<const std::uint64_t> known; // a bit for each place that the search has come to; empty for all
    std::int32_t none = -1;               // the value of a place that has no number
    std::int32_t highest = 0;             // of the colour scale; 0 for the greatest value

    [[nodiscard]] std::int32_t top() const;
    [[nodiscard]] bool has(Place place) const {
        if (place >= values.size() || values[place] == none) return false;
        return known.empty() || (known[place / 64] >> place % 64 & 1) != 0;
    }
};

// A heading is 0 for up, 1 for down, 2 for left or 3 for right.
inline constexpr int no_heading = -1;

struct PlaceMark {
    Place place = nowhere;
    Role role = Role::current;
    Sentence note;
    int heading = no_heading;
};

struct PairMark {
    Place from = nowhere;
    Place to = nowhere;
    Role role = Role::current;
};

struct PathMark {
    // Between two waypoints that are not neighbours, a graph shows a shortest way, and a grid a straight line.
    struct Waypoint {
        Place place = nowhere;
        int time = 0;      // at which it is done there
        bool acts = false; // or only passes through
    };

    std::vector<Waypoint> waypoints; // the first is its start
    Role role = Role::current;
    int category = -1; // if any, it is coloured as that agent or series, and not by its role
    std::string label;
    bool secret = false;                             // it gives an answer away
    bool in_tree = false;                            // its places are those of a branch of the search tree
    bool faint = false;                              // it lies behind another, to compare with
    float until = std::numeric_limits<float>::max(); // the time up to which it is drawn in full

    // One move for each unit of time.
    static PathMark through(std::span<const Place> places, Role role) {
        PathMark path{.role = role};
        for (int time = 0; const Place place : places) path.waypoints.push_back({place, time++});
        return path;
    }
    [[nodiscard]] int duration() const { return waypoints.back().time; }
};

// What a search chooses among, in its own order: a priority queue, a beam, a table.
struct Ranking {
    static constexpr std::size_t most_rows = 8;

    struct Row {
        Sentence label;
        std::int64_t known = 0;     // the part of its score that is certain
        std::int64_t estimated = 0; // and the rest
        Role role = Role::frontier;
        std::string_view remark;
    };
    std::string title; // empty if there is no ranking
    std::string_view known_name;
    std::string_view estimated_name; // empty if nothing is estimated
    std::vector<Row> rows;
};

struct Marks {
    Numbers numbers;
    ByPlace<Role> roles;            // may be empty; a grid fills the cells that wait, were found or were cut
    ByPlace<std::uint8_t> headings; // may be empty; for each place, the bit of its heading or else 0
    std::vector<PlaceMark> places;  // a long queue is sampled
    std::vector<PairMark> pairs;
    std::vector<PathMark> paths;
    std::string tiles; // a character for each room, if the state in hand is what the rooms hold
    Ranking ranking;
    Node node = no_node; // the node of the search tree that is in hand, unless a path gives it
    Node best = no_node; // that of the best so far, if the index cannot tell
};

} // namespace searchlight
