// Floyd-Warshall lets each valve in turn serve as a stop on the way between any two others. That is cubic, so a
// big cave is flooded from the start and from each flowing valve instead. Then the valves that are dry or too
// far away are dropped, since all that matters of them is how long they make the ways between the rest.
#include "solvers/valves/algorithms/search.hpp"

#include <algorithm>
#include <optional>

namespace searchlight::valves {
namespace {

bool is_big(const Cave& cave) { return cave.size() > most_for_floyd_warshall; }

// The matrix's places are sorted. For a place that it lacks, this gives the row of the next one.
std::size_t row_of(const DistanceMatrix& matrix, Place place) {
    return static_cast<std::size_t>(std::ranges::lower_bound(matrix.places, place) - matrix.places.begin());
}

// A row of the matrix is one step, if any of its ways gets shorter.
Steps floyd_warshall(SearchState& state) {
    DistanceSearch& search = state.measuring;
    DistanceMatrix& matrix = search.matrix;
    const auto size = static_cast<Place>(matrix.size());
    for (Place& via = search.round; via < size; ++via) {
        if (!std::exchange(search.begun, true)) co_yield stamped(state, Kind::pivot, {.place = via});
        for (Place& from = search.from; from < size; ++from) {
            co_yield checkpoint;
            if (matrix.at(from, via) == no_way) continue;
            search.changes.clear();
            for (Place to = 0; to < size; ++to) {
                const int through = matrix.at(from, via) + matrix.at(via, to);
                if (through >= matrix.at(from, to)) continue;
                search.changes.push_back({to, matrix.at(from, to)});
                matrix.cells[from * size + to] = static_cast<std::uint16_t>(through);
            }
            if (!search.changes.empty())
                co_yield stamped(state, Kind::shorten,
                                 {.place = from, .other = via, .value = std::ssize(search.changes)});
        }
        search.from = 0;
        search.begun = false;
    }
}

Steps flood_from_each(const Cave& cave, SearchState& state) {
    DistanceSearch& search = state.measuring;
    DistanceMatrix& matrix = search.matrix;
    const auto tunnels = [&cave](Place valve) { return std::span(cave[valve].tunnels); };
    const auto any = [](Place /*valve*/) { return true; };
    const auto report = [&](Flood::Action action) -> std::optional<Step> {
        const auto [here, distance] = search.flood.current;
        if (action == Flood::Action::queued) search.flooded[search.flood.queue.back().place] = distance + 1;
        if (action != Flood::Action::expanded) return std::nullopt;
        if (const auto column = row_of(matrix, here); column < matrix.size() && matrix.places[column] == here) {
            matrix.cells[search.round * matrix.size() + column] = static_cast<std::uint16_t>(distance);
        }
        return stamped(state, Kind::reach, {.place = here, .other = matrix.places[search.round], .value = distance});
    };
    for (; search.round < matrix.size(); ++search.round) {
        if (!std::exchange(search.begun, true)) {
            search.flood.begin(cave.size(), matrix.places[search.round]);
            search.flooded.assign(cave.size(), 0);
            co_yield stamped(state, Kind::flood, {.place = matrix.places[search.round]});
        }
        co_yield search.flood.run(tunnels, any, report);
        search.begun = false;
    }
}

// Whether the collapse keeps a valve. The distances must be complete.
bool worth_opening(const Cave& cave, const Rules& rules, const DistanceMatrix& distances, Place valve) {
    return cave[valve].rate > 0 &&
           distances.at(row_of(distances, rules.start), row_of(distances, valve)) + 1 < rules.minutes;
}

Network collapsed(const Cave& cave, const Rules& rules, const DistanceMatrix& distances) {
    std::vector<Place> kept;
    for (const Place valve : distances.places) {
        if (worth_opening(cave, rules, distances, valve)) kept.push_back(valve);
    }
    Network network = network_of(cave, std::move(kept), rules.start);
    for (int from = 0; from <= network.size(); ++from) {
        for (int to = 0; to < network.size(); ++to) {
            network.costs[from * network.size() + to] =
                distances.at(row_of(distances, network.places[from]), row_of(distances, network.places[to])) + 1;
        }
    }
    return network;
}

} // namespace

DistanceSearch start_measuring(const Cave& cave, Place start) {
    DistanceMatrix matrix;
    for (Place valve = 0; valve < cave.size(); ++valve) {
        if (!is_big(cave) || valve == start || cave[valve].rate > 0) matrix.places.push_back(valve);
    }
    const std::size_t size = matrix.size();
    matrix.cells.assign(size * size, no_way);
    for (Place from = 0; from < size; ++from) {
        if (!is_big(cave)) {
            for (const Place to : cave[from].tunnels) matrix.cells[from * size + to] = 1;
        }
        matrix.cells[from * size + from] = 0;
    }
    return {.matrix = std::move(matrix)};
}

Steps measure_and_collapse(const Cave& cave, const Rules& rules, SearchState& state) {
    if (state.phase == Phase::distances) {
        const Steps distances = is_big(cave) ? flood_from_each(cave, state) : floyd_warshall(state);
        co_yield distances;
        state.distances = Frozen<DistanceMatrix>(std::move(state.measuring.matrix));
        state.measuring = {};
        state.phase = Phase::collapse;
    }
    while (state.judged < cave.size()) {
        co_yield checkpoint;
        const Place valve = state.judged++;
        const Kind kind = worth_opening(cave, rules, *state.distances, valve) ? Kind::keep : Kind::drop;
        co_yield stamped(state, kind, {.place = valve, .value = cave[valve].rate});
    }
    if (!state.network) state.network = Frozen<Network>(collapsed(cave, rules, *state.distances));
}

std::vector<PhaseInfo> measuring_phases(const Cave& cave) {
    return {
        is_big(cave)
            ? PhaseInfo{"Floods", "A breadth-first search from each flowing valve learns the minutes between them.",
                        "distances"}
            : PhaseInfo{"Floyd-Warshall",
                        "Each valve in turn is tried as a stop between every two others, to find the shortest ways.",
                        "distances"},
        {"Collapse", "Only valves with flow stay; the dry ones become the minutes between them."}};
}

std::vector<CodeLine> measuring_code(const Cave& cave) {
    std::vector<CodeLine> lines;
    if (is_big(cave)) {
        lines = {code_line("for a in start + flowing valves:", Kind::flood), code_line("  for b in breadth_first(a):"),
                 code_line("    d[a][b] = its depth", Kind::reach)};
    } else {
        lines = {code_line("for k in valves:", Kind::pivot), code_line("  for a, b in pairs of valves:"),
                 code_line("    d[a][b] = min(d[a][b],", Kind::shorten), code_line("        d[a][k] + d[k][b])")};
    }
    lines.push_back(code_line("for v in valves:"));
    lines.push_back(code_line("  if dry or too far: drop v", Kind::drop));
    lines.push_back(code_line("  else: keep v", Kind::keep));
    return lines;
}

} // namespace searchlight::valves
