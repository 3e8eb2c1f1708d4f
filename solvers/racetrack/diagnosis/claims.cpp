// `from_start=` and `to_end=` claim a cell's distances, and `@cheat A B saving=N` a cheat.
#include <fmt/format.h>

#include <map>
#include <ranges>

#include "solvers/racetrack/measured_map.hpp"
#include "solvers/racetrack/puzzle.hpp"

namespace searchlight::racetrack {
namespace {

bool is_cheat(const EventLine& event) { return event.kind == "cheat"; }
bool states_distance(const EventLine& event) {
    return event.field("from_start") != nullptr || event.field("to_end") != nullptr;
}

// The saving is 0 if either cell is out of play.
Cheat cheat_at(const MeasuredMap& measured, const Location& where) {
    const Cell from = measured.map->cell(where.place);
    const Cell to = measured.map->cell(where.other);
    return measured.in_play(from) && measured.in_play(to) ? measured.cheat(from, to) : Cheat{from, to};
}

// In a `@cheat` event, `from_start` is about the first cell, and `to_end` about the second.
struct DistanceClaim {
    DistanceClaim(const MeasuredMap& measured, const EventLine& event, const Location& where, bool is_to_end)
        : to_end(is_to_end),
          field(event.field(to_end ? "to_end" : "from_start")),
          place(to_end && is_cheat(event) ? where.other : where.place),
          right((to_end ? measured.to_end : measured.from_start)[place]) {}

    bool to_end;
    const EventField* field; // null if the event does not make the claim
    Place place;
    int right;
};

class RacetrackChecker final : public Checker {
public:
    RacetrackChecker(const Claims& claims, const MeasuredMap& measured, const Rules& rules)
        : claims_(claims), measured_(measured), rules_(rules) {}

    Judgement check(const EventLine& event, const Location& where, int line) override {
        if (!is_cheat(event) && !states_distance(event)) return {};
        if (!where.stray.empty()) {
            ++extra_;
            return Judgement::of(false);
        }
        Judgement judgement = is_cheat(event) ? check_cheat(event, where, line) : Judgement();
        judgement.distances = {stated({measured_, event, where, false}), stated({measured_, event, where, true})};
        return judgement;
    }

    Unclaimed unclaimed(const Limits& limits) override {
        const bool any_cheat = right_ > 0 || !first_extra_.empty();
        const auto missing = find_missing(limits);
        if (!any_cheat && (!missing || missing->total == 0)) return {};
        if (!missing) return {.shown = {out_of_time}};
        const auto& [count, best] = *missing;
        if (count == 0) return {.shown = {"No cheat is missing."}};
        // The program may not print its cheats at all. But if there are only a few, it may well have found none.
        constexpr std::int64_t few = 10;
        if (!any_cheat && count > few)
            return {.shown = {"Its cheats are not checked, since it printed no @cheat line."}};
        const std::string example = (count == 1 ? ": " : ", such as ") + with_its_sum(best[0]);
        const Sentence some = secret(counted(count, "cheat was", "cheats were"), "Some cheats were");
        return {any_cheat ? count : 0, "cheat", {compose("{} never claimed{}", some, example), evidence_of({}, best)}};
    }

    Appraisal appraise(const Limits& limits) override {
        constexpr std::size_t most_named = 3;
        const auto missing = find_missing(limits);
        if (!missing) return {.verdict = {out_of_time}, .stop = Stop::time};
        // The right cheats and the missing ones add up to the answer, so one of the two numbers is a secret.
        Sentence right = counted(right_, "cheat");
        if (missing->total == 0) right = secret(right.full, "••• cheats");
        const Sentence verdict = missing->total + extra_ + repeated_ == 0
                                     ? compose("Your list of {} is right and complete.", right)
                                     : compose("Your list has {} right, {}{} extra and {} missing.", right,
                                               repeated_ > 0 ? grouped(repeated_) + " repeated, " : "", grouped(extra_),
                                               secret_if(missing->total > 0, missing->total));
        Appraisal appraisal{.verdict = {verdict, evidence_of(first_extra_, missing->cheats)},
                            .is_answer = missing->total == 0,
                            .missing = missing->total};
        for (const Cheat& cheat : missing->cheats | std::views::take(most_named))
            appraisal.details.emplace_back("Missing: " + with_its_sum(cheat), evidence_of({}, {cheat}));
        if (std::cmp_greater(std::max(extra_, missing->total), most_shown))
            appraisal.details.emplace_back(fmt::format("The map shows at most {} of each kind.", grouped(most_shown)));
        return appraisal;
    }

private:
    static constexpr const char* out_of_time = "Time ran out before the missing cheats were counted.";

    struct End {
        Place place;
        int line;
    };

    [[nodiscard]] StatedDistance stated(const DistanceClaim& claim) const {
        if (claim.field == nullptr) return {};
        return {
            claim.to_end ? claims_.places.goal : claims_.places.start, claim.place,
            claims_.fit(*claim.field->number, claim.right == unreached ? std::nullopt : std::optional(claim.right))};
    }

    Judgement check_cheat(const EventLine& event, const Location& where, int line) {
        const Cheat cheat = cheat_at(measured_, where);
        if (!measured_.counts(cheat.from, cheat.to, rules_)) {
            ++extra_;
            if (first_extra_.size() < most_shown) first_extra_.push_back(cheat);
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
    [[nodiscard]] std::optional<BestCheats> find_missing(const Limits& limits) const {
        auto missing = measured_.best_cheats(rules_, most_shown, limits, [&](const Cheat& cheat) {
            const auto ends = counted_.find(map_.place(cheat.from));
            return ends == counted_.end() ||
                   !std::ranges::binary_search(ends->second, map_.place(cheat.to), {}, &End::place);
        });
        if (missing) missing->total -= right_;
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

    const Claims& claims_;
    const MeasuredMap& measured_;
    const Map& map_ = *measured_.map;
    Rules rules_;
    std::map<Place, std::vector<End>> counted_; // by start, and then in reading order
    std::vector<Cheat> first_extra_;
    std::int64_t right_ = 0;
    std::int64_t repeated_ = 0;
    std::int64_t extra_ = 0;
};

class RacetrackClaims final : public Claims {
public:
    RacetrackClaims(Places its_places, std::shared_ptr<const MeasuredMap> measured, const Rules& rules)
        : Claims(std::move(its_places)), measured_(std::move(measured)), rules_(rules) {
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
        if (where.place == nowhere && states_distance(event))
            return refuse("a distance needs its cell, as in @visit 3,7 from_start=18");
        return {};
    }

    [[nodiscard]] std::unique_ptr<Checker> checker() const override {
        return std::make_unique<RacetrackChecker>(*this, *measured_, rules_);
    }

    [[nodiscard]] std::int64_t best_after(std::int64_t best, const EventLine& event,
                                          const Location& /*where*/) const override {
        return best + (is_cheat(event) ? 1 : 0);
    }

    [[nodiscard]] Discrepancy explain_distance(const EventLine& event, const Location& where, Place origin,
                                               int first) const override {
        const DistanceClaim claim(*measured_, event, where, origin == places.goal);
        const Cell cell = map_.cell(claim.place);
        const char* way = claim.to_end ? "to E" : "from S";
        Discrepancy found{.claimed = answer_of(*claim.field)};
        const std::string said = fmt::format("says that {} is {} {}", name(cell), to_text(found.claimed), way);
        if (claim.right == unreached) {
            const char* cause = map_.is_wall(cell) ? "is a wall"
                                : claim.to_end     ? "has no way to E"
                                                   : "has no way from S";
            found.witness.caption = fmt::format("{}, but that cell {}.", said, cause);
            found.witness.marks.places = {{claim.place, Role::cut, cause}};
            return found;
        }
        found.right = std::int64_t{claim.right + first};
        const std::vector<Cell> route = claim.to_end ? measured_->route_from(cell) : measured_->route_to(cell);
        std::string reason = claim.to_end ? "it is E" : "it is S";
        if (route.size() > 1) {
            const Cell nearer = claim.to_end ? route[1] : route[route.size() - 2];
            reason = fmt::format("the shortest way {} {}, which is {} {}", claim.to_end ? "goes on by" : "comes by",
                                 name(nearer), grouped(claim.right + first - 1), way);
        }
        found.witness.caption = fmt::format("{}, but it is {}: {}.", said, to_text(found.right), reason);
        found.witness.marks.places = {
            {claim.place, Role::cut, fmt::format("{} {}, not {}", to_text(found.right), way, to_text(found.claimed))}};
        std::vector<Place> passed(route.size());
        std::ranges::transform(route, passed.begin(), [&](Cell any) { return map_.place(any); });
        found.witness.marks.paths.emplace_back(PathMark::through(passed, Role::found)).label = "The shortest way";
        return found;
    }

    [[nodiscard]] Discrepancy explain(const EventLine& event, const Location& where, int earlier_line) const override {
        const Cheat cheat = cheat_at(*measured_, where);
        const EventField* saving = event.field("saving");
        const bool has_sum = has_saving(measured_->classify(cheat.from, cheat.to, rules_));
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
                                  describe_saving(cheat.saving), measured_->sum(cheat.from, cheat.to));
            evidence->extra_label = fmt::format("Not {}: ", to_text(found.claimed));
        } else {
            caption = "counts a cheat, but " + measured_->explain(cheat.from, cheat.to, rules_);
            if (measured_->counts(cheat.to, cheat.from, rules_)) {
                caption.full += " It would count the other way round.";
            } else if (has_sum && measured_->honest <= rules_.minimum) {
                caption.full += " If your program uses another minimum, set that here too.";
            }
        }
        return found;
    }

private:
    std::shared_ptr<const MeasuredMap> measured_;
    const Map& map_ = *measured_->map;
    Rules rules_;
};

} // namespace

std::shared_ptr<const Claims> make_claims(const InputPtr& input, const Task& task, const Limits& limits) {
    auto measured = MeasuredMap::measure(as_map(input), limits);
    if (!measured) return nullptr;
    return std::make_shared<const RacetrackClaims>(places(input, task), std::move(measured), Rules::of(task));
}

} // namespace searchlight::racetrack
