// `from_start=` and `to_end=` claim a cell's distances, and `@cheat A B saving=N` a cheat.
#include <fmt/format.h>

#include <map>

#include "solvers/racetrack/diagnosis/missing.hpp"
#include "solvers/racetrack/puzzle.hpp"

namespace searchlight::racetrack {
namespace {

bool is_cheat(const EventLine& event) { return event.kind == "cheat"; }

struct DistanceClaim {
    const EventField* field; // null if the event does not make it
    Place place;
    bool to_end;

    // A cheat is so far from S where it starts, and so far from E where it ends.
    static DistanceClaim of(const EventLine& event, const Location& where, bool to_end) {
        return {event.field(to_end ? "to_end" : "from_start"), to_end && is_cheat(event) ? where.other : where.place,
                to_end};
    }
};

class RacetrackClaims final : public Claims {
public:
    RacetrackClaims(Places its_places, std::shared_ptr<const MeasuredMap> its_map, const Rules& its_rules)
        : Claims(std::move(its_places)), measured(std::move(its_map)), map(*measured->map), rules(its_rules) {
        best_name = "cheats";
        kinds = {{.name = "cheat", .role = Role::found, .find = true, .work = true, .key = true}};
    }

    Result<void> locate(const EventLine& event, const CellNotation& notation, Location& where) const override {
        if (auto cells = Claims::locate(event, notation, where); !cells) return cells;
        if (auto numbers = require_numbers(event, {"from_start", "to_end", "saving"}); !numbers) return numbers;
        if (!where.stray.empty()) return {};
        if (is_cheat(event) && where.other == nowhere) return refuse("a cheat needs two cells, as in @cheat 7,1 9,1");
        if (where.place == nowhere && (event.field("from_start") != nullptr || event.field("to_end") != nullptr))
            return refuse("a distance needs its cell, as in @visit 3,7 from_start=18");
        return {};
    }

    [[nodiscard]] std::unique_ptr<Checker> checker() const override;

    [[nodiscard]] Discrepancy explain(const EventLine& event, const Location& where, int earlier_line) const override {
        return explain_cheat(event, map.cell(where.place), map.cell(where.other), earlier_line);
    }

    [[nodiscard]] Discrepancy explain_distance(const EventLine& event, const Location& where, Place origin,
                                               int first) const override {
        return explain_way(DistanceClaim::of(event, where, origin == places.goal), first);
    }

    [[nodiscard]] std::int64_t best_after(std::int64_t best, const EventLine& event,
                                          const Location& /*where*/) const override {
        return best + (is_cheat(event) ? 1 : 0);
    }

    [[nodiscard]] StatedDistance stated(const DistanceClaim& claim) const {
        if (claim.field == nullptr) return {};
        const int right = distance(claim);
        return {claim.to_end ? places.goal : places.start, claim.place,
                fit(*claim.field->number, right == unreached ? std::nullopt : std::optional(right))};
    }

    [[nodiscard]] bool counts(const Location& where) const {
        return measured->classify(map.cell(where.place), map.cell(where.other), rules) == Verdict::Kind::counts;
    }

    [[nodiscard]] bool cheat_holds(const EventLine& event, const Location& where) const {
        const EventField* saving = event.field("saving");
        return counts(where) &&
               (saving == nullptr ||
                saving->number == measured->cheat(map.cell(where.place), map.cell(where.other)).saving);
    }

    const std::shared_ptr<const MeasuredMap> measured;
    const Map& map;
    const Rules rules;

private:
    [[nodiscard]] int distance(const DistanceClaim& claim) const {
        return (claim.to_end ? measured->to_end : measured->from_start)[claim.place];
    }

    [[nodiscard]] Discrepancy explain_way(const DistanceClaim& claim, int first) const {
        const Cell cell = map.cell(claim.place);
        const char* way = claim.to_end ? "to E" : "from S";
        Discrepancy found{.claimed = answer_of(*claim.field)};
        const std::string said = fmt::format("says that {} is {} {}", name(cell), to_text(found.claimed), way);
        if (distance(claim) == unreached) {
            const char* cause = map.is_wall(cell) ? "is a wall"
                                : claim.to_end    ? "has no way to E"
                                                  : "has no way from S";
            found.witness.caption = fmt::format("{}, but that cell {}.", said, cause);
            found.marks.places = {{claim.place, Role::cut, cause}};
            return found;
        }
        found.right = std::int64_t{distance(claim) + first};
        const std::vector<Cell> route = claim.to_end ? measured->route_from(cell) : measured->route_to(cell);
        std::string reason = claim.to_end ? "it is E" : "it is S";
        if (route.size() > 1) {
            const Cell nearer = claim.to_end ? route[1] : route[route.size() - 2];
            reason = fmt::format("the shortest way {} {}, which is {} {}", claim.to_end ? "goes on by" : "comes by",
                                 name(nearer), grouped(distance(claim) + first - 1), way);
        }
        found.witness.caption = fmt::format("{}, but it is {}: {}.", said, to_text(found.right), reason);
        found.marks.places = {
            {claim.place, Role::cut, fmt::format("{} {}, not {}", to_text(found.right), way, to_text(found.claimed))}};
        std::vector<Place> passed(route.size());
        std::ranges::transform(route, passed.begin(), [&](Cell any) { return map.place(any); });
        found.marks.paths.emplace_back(PathMark::through(passed, Role::found)).label = "The shortest way";
        return found;
    }

    [[nodiscard]] Discrepancy explain_cheat(const EventLine& event, Cell from, Cell to, int earlier_line) const {
        const EventField* saving = event.field("saving");
        const Verdict verdict = measured->verdict(from, to, rules);
        const bool has_sum = verdict.counts() || verdict.kind == Verdict::Kind::too_little;
        const Cheat cheat = has_sum ? measured->cheat(from, to) : Cheat{from, to};
        auto evidence = std::make_shared<CheatEvidence>();
        evidence->extra = {cheat};
        Discrepancy found{.witness = {.evidence = evidence},
                          .claimed = saving != nullptr ? answer_of(*saving) : Answer(),
                          .right = has_sum ? Answer(std::int64_t{cheat.saving}) : Answer()};
        Sentence& caption = found.witness.caption;
        if (earlier_line > 0) {
            caption = fmt::format("counts {} again, after line {}: a cheat is its start and its end, and counts once.",
                                  name(cheat), grouped(earlier_line));
            evidence->extra_label = "Counted twice: ";
        } else if (has_sum && saving != nullptr && found.claimed != found.right) {
            caption = fmt::format("says that {} saves {}, but it {}: {}.", name(cheat), to_text(found.claimed),
                                  describe_saving(cheat.saving), measured->sum(from, to));
            evidence->extra_label = fmt::format("Not {}: ", to_text(found.claimed));
        } else {
            caption = "counts a cheat, but " + verdict.sentence;
            if (measured->classify(to, from, rules) == Verdict::Kind::counts) {
                caption.full += " It would count the other way round.";
            } else if (has_sum && measured->honest <= rules.minimum) {
                caption.full += " If your program uses another minimum, set that here too.";
            }
        }
        return found;
    }
};

class RacetrackChecker final : public Checker {
public:
    explicit RacetrackChecker(const RacetrackClaims& claims) : claims_(claims) {}

    Judgement check(const EventLine& event, const Location& where, int line) override {
        const auto from_start = DistanceClaim::of(event, where, false);
        const auto to_end = DistanceClaim::of(event, where, true);
        if (!is_cheat(event) && from_start.field == nullptr && to_end.field == nullptr) return {};
        if (!where.stray.empty()) return Judgement::of(false);
        Judgement judgement = is_cheat(event) ? check_cheat(event, where, line) : Judgement();
        judgement.distances = {claims_.stated(from_start), claims_.stated(to_end)};
        return judgement;
    }

    Unclaimed unclaimed(const Limits& limits) override {
        std::vector<std::pair<Cell, Cell>> given;
        for (const auto& [from, ends] : counted_) {
            for (const End& end : ends) given.emplace_back(claims_.map.cell(from), claims_.map.cell(end.place));
        }
        const auto missing = find_missing(*claims_.measured, claims_.rules, given, limits);
        if (!any_cheat_ && (!missing || missing->count == 0)) return {};
        if (!missing) return {.shown = {.witness = {"Time ran out before the missing cheats were counted."}}};
        if (missing->count == 0) return {.shown = {.witness = {"No cheat is missing."}}};
        auto evidence = std::make_shared<CheatEvidence>();
        evidence->missing = missing->best;
        const Cheat& best = missing->best[0];
        const std::string example =
            fmt::format("{} {}, which saves {}: {}.", missing->count == 1 ? ":" : ", such as", name(best),
                        grouped(best.saving), claims_.measured->sum(best.from, best.to));
        if (any_cheat_) {
            const Sentence some = secret(counted(missing->count, "cheat was", "cheats were"), "Some cheats were");
            return {missing->count, "cheat", {.witness = {compose("{} never claimed{}", some, example), evidence}}};
        }
        // The program may not print its cheats at all. But if there are only a few, it may well have found none.
        constexpr std::int64_t few = 10;
        if (missing->count > few)
            return {.shown = {.witness = {"Its cheats are not checked, since it printed no @cheat line."}}};
        const Sentence some = secret(counted(missing->count, "counts", "count"), "some count");
        return {
            .shown = {.witness = {compose("It printed no @cheat line, though {} here{}", some, example), evidence}}};
    }

private:
    struct End {
        Place place;
        int line;
    };

    Judgement check_cheat(const EventLine& event, const Location& where, int line) {
        any_cheat_ = true;
        if (!claims_.counts(where)) return Judgement::of(false);
        const int earlier = count_cheat(where, line);
        return earlier > 0 ? Judgement{Judgement::Outcome::fails, earlier}
                           : Judgement::of(claims_.cheat_holds(event, where));
    }

    // Gives the line that counted it before, or 0.
    int count_cheat(const Location& where, int line) {
        std::vector<End>& ends = counted_[where.place];
        const auto at = std::ranges::lower_bound(ends, where.other, {}, &End::place);
        if (at != ends.end() && at->place == where.other) return at->line;
        ends.insert(at, {where.other, line});
        return 0;
    }

    const RacetrackClaims& claims_;
    std::map<Place, std::vector<End>> counted_; // by start, and in reading order
    bool any_cheat_ = false;
};

std::unique_ptr<Checker> RacetrackClaims::checker() const { return std::make_unique<RacetrackChecker>(*this); }

} // namespace

std::shared_ptr<const Claims> make_claims(const InputPtr& input, const Task& task, const Limits& limits) {
    auto measured = MeasuredMap::measure(as_map(input), limits);
    if (!measured) return nullptr;
    return std::make_shared<const RacetrackClaims>(places(input, task), std::move(measured), Rules::of(task));
}

} // namespace searchlight::racetrack
