// A search problem, stated once: a start, the moves and the goal. The rest of this folder follows from it.
#pragma once

#include <compare>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "solvers/engine/places.hpp"
#include "solvers/engine/solution.hpp"

namespace searchlight::space {

using Cost = std::int64_t;

// The number of a state. The searches keep a table by it, so the numbers should leave few gaps.
using Vertex = std::uint32_t;
inline constexpr Vertex no_vertex = ~Vertex{0};

template <class T>
struct MoveTo {
    T to;
    std::string_view name; // a literal, which no other move from the same state has
    Cost cost = 1;         // never negative

    bool operator==(const MoveTo&) const = default;
};
// A move to `no_vertex` is tried and refused, which makes a step of its own.
using Move = MoveTo<Vertex>;

// What a part asks for.
enum class Wanted {
    least_cost,
    cheapest_way,            // as the names of its moves
    greatest_cost,           // only in a tree
    places_on_cheapest_ways, // their number; it needs `moves_into`
};

// The puzzle's own words, for the sentences and the pseudocode.
struct Words {
    std::string_view state = "state";
    std::string_view place = "place";
    std::string_view move = "move";
    std::string_view goal = "goal";
    std::string_view letters; // if each move is named by a letter: all of them, in the order in which they are tried

    // These two name the step that takes a state from a queue, and a step's cost, in traces and breakpoints.
    std::string_view take = "take";
    std::string_view cost = "cost";

    std::string_view start_code = "start";
    std::string_view take_code; // a line of its own for what is done with a state before its moves are known
    std::string_view moves_code = "next in moves(state)";
    std::string_view skip_code = "seen before";
    std::string_view next_code = "next";
};

struct Traits {
    Wanted wanted = Wanted::least_cost;
    bool counts_moves = false; // every move costs 1, so a breadth-first search is exact
    bool is_tree = false;      // no two ways lead to one state, so none need be remembered; it needs `way_to`
    Words words;
};

// A space whose states are values of T, which is copyable and has `<`. Several threads use it at once.
template <class T>
class SpaceOf : public Traits {
public:
    using Value = T;

    virtual ~SpaceOf() = default;
    [[nodiscard]] virtual T start() const = 0;
    // Adds the state's moves, always in the same order. A way ends at a goal, whatever its moves.
    virtual void moves(const T& from, std::vector<MoveTo<T>>& moves) const = 0;
    [[nodiscard]] virtual bool is_goal(const T& state) const = 0;
    // For A* and greedy. It is 0 at a goal, and a move never lowers it by more than the move costs.
    [[nodiscard]] virtual Cost estimate(const T& /*state*/) const { return 0; }

    // No two states have one name.
    [[nodiscard]] virtual std::string name(const T& state) const = 0;
    // The picture, and where in it a state is drawn. States may share a place.
    [[nodiscard]] virtual Places places() const = 0;
    [[nodiscard]] virtual Place place(const T& state) const = 0;
    // If a state is what the places hold: a character for each of them, which the picture then shows.
    [[nodiscard]] virtual std::string tiles(const T& /*state*/) const { return {}; }
};

// Moves from the start. It backs an answer, or shows what is wrong with the user's.
struct Way : Evidence {
    std::string moves;         // their names, joined by `Space::separator`
    std::vector<Place> places; // the start's, and one for each move
    Cost cost = 0;
    std::vector<Place> equals; // if they are wanted, the places on any way that is as cheap

    void write(Json& part) const override;
    [[nodiscard]] std::string summary() const override;
};

// A space whose states are numbered, which is what the searches work on. `Numbered` makes one of any other.
class Space : public SpaceOf<Vertex> {
public:
    // Adds the moves that lead to a state. Each one's `to` is the state that it comes from.
    virtual void moves_into(Vertex /*state*/, std::vector<Move>& /*moves*/) const {}
    // In a tree, a state knows the way to it.
    [[nodiscard]] virtual Way way_to(Vertex /*state*/) const { return {}; }
    // Of a table that numbers the states as they are met.
    [[nodiscard]] virtual std::size_t table_bytes() const { return 0; }
    // Which of two states a priority queue gives up first, if they have one priority.
    [[nodiscard]] virtual std::weak_ordering break_tie(Vertex /*a*/, Vertex /*b*/) const {
        return std::weak_ordering::equivalent;
    }
    // What decides a state's moves, as a clause: "hash ced9 opens U, D and L".
    [[nodiscard]] virtual std::string remark(Vertex /*state*/) const { return {}; }
    // The label of a node of the search tree, if the two places tell it better than the state's name does.
    [[nodiscard]] virtual std::string label(Place /*from*/, Place /*to*/) const { return {}; }

    struct Best {
        std::optional<Way> way;
        Stop stop = Stop::none;
    };
    // The wanted way. Unless a puzzle has a faster solver, this runs Dijkstra's search, or in a tree a depth-first one.
    [[nodiscard]] virtual Best best(const Limits& limits) const;
    // The answer that a way gives.
    [[nodiscard]] virtual Solution solution(std::optional<Way> way) const;

    [[nodiscard]] Aim aim() const { return wanted == Wanted::greatest_cost ? Aim::most : Aim::least; }
    [[nodiscard]] std::string_view separator() const { return words.letters.empty() ? ", " : ""; }
    // In a tree, a state is a way.
    [[nodiscard]] std::string_view way_word() const { return is_tree ? words.state : "way"; }
    // "shortest", "cheapest" or "longest".
    [[nodiscard]] std::string_view superlative() const;
    // "6 moves" or "cost 12".
    [[nodiscard]] std::string price(Cost cost) const;
};
using SpacePtr = std::shared_ptr<const Space>;

// Moves by their two ends, if there are too many for a sentence. A line of its own has room for more.
std::string by_its_ends(std::string_view moves, std::size_t most_letters = 32);
inline constexpr std::size_t letters_in_a_line = 100;

} // namespace searchlight::space
