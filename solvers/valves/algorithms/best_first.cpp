// Best-first search, as in A*: a priority queue of routes, by their pressure plus an optimistic finish. That is never
// too low, so once the first in the queue cannot beat the best plan, none can. The bounds are those of branch and
// bound. It expands fewer states than that, but holds all that wait.
#include <fmt/format.h>

#include "solvers/kit/heap.hpp"
#include "solvers/text/words.hpp"
#include "solvers/valves/algorithms/queued_search.hpp"

namespace searchlight::valves {
namespace {

std::vector<CodeLine> best_first_code(const Rules& rules) {
    std::vector<CodeLine> lines{code_line("queue = [start]", Kind::begin), code_line("while the top's bound > best:"),
                                code_line("  route = queue.pop_highest()", Kind::take),
                                code_line("  for m in its moves:"),
                                code_line("    if bound(m) <= best: cut", Kind::cut)};
    if (rules.agents > 1) lines.push_back(code_line("    elif better swapped: cut", Kind::mirror));
    lines.push_back(code_line("    else: queue.push(m, bound(m))", Kind::queue, Kind::queue_hand_over));
    lines.push_back(code_line("    best = max(best, pressure)", Kind::record));
    lines.push_back(code_line("return best", Kind::done));
    return lines;
}

struct PriorityQueue {
    std::vector<WaitingRoute> heap;
    TakenRoutes taken;
    WaitingRoute in_hand; // the last to be taken or queued

    [[nodiscard]] std::vector<WaitingRoute> first_few() const {
        return top_of_heap(heap, Ranking::most_rows, WaitingRoute::goes_after);
    }
    [[nodiscard]] std::size_t bytes() const {
        return (heap.size() + 1) * sizeof(WaitingRoute) + taken.size() * sizeof(RouteEnd);
    }
    bool operator==(const PriorityQueue&) const = default;
};

class BestFirst final : public QueuedSearch {
public:
    BestFirst(CavePtr cave, const Rules& rules)
        : QueuedSearch(
              std::move(cave), rules,
              {"Best first",
               "A priority queue always extends the route with the most pressure so far plus optimistic finish."},
              best_first_code(rules)) {
        choice_of(Kind::take) = {"At which valve does the next route from the queue end?",
                                 "The queue gives up the route with the most pressure so far plus optimistic finish."};
    }

private:
    Steps run(SearchState& state) const override {
        co_yield measure_and_collapse(*cave_, rules_, state);
        auto& own = state.own.get<PriorityQueue>();
        if (state.nodes == 0) co_yield queue_start(state);
        while (!own.heap.empty() && own.heap.front().score > state.best.pressure) {
            co_yield checkpoint;
            std::ranges::pop_heap(own.heap, WaitingRoute::goes_after);
            own.in_hand = own.heap.back();
            own.heap.pop_back();
            co_yield take(state, own.taken, own.in_hand);
            while (const std::optional<StackEntry> move = next_move(state)) {
                if (const auto most = bound(state, *move); most <= state.best.pressure) {
                    co_yield cut(state, Kind::cut, *move, most);
                } else if (const auto ordered = ordered_bound(state, *move, most); ordered <= state.best.pressure) {
                    co_yield cut(state, Kind::mirror, *move, ordered);
                } else {
                    push(state, continued(state, own.taken, *move, std::min(most, ordered)));
                    co_yield enter(state, *move, true);
                    if (move->pressure > state.best.pressure) co_yield record(state);
                    state.stack.pop_back();
                }
            }
        }
        state.stack.clear();
        if (!state.done) co_yield finish(state);
    }

    static void push(SearchState& state, const WaitingRoute& route) {
        auto& own = state.own.get<PriorityQueue>();
        own.heap.push_back(own.in_hand = route);
        std::ranges::push_heap(own.heap, WaitingRoute::goes_after);
        state.largest_frontier = std::max(state.largest_frontier, own.heap.size());
    }

    Step queue_start(SearchState& state) const {
        const Step step = begin(state);
        push(state, {.score = bound(state, state.stack.back())});
        return step;
    }

    [[nodiscard]] SearchState initial() const override {
        SearchState state = ValvesSearch::initial();
        state.own = OwnState(PriorityQueue());
        return state;
    }

    [[nodiscard]] Sentence describe(const SearchState& state, const Step& step) const override {
        const Kind kind = kind_of(step);
        if (kind != Kind::take && kind != Kind::queue && kind != Kind::queue_hand_over)
            return ValvesSearch::describe(state, step);
        const std::int64_t score = state.own.get<PriorityQueue>().in_hand.score;
        return compose("{} {}{}: {}.", kind == Kind::take ? "Take" : "Queue", secret(name_in_hand(state), "a route"),
                       kind == Kind::take ? ", the highest in the queue" : "",
                       sum_of({.known = step.value, .estimated = score - step.value}));
    }

    [[nodiscard]] Inspection show(const SearchState& state) const override {
        Inspection inspection = ValvesSearch::show(state);
        if (state.phase != Phase::search) return inspection;
        const auto& own = state.own.get<PriorityQueue>();
        inspection.container = "Priority queue";
        inspection.size = own.heap.size();
        list(state, own.taken, own.first_few(), inspection);
        return inspection;
    }

    [[nodiscard]] Marks mark(const SearchState& state, const Step* step) const override {
        Marks marks = ValvesSearch::mark(state, step);
        if (step == nullptr || state.phase != Phase::search) return marks;
        const auto& own = state.own.get<PriorityQueue>();
        marks.ranking = {"Priority queue: " + counted(std::ssize(own.heap), "route"), "so far", "optimistic"};
        const auto add = [&](const WaitingRoute& route, Role role, std::string_view remark) {
            marks.ranking.rows.push_back(row_of(state, own.taken, route, role, remark));
        };
        const Kind kind = kind_of(*step);
        const bool shows_own = kind == Kind::take || kind == Kind::queue || kind == Kind::queue_hand_over;
        if (shows_own) add(own.in_hand, Role::current, kind == Kind::take ? "taken" : "new");
        for (const WaitingRoute& route : own.first_few()) {
            if (!shows_own || route != own.in_hand)
                add(route, route.score > state.best.pressure ? Role::frontier : Role::done, "");
        }
        return marks;
    }

    [[nodiscard]] std::string conclusion(const SearchState& state) const override {
        const auto& own = state.own.get<PriorityQueue>();
        return fmt::format(
            "Nothing in the queue can beat {}, so that is the most; it took {} from the queue and leaves {}.",
            grouped(state.best.pressure), counted(std::ssize(own.taken), "route"), grouped(std::ssize(own.heap)));
    }
};

} // namespace

std::shared_ptr<const Search> best_first(const InputPtr& input, const Task& task, const Limits& /*limits*/) {
    return std::make_shared<BestFirst>(cave_of(input), rules_of(input->as<Cave>(), task));
}

} // namespace searchlight::valves
