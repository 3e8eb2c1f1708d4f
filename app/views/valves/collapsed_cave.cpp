#include "app/views/valves/view.hpp"

namespace searchlight::valves {
namespace {

bool is_direct(const DistanceMatrix& matrix, std::size_t from, std::size_t to) {
    for (std::size_t via = 0; via < matrix.size(); ++via) {
        if (via != from && via != to && matrix.at(from, via) + matrix.at(via, to) == matrix.at(from, to)) return false;
    }
    return from != to && matrix.at(from, to) != no_way;
}

} // namespace

CollapsedCave collapse_for_drawing(const Cave& cave, const Rules& rules, const std::stop_token& stop) {
    CollapsedCave collapsed{{.targets = std::vector<CollapsedCave::Target>(cave.size())}, {.places = {rules.start}}};
    DistanceMatrix& matrix = collapsed.matrix;
    for (const Place place : collapse(cave, rules.start, rules.minutes, {.cancel = stop}).places) {
        if (place != rules.start) matrix.places.push_back(place);
    }
    Ways ways(cave.graph());
    for (const Place from : matrix.places) {
        if (stop.stop_requested()) return {};
        collapsed.targets[from].kept = true;
        for (const Place to : matrix.places)
            matrix.cells.push_back(static_cast<std::uint16_t>(ways.from(from).distance(to)));
    }
    for (std::size_t from = 0; from < matrix.size(); ++from) {
        for (std::size_t to = 0; to < matrix.size(); ++to) {
            const CollapsedCave::Link link{matrix.places[from], matrix.places[to], matrix.at(from, to)};
            const bool drawn_already = to < from && matrix.at(to, from) == link.length && is_direct(matrix, to, from);
            if (drawn_already || !is_direct(matrix, from, to)) continue;
            collapsed.links.push_back(link);
            for (int moves = 1; const Place place : ways.from(link.from).way(link.to)) {
                CollapsedCave::Target& target = collapsed.targets[place];
                if (!target.kept && (target.link.from == nowhere || link.length < target.link.length)) {
                    target = {link, static_cast<float>(moves) / static_cast<float>(link.length)};
                }
                ++moves;
            }
        }
    }
    return collapsed;
}

} // namespace searchlight::valves
