#include "solvers/space/checker.hpp"

#include <deque>

namespace searchlight::space {

Judgement SpaceChecker::check(const EventLine& event, const Location& where, int /*line*/) {
    const SpaceClaims::Reached reached = claims_.reach(event, where, walk_);
    if (reached.state == no_vertex) return where.route.empty() ? Judgement() : Judgement::of(false);
    if (reached.state >= named_.size()) named_.resize(reached.state + 1);
    named_[reached.state] = true;
    const bool arrives = space_.is_goal(reached.state);
    if (arrives) cheapest_arrival_ = std::min(reached.cost, cheapest_arrival_.value_or(reached.cost));
    if (arrives && event.kind == "found") last_found_ = where.path;
    return Judgement::of((arrives || event.kind != "found") && !claims_.false_field(event, where, reached));
}

Unclaimed SpaceChecker::unclaimed(const Limits& limits) {
    return space_.aim() == Aim::most ? missing_ways(limits) : miss_of_best(limits);
}

Appraisal SpaceChecker::appraise(const Limits& /*limits*/) {
    if (last_found_.empty()) return {};
    return {.verdict = claims_.show({}, last_found_, walk_.moves.size()),
            .details = {{claims_.describe_end(last_found_)}}};
}

std::string SpaceChecker::because(Vertex state) const {
    const std::string remark = space_.remark(state);
    return remark.empty() ? "" : ": there, " + remark;
}

Unclaimed SpaceChecker::missing_ways(const Limits& limits) const {
    constexpr std::size_t most_queued = 100'000;
    constexpr std::int64_t most_counted = 1'000'000;
    std::int64_t count = 0;
    Vertex before_first = no_vertex;
    Vertex first = no_vertex;
    std::deque<Vertex> queue{space_.start()};
    for (std::vector<Move> moves; !queue.empty(); queue.pop_front(), moves.clear()) {
        if (count > most_counted || queue.size() > most_queued || limits.expired()) break;
        if (!space_.is_goal(queue.front())) space_.moves(queue.front(), moves);
        for (const Move& move : moves) {
            if (move.to == no_vertex) continue;
            if (!was_named(move.to) && count++ == 0) std::tie(before_first, first) = std::pair(queue.front(), move.to);
            queue.push_back(move.to);
        }
    }
    const std::string_view way = space_.way_word();
    if (count == 0) {
        return {.shown = {queue.empty() ? fmt::format("No legal {} is missing.", way)
                                        : fmt::format("The tree is too big to tell whether a {} is missing.", way)}};
    }
    const Way missing = space_.way_to(first);
    const std::string caption = fmt::format(
        "{}{} {} never named{} {}, which goes on from {}{}.", queue.empty() ? "" : "At least ",
        counted(count, fmt::format("legal {}", way)), count == 1 ? "was" : "were",
        count == 1 ? ":" : ". The shortest is", space_.name(first), space_.name(before_first), because(before_first));
    return {count, way, claims_.show(caption, missing.moves, missing.places.size() - 2)};
}

Unclaimed SpaceChecker::miss_of_best(const Limits& limits) const {
    constexpr std::size_t little_memory = 32 << 20; // the space may be endless
    Limits brief_limits = limits;
    brief_limits.memory = std::min(limits.memory, little_memory);
    const auto [way, stop] = space_.best(brief_limits);
    if (!way || stop != Stop::none || cheapest_arrival_ == way->cost) return {};
    const std::vector<Move> moves = claims_.follow(way->moves).moves;
    std::size_t followed = moves.size();
    while (followed > 0 && !was_named(moves[followed - 1].to)) --followed;
    if (followed + 1 >= moves.size()) return {}; // the program may just not print its arrivals

    std::string shown;
    for (std::size_t i = 0; i <= followed; ++i) shown.append(i > 0 ? space_.separator() : "").append(moves[i].name);
    const Vertex last = followed == 0 ? space_.start() : moves[followed - 1].to;
    const std::string verdict = fmt::format("It named no {} {}.", space_.superlative(), space_.way_word());
    const std::string caption = fmt::format("{} One goes on from {} by {}, which it never tried{}.", verdict,
                                            space_.name(last), moves[followed].name, because(last));
    return {.shown = claims_.show(secret(caption, verdict), shown, followed)};
}

} // namespace searchlight::space
