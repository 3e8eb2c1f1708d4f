// Floyd-Warshall lets each valve in turn serve as a stop on the way between any two others. That is cubic, so a
// big cave is flooded from the start and from each flowing valve instead. Then the valves that are dry or too
// far away are dropped, since all that matters of them is how long they make the ways between the rest.
#include "solvers/valves/algorithms/distances.hpp"

#include <algorithm>
#include <optional>

#include "solvers/engine/code_line.hpp"

namespace searchlight::valves {
namespace {

bool is_big(const Cave& cave) { return cave.size() > most_for_floyd_warshall; }

// The places of a matrix are in order. For one that it lacks, this is the row of the next.
std::size_t row_of(const DistanceMatrix& matrix, Place place) {
    return static_cast<std::size_t>(std::ranges::lower_bound(matrix.places, place) - matrix.places.begin());
}

std::optional<Step> floyd_warshall_step(SearchState& state) {
    DistanceSearch& measuring = state.measuring;
    DistanceMatrix& matrix = measuring.matrix;
    const auto size = static_cast<Place>(matrix.size());
    while (measuring.round > 0 && measuring.next < size) {
        const Place via = measuring.round - 1;
        const Place from = measuring.next++;
        int shortened = 0;
        for (Place to = 0; to < size; ++to) {
            const int through = matrix.at(from, via) + matrix.at(via, to);
            if (through >= matrix.at(from, to)) continue;
            matrix.cells[from * size + to] = static_cast<std::uint16_t>(through);
            measuring.shortened = to;
            ++shortened;
        }
        if (shortened > 0) return stamped(state, Kind::shorten, {.place = from, .other = via, .value = shortened});
    }
    if (measuring.round == size) return std::nullopt;
    measuring.next = 0;
    return stamped(state, Kind::pivot, {.place = measuring.round++});
}

std::optional<Step> flood_step(const Cave& cave, SearchState& state) {
    DistanceSearch& measuring = state.measuring;
    DistanceMatrix& matrix = measuring.matrix;
    if (measuring.next == measuring.queue.size()) {
        if (measuring.round == matrix.size()) return std::nullopt;
        const Place source = matrix.places[measuring.round++];
        measuring.distance.assign(cave.size(), no_way);
        measuring.distance[source] = 0;
        measuring.queue.assign(1, source);
        measuring.next = 0;
        return stamped(state, Kind::flood, {.place = source});
    }
    const std::size_t row = measuring.round - 1;
    const Place here = measuring.queue[measuring.next++];
    if (const auto column = row_of(matrix, here); column < matrix.size() && matrix.places[column] == here) {
        matrix.cells[row * matrix.size() + column] = measuring.distance[here];
    }
    for (const Place next : cave[here].tunnels) {
        if (measuring.distance[next] != no_way) continue;
        measuring.distance[next] = static_cast<std::uint16_t>(measuring.distance[here] + 1);
        measuring.queue.push_back(next);
    }
    return stamped(state, Kind::reach, {.place = here, .other = matrix.places[row], .value = measuring.distance[here]});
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

Step measuring_step(const Cave& cave, const Rules& rules, SearchState& state) {
    if (state.phase == Phase::distances) {
        if (const auto step = is_big(cave) ? flood_step(cave, state) : floyd_warshall_step(state)) return *step;
        state.distances = Frozen<DistanceMatrix>(std::move(state.measuring.matrix));
        state.measuring = {};
        state.phase = Phase::collapse;
    }
    const Place valve = state.judged++;
    const DistanceMatrix& distances = *state.distances;
    if (state.judged == cave.size()) state.network = Frozen<Network>(collapsed(cave, rules, distances));
    const Kind kind = worth_opening(cave, rules, distances, valve) ? Kind::keep : Kind::drop;
    return stamped(state, kind, {.place = valve, .value = cave[valve].rate});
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
