#include "solvers/events/checked_log.hpp"

#include <fmt/format.h>

#include "solvers/text/words.hpp"

namespace searchlight::events {
namespace {

std::string verdict_on(std::int64_t claims, std::int64_t wrong) {
    if (claims == 0) return "no claims to check";
    if (claims == 1) return wrong == 1 ? "its one claim is false" : "its one claim holds";
    if (wrong == 0) return fmt::format("all {} claims hold", grouped(claims));
    return fmt::format("{} of {} claims {} false", grouped(wrong), grouped(claims), wrong == 1 ? "is" : "are");
}

} // namespace

int CheckedLog::line_of(std::size_t event) const {
    return static_cast<int>(event + 1 +
                            others.count_while([&](std::size_t i) { return others[i].events_before <= event; }));
}

std::size_t CheckedLog::others_before(std::size_t line) const {
    return others.count_while([&](std::size_t i) { return others[i].events_before + i + 1 < line; });
}

std::size_t CheckedLog::false_claims_before(std::size_t event) const {
    return false_claims.count_while([&](std::size_t i) { return false_claims[i].event < event; });
}

const FalseClaim* CheckedLog::false_claim_at(std::size_t event) const {
    const std::size_t index = false_claims_before(event);
    return index < false_claims.size() && false_claims[index].event == event ? &false_claims[index] : nullptr;
}

const Contradiction* CheckedLog::contradiction_at(std::size_t event) const {
    const auto found = std::ranges::find(contradictions, event, &Contradiction::event);
    return found != contradictions.end() ? &*found : nullptr;
}

std::optional<std::uint32_t> CheckedLog::next_doubted(std::size_t from) const {
    if (const std::size_t index = false_claims_before(from); index < false_claims.size())
        return false_claims[index].event;
    std::optional<std::uint32_t> next;
    for (const Contradiction& found : contradictions) {
        if (found.event >= from) next = std::min(next.value_or(found.event), found.event);
    }
    return next;
}

void CheckedLog::read_event(std::size_t event, ReadEvent& into) const {
    into.where.clear();
    std::ignore = into.line.parse(text.line_at(events[event].offset));
    std::ignore = claims->locate(into.line, notation, into.where);
}

ReadEvent CheckedLog::read_event(std::size_t event) const {
    ReadEvent read;
    read_event(event, read);
    return read;
}

Discrepancy CheckedLog::explain(const FalseClaim& claim) const {
    const auto [line, where] = read_event(claim.event);
    return claims->explain_as("Line " + grouped(line_of(claim.event)), line, where, notation,
                              {claim.earlier_line, claim.origin, first_distance});
}

std::int64_t CheckedLog::best_after(std::int64_t best, const ReadEvent& event) const {
    if (!text.is_trace) return claims->best_after(best, event.line, event.where);
    const EventField* stated = event.line.field("best");
    const Answer answer = stated != nullptr ? answer_of(*stated) : Answer();
    return std::holds_alternative<std::int64_t>(answer) ? std::get<std::int64_t>(answer) : best;
}

std::string CheckedLog::verdict() const {
    std::string said = verdict_on(claims_made, static_cast<std::int64_t>(false_claims.size()));
    if (names_states()) {
        said = counted(static_cast<std::int64_t>(graph->states.size()), "state");
        if (graph->searches() > 1)
            said += fmt::format(" in {} searches", grouped(static_cast<std::int64_t>(graph->searches())));
    }
    if (unread == 0) return said;
    return fmt::format("{}, {} {} could not be read", said, claims_made > 0 && false_claims.empty() ? "but" : "and",
                       counted(unread, "event"));
}

std::vector<std::string> remarks_on(const CheckedLog& log, int part) {
    std::vector<std::string> remarks;
    const bool repeats = !log.false_claims.empty() && log.false_claims[0].earlier_line > 0;
    if (log.holds_in_other_part)
        remarks.push_back(fmt::format("This is part {}; the first false claim would hold in part {}.", part, 3 - part));
    if ((log.holds_in_other_part || repeats) && !log.names_parts)
        remarks.emplace_back("If your program solves both parts, print Part 1 and Part 2 before each.");
    if (log.is_recorded()) remarks.emplace_back("Your program prints no events, so its search was recorded.");
    if (log.is_recorded() && log.passes_puzzle_by)
        remarks.emplace_back("Only the search is looked at here, and not its answer.");
    const std::size_t before = remarks.size();
    for (const StateLayout& layout : log.states ? std::span(log.states->layouts) : std::span<const StateLayout>()) {
        if (!layout.is_bare_cell && remarks.size() < before + 3) remarks.push_back(layout.remark());
    }
    if (remarks.size() == before && log.notation != CellNotation()) remarks.push_back(log.notation.remark());
    if (log.names_states() && log.claims->places.is_grid() && log.states->layouts.empty())
        remarks.emplace_back("No fields of a state are read as a cell of the map, so the states are drawn as a graph.");
    if (log.passes_puzzle_by && !log.is_recorded())
        remarks.emplace_back("These are not this puzzle's events. If your puzzle is another, open its map as a grid.");
    if (log.first_distance == 1) remarks.emplace_back("Your distances are read as counted from 1.");
    if (log.unsettled > 0) {
        remarks.push_back(fmt::format("{} too high so far, and not judged before the log is whole.",
                                      counted(log.unsettled, "distance is", "distances are")));
    }
    return remarks;
}

} // namespace searchlight::events
