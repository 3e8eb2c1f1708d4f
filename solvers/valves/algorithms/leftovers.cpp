// Gives the first agent its best route alone, the next the best route among the valves that are left, and so on.
// This is not exact: the best plan often has the first agent settle for less. Each turn is a branch-and-bound
// search that tries valves by name, so of two equal routes it keeps the first by name.
#include <fmt/format.h>

#include "solvers/text/words.hpp"
#include "solvers/valves/algorithms/search.hpp"

namespace searchlight::valves {
namespace {

std::vector<CodeLine> leftovers_code() {
    return {code_line("push(start)", Kind::begin),
            code_line("while stack:"),
            code_line("  v = next shut valve in reach"),
            code_line("  if this agent is finished:"),
            code_line("    settle it; push(next agent)", Kind::hand_over),
            code_line("  elif no v: pop()", Kind::back),
            code_line("  elif bound(v) <= best: cut", Kind::cut),
            code_line("  else: push(open v)", Kind::open),
            code_line("  best = max(best, pressure)", Kind::record),
            code_line("return best", Kind::done)};
}

class Leftovers final : public ValvesSearch {
public:
    Leftovers(CavePtr cave, const Rules& rules)
        : ValvesSearch(std::move(cave), rules,
                       {"Take turns",
                        rules.agents == 1
                            ? "A lone agent searches for its best route, cutting those that cannot win."
                            : "Each agent finds its best route alone, among the valves that the earlier ones left."},
                       leftovers_code()) {
        info_of(Kind::open).choice.reason = info_of(Kind::cut).choice.reason =
            "It tries the shut valves in reach in the order of their names, and steps back when none is left.";
    }

private:
    Steps search(SearchState& state) const override {
        const Network& network = *state.network;
        const std::vector<int> order = by_name(*cave_, network);
        while (!state.stack.empty()) {
            co_yield checkpoint;
            StackEntry& top = state.stack.back();
            std::optional<StackEntry> move;
            while (!move && top.next < network.size()) move = opening(state, order[top.next++]);

            if (!move && top.at == network.start() && top.next == network.size() && top.agent + 1 < rules_.agents) {
                ++top.next;
                co_yield enter(state, settle(state));
            } else if (!move) {
                co_yield back(state);
            } else if (const auto most = bound(state, *move); most <= state.best.pressure) {
                co_yield cut(state, Kind::cut, *move, most);
            } else {
                co_yield enter(state, *move);
                if (move->pressure > state.best.pressure) co_yield record(state);
            }
        }
    }

    [[nodiscard]] int waiting(const StackEntry& /*entry*/) const override { return 0; }

    // Fixes the best routes so far, and returns the stack entry in which the next agent sets out.
    StackEntry settle(SearchState& state) const {
        state.settled = state.best;
        StackEntry entry = move_to(state, state.network->start());
        entry.pressure = state.best.pressure;
        for (const Visit& visit : state.best.routes[entry.agent - 1])
            entry.open |= only(state.network->number_of(visit.valve));
        return entry;
    }

    [[nodiscard]] std::string conclusion(const SearchState& state) const override {
        if (rules_.agents == 1) return fmt::format("The best route releases {}.", grouped(state.best.pressure));
        return fmt::format("Taking turns releases {}; sharing the valves out differently may release more.",
                           grouped(state.best.pressure));
    }
};

} // namespace

std::shared_ptr<const Search> leftovers(const InputPtr& input, const Task& task, const Limits& /*limits*/) {
    return std::make_shared<Leftovers>(cave_of(input), rules_of(input->as<Cave>(), task));
}

} // namespace searchlight::valves
