#include "solvers/space/space.hpp"

#include <nlohmann/json.hpp>

namespace searchlight::space {

void Way::write(Json& part) const { part["path"] = moves; }

std::string Way::summary() const {
    return counted(std::ssize(places) - 1, "move") +
           (moves.empty() ? "" : ": " + by_its_ends(moves, letters_in_a_line));
}

Solution Space::solution(std::optional<Way> way) const {
    if (!way) return {.aim = aim()};
    const Answer answer = wanted == Wanted::cheapest_way              ? Answer(way->moves)
                          : wanted == Wanted::places_on_cheapest_ways ? Answer(std::ssize(way->equals))
                                                                      : Answer(way->cost);
    return {.answer = answer, .evidence = std::make_shared<const Way>(std::move(*way)), .aim = aim()};
}

std::string_view Space::superlative() const {
    return aim() == Aim::most ? "longest" : counts_moves ? "shortest" : "cheapest";
}

std::string Space::price(Cost cost) const { return counts_moves ? counted(cost, "move") : "cost " + grouped(cost); }

std::string by_its_ends(std::string_view moves, std::size_t most_letters) {
    // Words are cut between two of them, and so get more room than letters.
    const bool has_words = moves.contains(',');
    const std::size_t end = most_letters / 4 * (has_words ? 3 : 1);
    if (moves.size() <= 4 * end) return std::string(moves);
    const std::size_t head = has_words ? moves.find(',', end) : end;
    const std::size_t tail = has_words ? moves.rfind(',', moves.size() - end) + 1 : moves.size() - end;
    return std::string(moves.substr(0, head)).append("...").append(moves.substr(tail));
}

} // namespace searchlight::space
