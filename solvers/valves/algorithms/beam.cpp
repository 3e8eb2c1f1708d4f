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

// As the order of a heap, this keeps the worst route on top.
constexpr auto goes_before = [](const WaitingRoute& a, const WaitingRoute& b) { return goes_after(b, a); };

// Whether `plan` is a beginning of `whole`, with the agents in any order. The last agent's route may be unfinished.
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
    Beam(const CavePtr& cave, const Task& task, std::optional<Plan> optimum = {}, Node losing = no_node)
        : QueuedSearch(
              cave, rules_of(*cave, task),
              {"Beam search", "Level by level, each route gains a move, and only the most promising are kept."},
              beam_code()),
          width_(task.number("beam-width")),
          optimum_(std::move(optimum)),
          losing_(losing) {
        info_.cut = "dropped";
        info_of(Kind::take).choice = {
            "At which valve does the next route from the beam end?",
            "A level is finished before the next, and within it the most promising route goes first."};
    }

private:
    Steps search(SearchState& state) const override {
        auto& own = state.own.get<RouteQueue>();
        while (!own.beam.empty() || !own.heap.empty()) {
            co_yield checkpoint;
            if (own.beam.empty()) co_yield begin_level(state);
            const WaitingRoute route = own.beam.back();
            own.beam.pop_back();
            co_yield take(state, route);
            while (const std::optional<StackEntry> move = next_move(state)) {
                const WaitingRoute longer{.score = bound(state, *move),
                                          .leads_to_best = route.leads_to_best && leads_to_best(state, *move)};
                co_yield queue(state, *move, longer, goes_before);
                if (move->pressure > state.best.pressure) co_yield record(state);
                state.stack.pop_back();
                if (std::ssize(own.heap) > width_) co_yield drop_worst(state);
            }
        }
    }

    Step begin(SearchState& state) const override {
        const Step step = QueuedSearch::begin(state);
        state.own.get<RouteQueue>().heap[0].leads_to_best = optimum_.has_value();
        return step;
    }

    static Step begin_level(SearchState& state) {
        auto& own = state.own.get<RouteQueue>();
        own.beam.swap(own.heap);
        std::ranges::sort(own.beam, goes_after);
        return stamped(state, Kind::level, {.value = std::ssize(own.beam), .extra = ++own.level});
    }

    Step drop_worst(SearchState& state) const {
        auto& own = state.own.get<RouteQueue>();
        std::ranges::pop_heap(own.heap, goes_before);
        own.in_hand = own.heap.back();
        own.heap.pop_back();
        const bool last = own.in_hand.node == losing_;
        if (last) own.lost = own.in_hand;
        return stamped(state, last ? Kind::lose : Kind::discard,
                       {.place = state.network->places[own.in_hand.end.move],
                        .node = own.in_hand.node,
                        .value = own.in_hand.score});
    }

    [[nodiscard]] bool leads_to_best(const SearchState& state, const StackEntry& move) const {
        SearchState after{.network = state.network, .stack = state.stack, .settled = state.settled};
        after.stack.push_back(move);
        return begins(trying(after, rules_), move.agent, *optimum_);
    }

    [[nodiscard]] Sentence describe(const SearchState& state, const Step& step) const override {
        switch (kind_of(step)) {
            case Kind::level:
                return fmt::format("The beam now holds {} of {}.", counted(step.value, "route"),
                                   counted(step.extra, "move"));
            case Kind::discard:
                return compose("The beam keeps only {}, so drop the worst, {}.", grouped(width_), route_in_hand(state));
            case Kind::lose:
                return compose("Drop the worst in the beam, {}.", route_in_hand(state)) +
                       secret(
                           fmt::format(" Yet it begins the best plan, which releases {}.", grouped(optimum_->pressure)),
                           "");
            default:
                return QueuedSearch::describe(state, step);
        }
    }

    [[nodiscard]] std::vector<WaitingRoute> first_few(const RouteQueue& routes) const override {
        std::vector<WaitingRoute> best(std::min(Ranking::most_rows, routes.heap.size()));
        std::ranges::partial_sort_copy(routes.heap, best, goes_before);
        return best;
    }

    void mark_own(const SearchState& state, const Step& step, Marks& marks) const override {
        const auto& own = state.own.get<RouteQueue>();
        const Kind kind = kind_of(step);
        marks.ranking = ranking_of(
            state, step,
            fmt::format("Next level: {} of {}", grouped(std::min(std::ssize(own.heap), width_)), grouped(width_)));
        auto& rows = marks.ranking.rows;
        if (own.lost) rows.insert(rows.begin(), row_of(state, *own.lost, Role::cut, "best plan, dropped"));
        if (kind == Kind::discard) marks.places = {{step.place, Role::cut, "dropped"}};
        if (kind == Kind::lose) marks.places = {{step.place, Role::cut, secret("the best plan is dropped", "dropped")}};
    }

    [[nodiscard]] std::string conclusion(const SearchState& state) const override {
        const auto& lost = state.own.get<RouteQueue>().lost;
        return fmt::format("A beam of {} releases {}{}.", grouped(width_), grouped(state.best.pressure),
                           lost ? ", having dropped the best plan on the way" : "");
    }

    std::int64_t width_;
    std::optional<Plan> optimum_; // none if it takes too much work to find
    Node losing_;                 // the last route that begins that plan, if the beam drops it
};

} // namespace

std::shared_ptr<const Search> unmarked_beam(const InputPtr& input, const Task& task, const Limits& /*limits*/) {
    return std::make_shared<Beam>(cave_of(input), task);
}

// A trial run finds where the beam loses the best plan. If it comes to an equally good one, that is marked instead.
// This decides the kinds of steps, so its limits count work rather than time. Each of the two is a few seconds' worth.
std::shared_ptr<const Search> beam(const InputPtr& input, const Task& task, const Limits& limits) {
    constexpr std::int64_t most_nodes = 80'000'000;
    constexpr std::int64_t most_steps_times_valves = 200'000'000;
    const CavePtr cave = cave_of(input);
    const Rules rules = rules_of(*cave, task);
    const auto unmarked = [&] { return limits.expired() ? nullptr : unmarked_beam(input, task, limits); };
    const Network network = collapse(*cave, rules.start, rules.minutes, limits);
    // The memory limit would size the fast solver's cache, which decides among equally good plans.
    const Outcome best = Planner(network).best_plan(rules.minutes, rules.agents,
                                                    {.cancel = limits.cancel, .deadline = limits.deadline}, most_nodes);
    if (best.stop != Stop::none) return unmarked();

    Run trial(std::make_shared<Beam>(cave, task, best.plan));
    const auto state = [&] { return trial.state().as<SearchState>(); };
    Node losing = no_node;
    for (LimitPoller poller(limits); trial.advance();) {
        if (trial.position() * network.size() > most_steps_times_valves || poller.expired(network.size() + 1))
            return unmarked();
        if (kind_of(trial.step()) == Kind::discard && state()->own.get<RouteQueue>().in_hand.leads_to_best)
            losing = trial.step().node;
    }
    if (state()->best.pressure == best.plan.pressure) return std::make_shared<Beam>(cave, task, state()->best);
    return std::make_shared<Beam>(cave, task, best.plan, losing);
}

} // namespace searchlight::valves
