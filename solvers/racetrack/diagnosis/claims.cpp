// `from_start=` and `to_end=` claim a cell's distances, and `@cheat A B saving=N` a cheat.
#include <fmt/format.h>

#include <map>
#include <ranges>

#include "solvers/kit/limit_poller.hpp"
#include "solvers/racetrack/diagnosis/pasted_list.hpp"
#include "solvers/racetrack/measured_map.hpp"
#include "solvers/racetrack/puzzle.hpp"

namespace searchlight::racetrack {
namespace {

bool is_cheat(const EventLine& event) { return event.kind == "cheat"; }

struct DistanceClaim {
    const EventField* field; // null if the event does not make it
    Place place;
    bool to_end;

    // In a `@cheat` event, `from_start` is about the first cell, and `to_end` about the second.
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

    [[nodiscard]] Result<PastedWork> read_work(const Text& text, std::optional<int> /*reading*/) const override {
        return read_pasted_list(text);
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
        return explain_cheat(event, cheat_at(where), earlier_line);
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

    // The saving is 0 if either cell is out of play.
    [[nodiscard]] Cheat cheat_at(const Location& where) const {
        const Cell from = map.cell(where.place);
        const Cell to = map.cell(where.other);
        return measured->in_play(from) && measured->in_play(to) ? measured->cheat(from, to) : Cheat{from, to};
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
            found.witness.marks.places = {{claim.place, Role::cut, cause}};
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
        found.witness.marks.places = {
            {claim.place, Role::cut, fmt::format("{} {}, not {}", to_text(found.right), way, to_text(found.claimed))}};
        std::vector<Place> passed(route.size());
        std::ranges::transform(route, passed.begin(), [&](Cell any) { return map.place(any); });
        found.witness.marks.paths.emplace_back(PathMark::through(passed, Role::found)).label = "The shortest way";
        return found;
    }

    [[nodiscard]] Discrepancy explain_cheat(const EventLine& event, const Cheat& cheat, int earlier_line) const {
        const Cell from = cheat.from;
        const Cell to = cheat.to;
        const EventField* saving = event.field("saving");
        const Verdict verdict = measured->verdict(from, to, rules);
        const bool has_sum = verdict.counts() || verdict.kind == Verdict::Kind::too_little;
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
    explicit RacetrackChecker(const RacetrackClaims& claims) : claims_(claims), measured_(*claims.measured) {}

    Judgement check(const EventLine& event, const Location& where, int line) override {
        const auto from_start = DistanceClaim::of(event, where, false);
        const auto to_end = DistanceClaim::of(event, where, true);
        if (!is_cheat(event) && from_start.field == nullptr && to_end.field == nullptr) return {};
        if (!where.stray.empty()) {
            ++off_the_map_;
            return Judgement::of(false);
        }
        Judgement judgement = is_cheat(event) ? check_cheat(event, where, line) : Judgement();
        judgement.distances = {claims_.stated(from_start), claims_.stated(to_end)};
        return judgement;
    }

    Unclaimed unclaimed(const Limits& limits) override {
        const bool any_cheat = right_ + extra_ > 0;
        const auto missing = find_missing(limits);
        if (!any_cheat && (!missing || missing->count == 0)) return {};
        if (!missing) return {.shown = {out_of_time}};
        if (missing->count == 0) return {.shown = {"No cheat is missing."}};
        const auto evidence = evidence_of({}, missing->best);
        const std::string example = (missing->count == 1 ? ": " : ", such as ") + with_its_sum(missing->best[0]);
        if (any_cheat) {
            const Sentence some = secret(counted(missing->count, "cheat was", "cheats were"), "Some cheats were");
            return {missing->count, "cheat", {compose("{} never claimed{}", some, example), evidence}};
        }
        // The program may not print its cheats at all. But if there are only a few, it may well have found none.
        constexpr std::int64_t few = 10;
        if (missing->count > few) return {.shown = {"Its cheats are not checked, since it printed no @cheat line."}};
        const Sentence some = secret(counted(missing->count, "counts", "count"), "some count");
        return {.shown = {compose("It printed no @cheat line, though {} here{}", some, example), evidence}};
    }

    Appraisal appraise(const Limits& limits) override {
        constexpr std::size_t most_named = 3;
        const auto missing = find_missing(limits);
        if (!missing) return {.verdict = {out_of_time}, .stop = Stop::time};
        const std::int64_t extra = extra_ + off_the_map_;
        // The right cheats and the missing ones add up to the answer, so one of the two numbers is a secret.
        Sentence right = counted(right_, "cheat");
        if (missing->count == 0) right = secret(right.full, "••• cheats");
        const Sentence verdict = missing->count + extra + repeated_ == 0
                                     ? compose("Your list of {} is right and complete.", right)
                                     : compose("Your list has {} right, {}{} extra and {} missing.", right,
                                               repeated_ > 0 ? grouped(repeated_) + " repeated, " : "", grouped(extra),
                                               secret_if(missing->count > 0, missing->count));
        Appraisal appraisal{.verdict = {verdict, evidence_of(first_extra_, missing->best)},
                            .is_answer = missing->count == 0,
                            .missing = missing->count};
        for (const Cheat& cheat : missing->best | std::views::take(most_named))
            appraisal.details.emplace_back("Missing: " + with_its_sum(cheat), evidence_of({}, {cheat}));
        if (std::cmp_greater(std::max(extra, missing->count), most_shown))
            appraisal.details.emplace_back(fmt::format("The map shows at most {} of each kind.", grouped(most_shown)));
        return appraisal;
    }

private:
    static constexpr const char* out_of_time = "Time ran out before the missing cheats were counted.";

    struct End {
        Place place;
        int line;
    };

    struct Missing {
        std::int64_t count = 0;
        std::vector<Cheat> best; // no more than can be shown

        void keep_best() {
            std::ranges::sort(best, &Cheat::beats);
            best.resize(std::min(best.size(), most_shown));
        }
    };

    Judgement check_cheat(const EventLine& event, const Location& where, int line) {
        const Cheat cheat = claims_.cheat_at(where);
        if (measured_.classify(cheat.from, cheat.to, claims_.rules) != Verdict::Kind::counts) {
            if (std::cmp_less(extra_++, most_shown)) first_extra_.push_back(cheat);
            return Judgement::of(false);
        }
        std::vector<End>& ends = counted_[where.place];
        const auto at = std::ranges::lower_bound(ends, where.other, {}, &End::place);
        if (at != ends.end() && at->place == where.other) {
            ++repeated_;
            return {Judgement::Outcome::fails, at->line};
        }
        ends.insert(at, {where.other, line});
        ++right_;
        const EventField* saving = event.field("saving");
        return Judgement::of(saving == nullptr || saving->number == cheat.saving);
    }

    // The cheats that count but were never claimed. None if the limits expire first.
    [[nodiscard]] std::optional<Missing> find_missing(const Limits& limits) const {
        Missing missing;
        int worth_showing = 0; // savings above this may be among the best
        LimitPoller poller(limits);
        for (Place place = 0; place < claims_.places.count; ++place) {
            if (poller.expired(diamond_area(claims_.rules.length))) return std::nullopt;
            const auto claimed = counted_.find(place);
            std::span<const End> ends;
            if (claimed != counted_.end()) ends = claimed->second;
            measured_.for_each_cheat(claims_.map.cell(place), claims_.rules, [&](const Cheat& cheat) {
                if (!ends.empty() && ends[0].place == claims_.map.place(cheat.to)) {
                    ends = ends.subspan(1);
                    return;
                }
                ++missing.count;
                if (cheat.saving > worth_showing) missing.best.push_back(cheat);
                if (missing.best.size() < 2 * most_shown) return;
                missing.keep_best();
                worth_showing = missing.best.back().saving;
            });
        }
        missing.keep_best();
        return missing;
    }

    [[nodiscard]] std::string with_its_sum(const Cheat& cheat) const {
        return fmt::format("{}, which saves {}: {}.", name(cheat), grouped(cheat.saving),
                           measured_.sum(cheat.from, cheat.to));
    }

    static std::shared_ptr<const Evidence> evidence_of(std::vector<Cheat> extra, std::vector<Cheat> missing) {
        auto evidence = std::make_shared<CheatEvidence>();
        evidence->extra = std::move(extra);
        evidence->missing = std::move(missing);
        return evidence;
    }

    const RacetrackClaims& claims_;
    const MeasuredMap& measured_;
    std::map<Place, std::vector<End>> counted_; // by start, and then in reading order
    std::vector<Cheat> first_extra_;
    std::int64_t right_ = 0;
    std::int64_t repeated_ = 0;
    std::int64_t extra_ = 0;
    std::int64_t off_the_map_ = 0;
};

std::unique_ptr<Checker> RacetrackClaims::checker() const { return std::make_unique<RacetrackChecker>(*this); }

} // namespace

std::shared_ptr<const Claims> make_claims(const InputPtr& input, const Task& task, const Limits& limits) {
    auto measured = MeasuredMap::measure(as_map(input), limits);
    if (!measured) return nullptr;
    return std::make_shared<const RacetrackClaims>(places(input, task), std::move(measured), Rules::of(task));
}

} // namespace searchlight::racetrack
