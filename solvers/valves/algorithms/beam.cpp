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

std::vector<WaitingRoute> best_of(const std::vector<WaitingRoute>& routes, std::size_t count) {
    std::vector<WaitingRoute> best(std::min(count, routes.size()));
    std::ranges::partial_sort_copy(routes, best, goes_before);
    return best;
}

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
    Beam(CavePtr cave, const Rules& rules, std::int64_t width, std::optional<Plan> optimum)
        : QueuedSearch(
              std::move(cave), rules,
              {"Beam search", "Level by level, each route gains a move, and only the most promising are kept."},
              beam_code()),
          width_(width),
          optimum_(std::move(optimum)) {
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
                if (std::ssize(own.heap) > width_) co_yield drop_worst(state, route);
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

    // `extending` is the route whose moves are being tried.
    Step drop_worst(SearchState& state, const WaitingRoute& extending) const {
        auto& own = state.own.get<RouteQueue>();
        std::ranges::pop_heap(own.heap, goes_before);
        own.in_hand = own.heap.back();
        own.heap.pop_back();
        const bool last = own.in_hand.leads_to_best && state.best.pressure < optimum_->pressure &&
                          std::ranges::none_of(own.heap, &WaitingRoute::leads_to_best) &&
                          std::ranges::none_of(own.beam, &WaitingRoute::leads_to_best) &&
                          !(extending.leads_to_best && untried_move_leads_to_best(state));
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

    [[nodiscard]] bool untried_move_leads_to_best(const SearchState& state) const {
        SearchState scratch{.network = state.network, .stack = state.stack};
        while (const std::optional<StackEntry> move = next_move(scratch)) {
            if (leads_to_best(state, *move)) return true;
        }
        return false;
    }

    [[nodiscard]] Sentence describe(const SearchState& state, const Step& step) const override {
        const auto on_stack = [&] { return secret(stack_text(state), "a route"); };
        const auto dropped = [&] { return row_of(state, state.own.get<RouteQueue>().in_hand).label; };
        switch (kind_of(step)) {
            case Kind::level:
                return fmt::format("The beam now holds {} of {}.", counted(step.value, "route"),
                                   counted(step.extra, "move"));
            case Kind::take:
                return compose("Extend {}, with {} so far.", on_stack(), secret_if_best(step.value, step.best));
            case Kind::queue:
            case Kind::queue_hand_over:
                return compose("Add {} to the next level: {}.", on_stack(), sum_in_hand(state));
            case Kind::discard:
                return compose("The beam keeps only {}, so drop the worst, {}: {}.", grouped(width_), dropped(),
                               sum_in_hand(state));
            case Kind::lose:
                return compose("Drop {}: {} is the worst in the beam.", dropped(), sum_in_hand(state)) +
                       secret(
                           fmt::format(" Yet it begins the best plan, which releases {}.", grouped(optimum_->pressure)),
                           "");
            default:
                return ValvesSearch::describe(state, step);
        }
    }

    void show_own(const SearchState& state, Inspection& inspection) const override {
        if (state.done) return;
        const auto& own = state.own.get<RouteQueue>();
        inspection.add("Left in this level", grouped(std::ssize(own.beam)));
        list_heap(state, "Next level", best_of(own.heap, Ranking::most_rows), inspection);
    }

    void mark_own(const SearchState& state, const Step& step, Marks& marks) const override {
        const auto& own = state.own.get<RouteQueue>();
        const Kind kind = kind_of(step);
        marks.ranking = {
            fmt::format("Next level: {} of {}", grouped(std::min(std::ssize(own.heap), width_)), grouped(width_)),
            "so far", "optimistic"};
        // A short panel shows only the first rows, so the remarkable routes come before the best ones.
        auto& rows = marks.ranking.rows;
        if (own.lost) rows.push_back(row_of(state, *own.lost, Role::cut, "best plan, dropped"));
        if (kind == Kind::discard) rows.push_back(row_of(state, own.in_hand, Role::current, "dropped"));
        if (queues(kind)) rows.push_back(row_of(state, own.in_hand, Role::current, "new"));
        const auto leading = std::ranges::find_if(own.heap, &WaitingRoute::leads_to_best);
        if (leading != own.heap.end()) rows.push_back(row_of(state, *leading, Role::found, "leads to the best"));
        for (const WaitingRoute& route : best_of(own.heap, Ranking::most_rows - rows.size())) {
            const bool listed =
                (leading != own.heap.end() && route == *leading) || (queues(kind) && route == own.in_hand);
            if (!listed) rows.push_back(row_of(state, route));
        }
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
};

// Finds the best plan whose loss the beam reports. Of several, it is the one that the beam itself finds, since dropping
// another is then no loss. This decides the kinds of steps, so its limits count work rather than time. Each of the two
// is a few seconds' worth.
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
