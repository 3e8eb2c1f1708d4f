// Finds which events of a log belong to which part, going by the program's own lines and by what its events claim.
#include <algorithm>

#include "solvers/events/checked_log.hpp"
#include "solvers/events/reading.hpp"

namespace searchlight::events {
namespace {

constexpr std::uint32_t log_end = std::numeric_limits<std::uint32_t>::max();

// One way to divide a log. The events before `from` are the leading part's, and those from `to` on are the other's.
// In between, each claim goes to the part in which it holds.
struct Cut {
    int leading = 1;
    std::uint32_t from = log_end;
    std::uint32_t to = log_end;
    bool shares = false; // the leading part's events are the other's too

    static Cut whole(int part) { return {part}; }
    static Cut at(int leading, std::uint32_t event) { return {leading, event, event}; }
    static Cut near(const Cut& cut) {
        return {cut.leading, cut.from - std::min(cut.from, stream_lag), cut.to + stream_lag};
    }
    static Cut anywhere() { return {1, 0, log_end}; }

    [[nodiscard]] Division division() const {
        if (to == log_end) return {{0, leading}};
        return {{0, leading}, {to, 3 - leading}};
    }
    bool operator==(const Cut&) const = default;
};

// Whether both parts are named after all the events or before them, which says nothing of where the parts meet.
bool lines_do_not_divide(const PartLines& lines) {
    const std::uint32_t late = lines.events - lines.first->events_before;
    return lines.change && (late <= std::min(stream_lag, lines.events / 16) || lines.change->events_before == 0);
}

// The likeliest cut comes first.
std::vector<Cut> cuts_allowed_by(const PartLines& lines, int part_asked, bool parts_share_rules) {
    if (!lines.first) return {Cut::whole(part_asked), Cut::anywhere()};
    const PartLine& line = *lines.before_change;
    if (!lines.change) {
        const Cut cut = Cut::at(1, line.events_before);
        const bool divides = line.is_answer == (line.part == 1);
        return {divides ? cut : Cut::whole(line.part), divides ? Cut::whole(line.part) : cut, Cut::anywhere()};
    }
    std::vector cuts{Cut::at(line.part, line.events_before), Cut::at(line.part, lines.change->events_before)};
    if (!line.is_answer) std::swap(cuts[0], cuts[1]);
    cuts.insert(cuts.end(), {Cut::near(cuts[0]), Cut::near(cuts[1])});
    // One search may answer both parts.
    if (parts_share_rules) cuts.push_back({line.part, cuts[0].from, cuts[0].to, true});
    if (lines_do_not_divide(lines)) {
        cuts.insert(cuts.begin(), Cut::whole(part_asked));
        cuts.insert(cuts.end(), {Cut::whole(3 - part_asked), Cut::anywhere()});
    }
    return cuts;
}

// The numbers of false claims and of missing ones. Distances are the same in both parts, so they do not count.
using Faults = std::pair<std::int64_t, std::int64_t>;

// Judges a log's claims under one cut.
class CutTrial {
public:
    // `claims` holds those of part 1, and then those of part 2.
    CutTrial(const Cut& cut, const std::array<const Claims*, 2>& claims)
        : cut_(cut), checkers_{claims[0]->checker(), claims[1]->checker()}, part_(cut.leading) {}

    void add(const ReadEvent& event, std::uint32_t number) {
        using enum Judgement::Outcome;
        const int trailing = 3 - cut_.leading;
        Judgement::Outcome outcome = check(event, number < cut_.to ? cut_.leading : trailing);
        if (number >= cut_.to) {
            part_ = trailing;
        } else if (number >= cut_.from && outcome == holds) {
            part_ = cut_.leading;
        } else if (number >= cut_.from && outcome == fails && check(event, trailing) == holds) {
            part_ = trailing;
            outcome = holds;
        } else if (cut_.shares) {
            check(event, trailing);
        }
        const int part = cut_.shares && part_ == cut_.leading ? Stretch::both_parts : part_;
        if (division.empty() || division.back().part != part) division.push_back({division.empty() ? 0 : number, part});
        if (outcome != no_claim) has_claims_[part_ - 1] = true;
        if (outcome == fails) ++faults.first;
    }

    void count_unclaimed(const Limits& limits) {
        for (const int part : {0, 1}) faults.second += has_claims_[part] ? checkers_[part]->unclaimed(limits).count : 0;
    }
    [[nodiscard]] bool has_claims_in_both() const { return has_claims_[0] && has_claims_[1]; }

    Division division;
    Faults faults;

private:
    Judgement::Outcome check(const ReadEvent& event, int part) {
        return checkers_[part - 1]->check(event.line, event.where, 1).outcome;
    }

    Cut cut_;
    std::array<std::unique_ptr<Checker>, 2> checkers_;
    std::array<bool, 2> has_claims_{};
    int part_; // of the last event
};

// Stops early once there are more than `most_false` false claims.
void read_into(CutTrial& trial, const LogText& text, const Claims& claims, const CellNotation& notation,
               std::int64_t most_false, const Limits& limits) {
    constexpr std::uint32_t events_between_checks = 4096;
    ReadEvent event;
    std::uint32_t number = 0;
    for (LogText::Offset at = 0; at < text.end() && trial.faults.first <= most_false;) {
        const std::string_view line = text.take_line(at);
        if (!is_event_line(line)) continue;
        event.where.clear();
        if (event.line.parse(line) && claims.locate(event.line, notation, event.where)) trial.add(event, number);
        if (++number % events_between_checks == 0 && limits.expired()) return;
    }
    if (trial.faults.first <= most_false && text.ending->kind == Ending::Kind::finished) trial.count_unclaimed(limits);
}

} // namespace

Division divide_by_lines(const PartLines& lines, int part_asked) {
    return lines.first ? cuts_allowed_by(lines, part_asked, false)[0].division() : Division();
}

Division divide_by_claims(const LogText& text, const PartLines& lines, const CellNotation& notation, PartClaims& claims,
                          const Limits& limits) {
    Division best = divide_by_lines(lines, claims.part());
    std::array by_part{claims.own().get(), claims.other(limits)};
    if (by_part[1] == nullptr) return best;
    if (claims.part() == 2) std::swap(by_part[0], by_part[1]);
    const std::vector<Cut> cuts =
        cuts_allowed_by(lines, claims.part(), claims.other_task().parameters == claims.question().task.parameters);

    Faults fewest{lines.first ? log_end : 0, 1};
    for (auto cut = cuts.begin(); cut != cuts.end() && fewest != Faults(); ++cut) {
        if (std::find(cuts.begin(), cut, *cut) != cut) continue;
        // Only false claims can show that a whole log is not of the part that was asked for.
        if (cuts[0] == Cut::whole(claims.part()) && *cut == Cut::whole(3 - claims.part()) && fewest.first == 0)
            continue;
        CutTrial trial(*cut, by_part);
        read_into(trial, text, *claims.own(), notation, fewest.first, limits);
        if (limits.expired()) break;
        const bool is_likeliest = cut == cuts.begin();
        // A cut must not get rid of a wrong part by giving all its claims to the other.
        if (trial.faults >= fewest || !(is_likeliest || cut->from == log_end || trial.has_claims_in_both())) continue;
        fewest = trial.faults;
        if (!is_likeliest) best = std::move(trial.division);
    }
    return best;
}

} // namespace searchlight::events
