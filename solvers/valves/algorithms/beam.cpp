// Beam search: level by level, one move more each time, keeping only the routes with the most pressure so far plus
// optimistic finish. Pressure alone would never let an agent hand over while it can still open a valve. This is not
// exact, since the best plan may look poor at first. To show the moment at which it is dropped, the search is told a
// best plan; that marks routes, and steers nothing.
#include <fmt/format.h>

#include <algorithm>

#include "solvers/engine/run.hpp"
#include "solvers/kit/limit_poller.hpp"
#include "solvers/text/words.hpp"
#include "solvers/valves/algorithms/queued_search.hpp"
#include "solvers/valves/fast/solve.hpp"
#include "solvers/valves/puzzle.hpp"

namespace searchlight::valves {
namespace {

std::vector<CodeLine> beam_code() {
    return {code_line("next = [start]", Kind::begin),
            code_line("while next:"),
            code_line("  beam = next; next = []", Kind::level),
            code_line("  for route in beam:", Kind::take),
            code_line("    for m in its moves:"),
            code_line("      next.push(m)", Kind::queue, Kind::queue_hand_over),
            code_line("      best = max(best, pressure)", Kind::record),
            code_line("      if next is over the width:"),
            code_line("        drop its worst", Kind::discard, Kind::lose),
            code_line("return best", Kind::done)};
}

bool goes_before(const WaitingRoute& a, const WaitingRoute& b) { return WaitingRoute::goes_after(b, a); }

struct Levels {
    std::vector<WaitingRoute> beam; // this level's routes that are still to be taken, the best last
    std::vector<WaitingRoute> next; // a heap, with the worst on top
    TakenRoutes taken;
    std::int64_t level = -1;
    WaitingRoute in_hand; // the last to be added or dropped
    std::optional<WaitingRoute> lost;

    [[nodiscard]] std::vector<WaitingRoute> best_of_next(std::size_t count) const {
        std::vector<WaitingRoute> best(std::min(count, next.size()));
        std::ranges::partial_sort_copy(next, best, goes_before);
        return best;
    }
    [[nodiscard]] std::size_t bytes() const {
        return sizeof(*this) + (beam.size() + next.size()) * sizeof(WaitingRoute) + taken.size() * sizeof(RouteEnd);
    }
    bool operator==(const Levels&) const = default;
};

// Whether it begins the whole plan, with the agents in any order. The last of its agents may not have set out yet.
bool begins(const Plan& plan, int last_agent, const Plan& whole) {
    for (int agent = 0; agent < last_agent; ++agent) {
        if (std::ranges::count(whole.routes, plan.routes[agent]) == 0) return false;
    }
    const Route& last = plan.routes[last_agent];
    return std::ranges::any_of(
        whole.routes, [&](const Route& route) { return std::ranges::mismatch(last, route).in1 == last.end(); });
}

class Beam final : public QueuedSearch {
public:
    Beam(CavePtr cave, const Rules& rules, std::int64_t width, std::optional<Plan> optimum)
        : QueuedSearch(
              std::move(cave), rules,
              {"Beam search", "Level by level, each route gains a move, and only the most promising are kept."},
              beam_code()),
          width_(width),
          optimum_(std::move(optimum)) {
        info_.cut = "dropped";
        choice_of(Kind::take) = {
            "At which valve does the next route from the beam end?",
            "A level is finished before the next, and within it the most promising route goes first."};
    }

private:
    Steps run(SearchState& state) const override {
        co_yield measure_and_collapse(*cave_, rules_, state);
        auto& own = state.own.get<Levels>();
        if (state.nodes == 0) co_yield queue_start(state);
        while (!own.beam.empty() || !own.next.empty()) {
            co_yield checkpoint;
            if (own.beam.empty()) co_yield begin_level(state);
            const WaitingRoute route = own.beam.back();
            own.beam.pop_back();
            co_yield take(state, own.taken, route);
            while (const std::optional<StackEntry> move = next_move(state)) {
                co_yield queue(state, *move, route.leads_to_best);
                if (move->pressure > state.best.pressure) co_yield record(state);
                state.stack.pop_back();
                if (std::ssize(own.next) > width_) co_yield drop_worst(state, route.leads_to_best);
            }
        }
        state.stack.clear();
        if (!state.done) co_yield finish(state);
    }

    static void push(SearchState& state, const WaitingRoute& route) {
        auto& own = state.own.get<Levels>();
        own.next.push_back(own.in_hand = route);
        std::ranges::push_heap(own.next, goes_before);
        state.largest_frontier = std::max(state.largest_frontier, own.beam.size() + own.next.size());
    }

    Step queue_start(SearchState& state) const {
        const Step step = begin(state);
        push(state, {.score = bound(state, state.stack.back()), .leads_to_best = optimum_.has_value()});
        return step;
    }

    static Step begin_level(SearchState& state) {
        auto& own = state.own.get<Levels>();
        own.beam.swap(own.next);
        std::ranges::sort(own.beam, WaitingRoute::goes_after);
        return stamped(state, Kind::level, {.value = std::ssize(own.beam), .extra = ++own.level});
    }

    Step queue(SearchState& state, const StackEntry& move, bool parent_leads) const {
        WaitingRoute route = continued(state, state.own.get<Levels>().taken, move, bound(state, move));
        const Step step = enter(state, move, true);
        route.leads_to_best = parent_leads && begins(trying(state, rules_), move.agent, *optimum_);
        push(state, route);
        return step;
    }

    // `parent_leads` is of the route that is being extended.
    Step drop_worst(SearchState& state, bool parent_leads) const {
        auto& own = state.own.get<Levels>();
        std::ranges::pop_heap(own.next, goes_before);
        own.in_hand = own.next.back();
        own.next.pop_back();
        const bool last = own.in_hand.leads_to_best && state.best.pressure < optimum_->pressure &&
                          std::ranges::none_of(own.next, &WaitingRoute::leads_to_best) &&
                          std::ranges::none_of(own.beam, &WaitingRoute::leads_to_best) &&
                          !(parent_leads && leads_on(state));
        if (last) own.lost = own.in_hand;
        return stamped(state, last ? Kind::lose : Kind::discard,
                       {.place = state.network->places[own.in_hand.end.move],
                        .node = own.in_hand.node,
                        .value = own.in_hand.score});
    }

    // Whether a move of the route in hand that is still to be tried leads to the best plan.
    [[nodiscard]] bool leads_on(const SearchState& state) const {
        SearchState scratch{.network = state.network, .stack = state.stack, .settled = state.settled};
        while (const std::optional<StackEntry> move = next_move(scratch)) {
            scratch.stack.push_back(*move);
            if (begins(trying(scratch, rules_), move->agent, *optimum_)) return true;
            scratch.stack.pop_back();
        }
        return false;
    }

    [[nodiscard]] SearchState initial() const override {
        SearchState state = ValvesSearch::initial();
        state.own = OwnState(Levels());
        return state;
    }

    [[nodiscard]] Sentence describe(const SearchState& state, const Step& step) const override {
        const auto& own = state.own.get<Levels>();
        const auto in_hand = [&] { return secret(name_in_hand(state), "a route"); };
        const auto sum = [&](const WaitingRoute& route) { return sum_of(row_of(state, own.taken, route)); };
        const auto dropped = [&] { return row_of(state, own.taken, own.in_hand).label; };
        switch (kind_of(step)) {
            case Kind::level:
                return fmt::format("The beam now holds {} of {}.", counted(step.value, "route"),
                                   counted(step.extra, "move"));
            case Kind::take:
                return compose("Extend {}, with {} so far.", in_hand(), figure(step.value, step.best));
            case Kind::queue:
            case Kind::queue_hand_over:
                return compose("Add {} to the next level: {}.", in_hand(), sum(own.in_hand));
            case Kind::discard:
                return compose("The beam keeps only {}, so drop the worst, {}: {}.", grouped(width_), dropped(),
                               sum(own.in_hand));
            case Kind::lose:
                return compose("Drop {}: {} is the worst in the beam.", dropped(), sum(own.in_hand)) +
                       secret(
                           fmt::format(" Yet it begins the best plan, which releases {}.", grouped(optimum_->pressure)),
                           "");
            default:
                return ValvesSearch::describe(state, step);
        }
    }

    [[nodiscard]] Inspection show(const SearchState& state) const override {
        Inspection inspection = ValvesSearch::show(state);
        if (state.phase != Phase::search || state.done) return inspection;
        const auto& own = state.own.get<Levels>();
        inspection.add("Left in this level", grouped(std::ssize(own.beam)));
        inspection.container = "Next level";
        inspection.size = own.next.size();
        list(state, own.taken, own.best_of_next(Ranking::most_rows), inspection);
        return inspection;
    }

    [[nodiscard]] Marks mark(const SearchState& state, const Step* step) const override {
        Marks marks = ValvesSearch::mark(state, step);
        if (step == nullptr || state.phase != Phase::search) return marks;
        const auto& own = state.own.get<Levels>();
        marks.ranking = {
            fmt::format("Next level: {} of {}", grouped(std::min(std::ssize(own.next), width_)), grouped(width_)),
            "so far", "optimistic"};
        const auto add = [&](const WaitingRoute& route, Role role, std::string_view remark) {
            marks.ranking.rows.push_back(row_of(state, own.taken, route, role, remark));
        };
        // The last rows to be given are the first to go if there is no room.
        if (own.lost) add(*own.lost, Role::cut, "best plan, dropped");
        if (kind_of(*step) == Kind::discard) add(own.in_hand, Role::current, "dropped");
        const bool adds = kind_of(*step) == Kind::queue || kind_of(*step) == Kind::queue_hand_over;
        if (adds) add(own.in_hand, Role::current, "new");
        const auto leading = std::ranges::find_if(own.next, &WaitingRoute::leads_to_best);
        if (leading != own.next.end()) add(*leading, Role::found, "leads to the best");
        for (const WaitingRoute& route : own.best_of_next(Ranking::most_rows - marks.ranking.rows.size())) {
            const bool listed = (leading != own.next.end() && route == *leading) || (adds && route == own.in_hand);
            if (!listed) add(route, Role::frontier, "");
        }
        if (kind_of(*step) == Kind::discard || kind_of(*step) == Kind::lose) {
            marks.places = {{step->place, Role::cut,
                             kind_of(*step) == Kind::lose ? secret("the best plan is dropped", "dropped") : "dropped"}};
        }
        return marks;
    }

    [[nodiscard]] std::string conclusion(const SearchState& state) const override {
        const auto& lost = state.own.get<Levels>().lost;
        return fmt::format("A beam of {} releases {}{}.", grouped(width_), grouped(state.best.pressure),
                           lost ? ", having dropped the best plan on the way" : "");
    }

    std::int64_t width_;
    std::optional<Plan> optimum_; // none if it takes too much work to find
};

// A best plan, and of several the one that the beam finds, since dropping another is then no loss. It decides a step's
// kind, so it is bounded by work and not by the clock: each half gets what takes a few seconds.
std::optional<Plan> plan_to_mark(const InputPtr& input, const Task& task, const Limits& limits) {
    constexpr std::int64_t most_nodes = 80'000'000;
    constexpr std::int64_t most_steps_times_valves = 200'000'000;
    const Rules rules = rules_of(*cave_of(input), task);
    const Network network = collapse(*cave_of(input), rules.start, rules.minutes, limits);
    const Outcome best = Planner(network).best_plan(rules.minutes, rules.agents, limits, most_nodes);
    if (best.stop != Stop::none) return std::nullopt;
    Run trial(unmarked_beam(input, task, limits));
    for (LimitPoller poller(limits); trial.advance();) {
        if (trial.position() * network.size() > most_steps_times_valves || poller.expired(network.size() + 1))
            return std::nullopt;
    }
    const Plan& found = trial.state().as<SearchState>()->best;
    return found.pressure == best.plan.pressure ? found : best.plan;
}

std::shared_ptr<const Search> beam_marking(std::optional<Plan> optimum, const InputPtr& input, const Task& task) {
    const CavePtr cave = cave_of(input);
    return std::make_shared<Beam>(cave, rules_of(*cave, task), task.number("beam-width"), std::move(optimum));
}

} // namespace

std::shared_ptr<const Search> unmarked_beam(const InputPtr& input, const Task& task, const Limits& /*limits*/) {
    return beam_marking(std::nullopt, input, task);
}

std::shared_ptr<const Search> beam(const InputPtr& input, const Task& task, const Limits& limits) {
    // The memory limit would size the fast solver's cache, which decides among equally good plans.
    auto optimum = plan_to_mark(input, task, {.cancel = limits.cancel, .deadline = limits.deadline});
    return limits.expired() ? nullptr : beam_marking(std::move(optimum), input, task);
}

} // namespace searchlight::valves
