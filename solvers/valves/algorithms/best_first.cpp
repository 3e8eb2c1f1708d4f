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

class BestFirst final : public QueuedSearch {
public:
    BestFirst(CavePtr cave, const Rules& rules)
        : QueuedSearch(
              std::move(cave), rules,
              {"Best first",
               "A priority queue always extends the route with the most pressure so far plus optimistic finish."},
              best_first_code(rules)) {
        info_of(Kind::take).choice = {
            "At which valve does the next route from the queue end?",
            "The queue gives up the route with the most pressure so far plus optimistic finish."};
    }

private:
    Steps search(SearchState& state) const override {
        auto& heap = state.own.get<RouteQueue>().heap;
        while (!heap.empty() && heap.front().score > state.best.pressure) {
            co_yield checkpoint;
            std::ranges::pop_heap(heap, goes_after);
            const WaitingRoute route = heap.back();
            heap.pop_back();
            co_yield take(state, route);
            while (const std::optional<StackEntry> move = next_move(state)) {
                if (const auto most = bound(state, *move); most <= state.best.pressure) {
                    co_yield cut(state, Kind::cut, *move, most);
                } else if (const auto ordered = ordered_bound(state, *move, most); ordered <= state.best.pressure) {
                    co_yield cut(state, Kind::mirror, *move, ordered);
                } else {
                    co_yield queue(state, *move, {.score = std::min(most, ordered)}, goes_after);
                    if (move->pressure > state.best.pressure) co_yield record(state);
                    state.stack.pop_back();
                }
            }
        }
    }

    [[nodiscard]] std::vector<WaitingRoute> first_few(const RouteQueue& routes) const override {
        return top_of_heap(routes.heap, Ranking::most_rows, goes_after);
    }

    void mark_own(const SearchState& state, const Step& step, Marks& marks) const override {
        const auto count = std::ssize(state.own.get<RouteQueue>().heap);
        marks.ranking = ranking_of(state, step, "Priority queue: " + counted(count, "route"));
    }

    [[nodiscard]] std::string conclusion(const SearchState& state) const override {
        const auto& own = state.own.get<RouteQueue>();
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
