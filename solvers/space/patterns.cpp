#include "solvers/space/patterns.hpp"

#include <algorithm>
#include <array>
#include <deque>
#include <limits>
#include <set>

#include <fmt/format.h>

#include "solvers/kit/grid.hpp"
#include "solvers/text/words.hpp"

namespace searchlight::space {
namespace {

constexpr Cost no_goal = std::numeric_limits<Cost>::max() / 4;

// Every state that can be reached, with its moves and its best cost to a goal. Where the greatest cost is wanted, the
// costs to a goal are negated, so that less is always better.
struct Explored {
    std::vector<std::vector<Move>> moves;
    std::vector<Cost> to_goal;

    static std::optional<Explored> of(const Space& space, Cost sign) {
        constexpr std::size_t most_states = 100'000;
        Explored graph;
        std::vector<std::vector<Move>> moves_into(space.start() + 1);
        std::deque<Vertex> improved;
        std::vector<Vertex> found{space.start()};
        for (std::size_t i = 0; i < found.size(); ++i) {
            const Vertex state = found[i];
            if (state > 4 * most_states || found.size() > most_states) return std::nullopt;
            graph.moves.resize(std::max<std::size_t>(graph.moves.size(), state + 1));
            std::vector<Move>& moves = graph.moves[state];
            space.is_goal(state) ? improved.push_back(state) : space.moves(state, moves);
            std::erase_if(moves, [](const Move& move) { return move.to == no_vertex; });
            for (const Move& move : moves) {
                moves_into.resize(std::max<std::size_t>(moves_into.size(), move.to + 1));
                if (moves_into[move.to].empty() && move.to != space.start()) found.push_back(move.to);
                moves_into[move.to].push_back({state, move.name, move.cost});
            }
        }
        graph.to_goal.assign(graph.moves.size(), no_goal);
        for (const Vertex goal : improved) graph.to_goal[goal] = 0;
        for (; !improved.empty(); improved.pop_front()) {
            for (const auto& [from, name, cost] : moves_into[improved[0]]) {
                if (graph.to_goal[improved[0]] + sign * cost >= graph.to_goal[from]) continue;
                graph.to_goal[from] = graph.to_goal[improved[0]] + sign * cost;
                improved.push_back(from);
            }
        }
        return graph;
    }
};

Cell cell_after(const Trip& trip, std::size_t moves) {
    return trip.places.is_grid() ? Grid::of(trip.places).cell(trip.space.place(trip.state(moves))) : Cell();
}

Cell offset_of(const Trip& trip, std::size_t move) { return cell_after(trip, move + 1) - cell_after(trip, move); }

template <std::size_t Direction>
int goes(const Trip& trip) {
    return trip.any([&](std::size_t move) { return offset_of(trip, move) == directions[Direction]; });
}

// Whether it moves into the outermost row or column in that direction, or along it.
template <std::size_t Direction>
int enters_edge(const Trip& trip) {
    return trip.any([&](std::size_t move) {
        return trip.places.is_grid() && offset_of(trip, move) == directions[Direction] &&
               !Grid::of(trip.places).contains(cell_after(trip, move + 1) + directions[Direction]);
    });
}

int turns(const Trip& trip) {
    return trip.count([&](std::size_t move) { return move > 0 && trip.moves[move].name != trip.moves[move - 1].name; });
}

int revisits(const Trip& trip) {
    std::set<Place> passed{trip.space.place(trip.state(0))};
    return trip.any([&](std::size_t move) { return !passed.insert(trip.space.place(trip.moves[move].to)).second; });
}

std::string names_of(const Trip& trip) {
    std::string names;
    for (const Move& move : trip.moves) names.append(names.empty() ? "" : trip.space.separator()).append(move.name);
    return names;
}

enum Flaw : std::uint8_t { passes_goal, leaves_grid, illegal_move, stops_short };

} // namespace

WayPatterns::WayPatterns(const Puzzle& puzzle, MakeSpace* make, std::string_view way_word, std::span<const Row> own)
    : puzzle_(puzzle), make_(make) {
    noun = fmt::format("{}s", way_word);
    for (const char* flaw :
         {"goes on after it has arrived", "leaves the grid", "has a move that is not open", "stops before it arrives"})
        flaws.push_back(fmt::format("your {} {}", way_word, flaw));
    using T = const Trip&;
    using Index = std::size_t;
    add(own);
    add(std::to_array<Row>({
        {{"go up at some point"}, goes<0>},
        {{"go down at some point"}, goes<1>},
        {{"go left at some point"}, goes<2>},
        {{"go right at some point"}, goes<3>},
        {{"enter the first column"},
         [](T t) { return t.any([&](Index i) { return t.places.is_map() && cell_after(t, i + 1).x == 0; }); }},
        {{"enter the top row"},
         [](T t) { return t.any([&](Index i) { return t.places.is_map() && cell_after(t, i + 1).y == 0; }); }},
        {{"move up into the top row"}, enters_edge<0>},
        {{"move down into the bottom row"}, enters_edge<1>},
        {{"move left into the first column"}, enters_edge<2>},
        {{"move right into the last column"}, enters_edge<3>},
        {{"come to a place twice"}, revisits},
        {{"come back to the start"},
         [](T t) { return t.any([&](Index i) { return t.space.place(t.moves[i].to) == t.places.start; }); }},
        {{"turn straight back"},
         [](T t) {
             return t.any(
                 [&](Index i) { return i > 0 && t.space.place(t.moves[i].to) == t.space.place(t.state(i - 1)); });
         }},
        {{"arrive from above", "do not arrive from above"},
         [](T t) -> int { return !t.moves.empty() && offset_of(t, t.moves.size() - 1) == directions[1]; }},
        {{"start to the right", "do not start to the right"},
         [](T t) -> int { return !t.moves.empty() && offset_of(t, 0) == directions[3]; }},
        {{"have at least {} moves", "have at most {} moves", "", "the number of moves of a best way"},
         [](T t) { return static_cast<int>(t.moves.size()); }},
        {{"turn at least {} times", "", "", "the number of turns of a best way"}, turns},
        {{.amount = "the number of places on one best way"}, [](T t) { return static_cast<int>(t.moves.size()) + 1; }},
        {{.amount = "the cost of the start"},
         [](T t) { return static_cast<int>(t.places.weight(t.space.place(t.state(0)))); }},
        {{.amount = "the cost of the last move"},
         [](T t) { return t.moves.empty() ? 0 : static_cast<int>(t.moves.back().cost); }},
    }));
}

bool WayPatterns::for_each(const JudgedRun& run, const Limits& limits, const Visit& visit) const {
    constexpr std::size_t most_moves = 2000;
    const SpacePtr space = make_(run.input, run.task);
    const Places places = space->places();
    const Cost sign = space->aim() == Aim::least ? 1 : -1;
    const auto graph = Explored::of(*space, sign);
    if (!graph || limits.expired()) return false;
    const Cost best = graph->to_goal[space->start()];
    const bool is_cost = space->wanted != Wanted::places_on_cheapest_ways;
    const std::optional<Cost> given = Solution{.answer = run.given}.score();
    const Cost worst = !is_cost || !run.is_wrong ? best
                       : is_nothing(run.given)   ? no_goal - 1
                                                 : std::max(best, sign * *given);
    const auto* word = std::get_if<std::string>(&run.given);

    std::int64_t work_left = 2'000'000; // moves, tried or reported
    std::vector<Move> way;
    std::vector<bool> on_way(graph->moves.size());
    const auto extend = [&](const auto& self, Vertex state, Cost cost) -> void {
        if (way.size() > most_moves) work_left = 0;
        if (--work_left <= 0 || on_way[state] || graph->to_goal[state] == no_goal ||
            cost + graph->to_goal[state] > worst)
            return;
        if (space->is_goal(state)) {
            const Trip trip{*space, places, way};
            work_left -= std::ssize(way) * (space->is_tree ? 1 : 10);
            const bool gives =
                !run.is_wrong || (is_cost && (word != nullptr ? names_of(trip) == *word : given == sign * cost));
            return visit(trip, {.is_best = cost == best, .gives = gives});
        }
        on_way[state] = true;
        for (const Move& move : graph->moves[state]) {
            way.push_back(move);
            self(self, move.to, cost + sign * move.cost);
            way.pop_back();
        }
        on_way[state] = false;
    };
    extend(extend, space->start(), 0);
    return work_left > 0;
}

bool WayPatterns::has_flaw(const JudgedRun& run, int flaw) const {
    const auto* word = std::get_if<std::string>(&run.given);
    const SpaceClaims claims(make_(run.input, run.task));
    const Space& space = claims.space();
    const std::string_view letters = space.words.letters;
    if (word == nullptr || word->find_first_not_of(letters) != std::string::npos) return false;
    const auto [moves, rest] = claims.follow(*word);
    const Vertex end = moves.empty() ? space.start() : moves.back().to;
    if (rest.empty()) return flaw == stops_short && !space.is_goal(end);
    if (space.is_goal(end)) return flaw == passes_goal;
    const bool is_off =
        letters == "UDLR" && Grid::of(claims.places).neighbours(space.place(end))[letters.find(rest[0])] == nowhere;
    return flaw == (is_off ? leaves_grid : illegal_move);
}

Witness WayPatterns::show(std::span<const JudgedRun> runs, const Statement& statement, const Limits& limits) const {
    // A space may number its states as it meets them, so only their places and names mean anything outside it.
    Way best;
    Way theirs;
    const auto way_of = [](const Trip& trip) {
        Way way;
        way.moves = names_of(trip);
        for (std::size_t move = 0; move <= trip.moves.size(); ++move)
            way.places.push_back(trip.space.place(trip.state(move)));
        return way;
    };
    for_each(runs[0], limits, [&](const Trip& trip, const Thing& thing) {
        if (thing.is_best && best.places.empty()) best = way_of(trip);
        if (thing.gives && (theirs.places.empty() || !covers(statement, trip))) theirs = way_of(trip);
    });
    const auto parted = std::ranges::mismatch(best.places, theirs.places).in1;
    if (parted == best.places.begin() || parted == best.places.end()) return {};
    const auto shared = static_cast<std::size_t>(parted - best.places.begin()) - 1;
    const Place parting = parted[-1];
    const SpaceClaims claims(make_(runs[0].input, runs[0].task));
    const Space& space = claims.space();
    const std::string caption =
        fmt::format("The {} {} and one that gives your answer part at {}, after {}.", space.superlative(),
                    space.way_word(), claims.places.label(parting), counted(shared, "move"));
    const auto own = std::dynamic_pointer_cast<const SpaceClaims>(puzzle_.claims(runs[0].input, runs[0].task, limits));
    if (own && !claims.places.is_map()) return own->show(caption, best.moves, shared);
    Witness witness{caption};
    for (const Way* way : {&theirs, &best}) {
        witness.marks.paths.push_back(PathMark::through(way->places, way == &best ? Role::found : Role::cut));
        witness.marks.paths.back().label = way == &best ? "Best way" : "Gives your answer";
    }
    witness.marks.places.push_back({parting, Role::current, "they part here"});
    return witness;
}

} // namespace searchlight::space
