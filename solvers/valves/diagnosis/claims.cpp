// `@distance A B minutes=N` claims a shortest way, and `@route DD,BB pressure=N` what one agent releases.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <ranges>
#include <unordered_map>

#include "solvers/valves/diagnosis/pasted_plan.hpp"
#include "solvers/valves/diagnosis/replay.hpp"
#include "solvers/valves/fast/solve.hpp"
#include "solvers/valves/puzzle.hpp"

#include "solvers/text/text.hpp"

namespace searchlight::valves {
namespace {

// The field that an event's claim is about, if it makes one.
const EventField* claimed_by(const EventLine& event) {
    return event.kind == "distance" ? event.field("minutes")
           : event.kind == "route"  ? event.field("pressure")
                                    : nullptr;
}

bool is_pasted(const EventLine& event) { return event.kind == pasted_openings || event.kind == pasted_positions; }

class ValvesClaims final : public Claims {
public:
    ValvesClaims(Places its_places, CavePtr cave, const Rules& rules)
        : Claims(std::move(its_places)), cave_(std::move(cave)), rules_(rules) {
        best_name = "best";
        cut = "cut";
        node = "route";
        depth = "valves";
        kinds = {{.name = "distance", .role = Role::current, .item = true}};
        for (Place place = 0; place < cave_->size(); ++place) by_name_[lower_case(name(place))] = place;
    }

    [[nodiscard]] Result<PastedWork> read_work(const Text& text, std::optional<int> reading) const override {
        return read_pasted_plan(*cave_, rules_, text, reading);
    }

    Result<void> locate(const EventLine& event, const CellNotation& /*notation*/, Location& where) const override {
        if (claimed_by(event) != nullptr) {
            if (auto numbers = require_numbers(event, {claimed_by(event)->name}); !numbers) return numbers;
        }
        std::vector<Place>& named = where.route;
        named.push_back(rules_.start);
        add_valves(event.places, where);
        if (!where.stray.empty() || is_pasted(event)) {
            named.clear();
            return {};
        }
        const bool is_distance = event.kind == "distance";
        if (is_distance && named.size() != 3) return refuse("a distance needs two valves, as in @distance AA DD");
        if (!is_distance && (event.kind == "route" || named.size() > 3 || event.places.contains(','))) {
            // Many programs keep the start at the head of their route.
            if (named.size() > 1 && named[1] == rules_.start && (*cave_)[rules_.start].rate == 0)
                named.erase(named.begin());
            where.place = named.back();
            return {};
        }
        if (named.size() > 1) where.place = named[1];
        if (named.size() > 2) where.other = named[2];
        named.clear();
        return {};
    }

    [[nodiscard]] std::unique_ptr<Checker> checker() const override;

    // The first of the valves is the start.
    [[nodiscard]] Replay follow(std::span<const Place> valves, Ways& ways) const {
        return replay(*cave_, rules_, std::array{valves.subspan(1)}, Listing::scored, ways);
    }

    // The plan of a pasted event, with the sentence on its first illegal move if it has one.
    [[nodiscard]] std::pair<PlanEvidence, std::string> follow_plan(const EventLine& event, Ways& ways) const {
        std::vector<std::vector<Place>> routes;
        for (const std::string_view names : split(event.places, '|') | std::views::take(rules_.agents)) {
            Location named;
            add_valves(names, named);
            routes.push_back(std::move(named.route));
        }
        routes.resize(rules_.agents);
        const Listing listing = event.kind == pasted_positions ? Listing::positions : Listing::openings;
        const auto [plan, illegal] =
            replay(*cave_, rules_, std::vector<std::span<const Place>>(routes.begin(), routes.end()), listing, ways);
        PlanEvidence evidence(cave_, rules_, plan);
        if (!illegal) return {evidence, ""};
        evidence.fault = illegal->valve;
        const std::string who = rules_.agents > 1 ? fmt::format(" ({})", agent_name(illegal->agent)) : "";
        return {evidence,
                fmt::format("makes its first illegal move in minute {}{}: {}.", illegal->minute, who, illegal->cause)};
    }

    [[nodiscard]] StatedDistance stated_distance(const EventLine& event, const Location& where, Ways& ways) const {
        const double claimed = *claimed_by(event)->number;
        // Floyd-Warshall leaves its diagonal at 0, or at the way there and back if that was not set.
        if (where.place == where.other && (claimed == 0 || claimed == 2 || claimed == 3))
            return {where.place, where.other, StatedDistance::Fit::harmless};
        const int right = ways.from(where.place).distance(where.other);
        return {where.place, where.other, fit(claimed, right == no_way ? std::nullopt : std::optional(right))};
    }

    [[nodiscard]] Discrepancy explain(const EventLine& event, const Location& where, int /*earlier*/) const override {
        if (!is_pasted(event)) return explain_route(where.route, answer_of(*claimed_by(event)));
        Ways ways(places);
        const auto [plan, caption] = follow_plan(event, ways);
        return {.witness = {caption, std::make_shared<PlanEvidence>(plan)}};
    }

    [[nodiscard]] Discrepancy explain_distance(const EventLine& event, const Location& where, Place origin,
                                               int first) const override {
        return explain_way(origin, where.other, answer_of(*claimed_by(event)), first);
    }

    [[nodiscard]] std::int64_t best_after(std::int64_t best, const EventLine& event,
                                          const Location& where) const override {
        const EventField* pressure = where.route.empty() ? nullptr : event.field("pressure");
        const Answer claimed = pressure != nullptr ? answer_of(*pressure) : Answer();
        return std::holds_alternative<std::int64_t>(claimed) ? std::max(best, std::get<std::int64_t>(claimed)) : best;
    }

    [[nodiscard]] std::optional<PathMark> path_of(const Location& where, std::span<const Place> branch,
                                                  Role role) const override {
        Ways ways(places);
        if (!where.route.empty()) return mark_of(follow(where.route, ways).plan, role);
        // A branch may pass dry valves, which are skipped. It is drawn only until another agent takes over.
        std::vector<Place> opened{rules_.start};
        for (const Place place : branch | std::views::drop(1)) {
            if (place == nowhere) break;
            if ((*cave_)[place].rate > 0 && place != opened.back()) opened.push_back(place);
        }
        return opened.size() > 1 ? std::optional(mark_of(follow(opened, ways).plan, role)) : std::nullopt;
    }

    // A search needs no particular routes, so none counts as missing. But one agent's search must come to the best.
    [[nodiscard]] Unclaimed miss_of_best(std::int64_t most, const Limits& limits) const {
        if (rules_.agents > 1) return {};
        const Plan best = solve(cave_, rules_, limits).plan;
        if (best.pressure <= most) return {};
        const std::string said =
            fmt::format("Its best route releases {}, but it never claimed a better one", grouped(most));
        return {.shown = {.caption = secret(
                              fmt::format("{}: {} releases {}.", said, plan_text(*cave_, best), grouped(best.pressure)),
                              said + "."),
                          .marks = {.paths = plan_marks(best, rules_.start, Role::found)}}};
    }

private:
    [[nodiscard]] const std::string& name(Place valve) const { return (*cave_)[valve].name; }

    // Adds the valves that the text names to the route.
    void add_valves(std::string_view text, Location& where) const {
        for (std::string_view rest = text; !rest.empty();) {
            const std::string_view word(rest.begin(), std::ranges::find_if_not(rest, is_letter_or_digit));
            rest.remove_prefix(std::max<std::size_t>(word.size(), 1));
            if (word.empty()) continue;
            const auto known = by_name_.find(lower_case(word));
            if (known != by_name_.end()) {
                where.route.push_back(known->second);
            } else if (where.stray.empty()) {
                where.stray = "this cave has no valve " + brief(word);
            }
        }
    }

    [[nodiscard]] PathMark mark_of(Plan plan, Role role) const {
        std::erase_if(plan.routes[0], [&](const Visit& visit) { return visit.minute > rules_.minutes; });
        return plan_marks(plan, rules_.start, role)[0];
    }

    [[nodiscard]] Discrepancy explain_way(Place from, Place to, const Answer& claimed, int first) const {
        constexpr int most_listed = 12;
        const WaysFrom ways(places, from);
        const std::string said = fmt::format("says that {} to {} takes {}", name(from), name(to), to_text(claimed));
        Discrepancy found{.claimed = claimed};
        if (ways.distance(to) == no_way) {
            found.witness.caption = said + ", but no tunnels lead there.";
            found.witness.marks.places = {{from, Role::current, "from " + name(from)}, {to, Role::cut, "no way"}};
            return found;
        }
        found.right = std::int64_t{ways.distance(to) + first};
        std::vector<Place> way = ways.way(to);
        way.insert(way.begin(), from);
        std::string names = name(from);
        for (const Place valve : way | std::views::drop(1) | std::views::take(most_listed)) names += ", " + name(valve);
        found.witness.caption =
            fmt::format("{}, but the shortest way takes {}: {}{}.", said, counted(ways.distance(to) + first, "minute"),
                        names, ways.distance(to) > most_listed ? " and on" : "");
        found.witness.marks.places = {
            {from, Role::current, "from " + name(from)},
            {to, Role::cut, fmt::format("{}: {}, not {}", name(to), to_text(found.right), to_text(claimed))}};
        found.witness.marks.paths.emplace_back(PathMark::through(way, Role::found)).label = "The shortest way";
        return found;
    }

    [[nodiscard]] Discrepancy explain_route(std::span<const Place> valves, const Answer& claimed) const {
        Ways ways(places);
        const auto [plan, illegal] = follow(valves, ways);
        Discrepancy found{.witness = {.marks = {.paths = {mark_of(plan, Role::current)}}}, .claimed = claimed};
        std::vector<std::string_view> names;
        for (const Place valve : valves.subspan(1)) names.emplace_back(name(valve));
        const std::string said =
            fmt::format("says that {} releases {}",
                        names.empty() ? "the empty route" : fmt::to_string(fmt::join(names, ", ")), to_text(claimed));
        if (illegal) {
            found.witness.caption = fmt::format("{}, but {}.", said, illegal->cause);
            found.witness.marks.places = {{illegal->valve, Role::cut, "illegal move"}};
            return found;
        }
        std::vector<std::string> terms;
        for (const auto& [valve, minute, opens] : plan.routes[0])
            terms.push_back(
                fmt::format("{} × {}", grouped((*cave_)[valve].rate), std::max(rules_.minutes - minute, 0)));
        found.right = plan.pressure;
        found.witness.caption = fmt::format(
            "{}, but in {} it releases {}{}.", said, counted(rules_.minutes, "minute"), grouped(plan.pressure),
            terms.empty() ? "" : fmt::format(": {}, each a rate times the minutes left", fmt::join(terms, " + ")));
        found.witness.marks.places = {
            {valves.back(), Role::cut, fmt::format("{}, not {}", grouped(plan.pressure), to_text(claimed))}};
        return found;
    }

    CavePtr cave_;
    Rules rules_;
    std::unordered_map<std::string, Place> by_name_;
};

class ValvesChecker final : public Checker {
public:
    explicit ValvesChecker(const ValvesClaims& claims) : claims_(claims), ways_(claims.places) {}

    Judgement check(const EventLine& event, const Location& where, int /*line*/) override {
        if (claimed_by(event) == nullptr && !is_pasted(event)) return {};
        if (!where.stray.empty()) return Judgement::of(false);
        if (is_pasted(event))
            return Judgement::of(pasted_.emplace(claims_.follow_plan(event, ways_).first).fault == nowhere);
        if (where.route.empty()) return {.distances = {claims_.stated_distance(event, where, ways_)}};
        const Replay route = claims_.follow(where.route, ways_);
        const bool holds = !route.illegal && *claimed_by(event)->number == static_cast<double>(route.plan.pressure);
        if (holds) most_ = std::max(most_.value_or(0), route.plan.pressure);
        return Judgement::of(holds);
    }

    Unclaimed unclaimed(const Limits& limits) override {
        return most_ ? claims_.miss_of_best(*most_, limits) : Unclaimed();
    }

    Appraisal appraise(const Limits& limits) override {
        return pasted_ ? appraise_plan(*pasted_, limits) : Appraisal();
    }

private:
    const ValvesClaims& claims_;
    Ways ways_;
    std::optional<std::int64_t> most_; // the pressure of the best route that held
    std::optional<PlanEvidence> pasted_;
};

std::unique_ptr<Checker> ValvesClaims::checker() const { return std::make_unique<ValvesChecker>(*this); }

} // namespace

std::shared_ptr<const Claims> make_claims(const InputPtr& input, const Task& task, const Limits& /*limits*/) {
    const CavePtr cave = cave_of(input);
    return std::make_shared<const ValvesClaims>(places(input, task), cave, rules_of(*cave, task));
}

} // namespace searchlight::valves
