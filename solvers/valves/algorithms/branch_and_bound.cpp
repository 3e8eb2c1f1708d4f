// Depth-first search over the order in which valves are opened, largest rate first. A move is cut when even an
// optimistic finish cannot beat the best plan so far. Several agents are one search: besides opening a valve, an
// agent may hand over to the next, who starts afresh on what is still shut. The agents are alike, so only plans
// in which each releases no more than the one before need be searched, which gives a second bound.
#include <fmt/format.h>

#include "solvers/text/words.hpp"
#include "solvers/valves/algorithms/search.hpp"

namespace searchlight::valves {
namespace {

std::vector<CodeLine> branch_and_bound_code(const Rules& rules) {
    std::vector<CodeLine> lines{code_line("push(start)", Kind::begin), code_line("while stack:"),
                                code_line("  m = next move of the top"), code_line("  if none: pop()", Kind::back),
                                code_line("  elif bound(m) <= best: cut", Kind::cut)};
    if (rules.agents > 1) {
        lines.push_back(code_line("  elif better swapped: cut", Kind::mirror));
        lines.push_back(code_line("  elif hand-over: push(next agent)", Kind::hand_over));
    }
    lines.push_back(code_line("  else: push(open m's valve)", Kind::open));
    lines.push_back(code_line("  best = max(best, pressure)", Kind::record));
    lines.push_back(code_line("return best", Kind::done));
    return lines;
}

class BranchAndBound final : public ValvesSearch {
public:
    BranchAndBound(CavePtr cave, const Rules& rules)
        : ValvesSearch(std::move(cave), rules,
                       {"Branch and bound",
                        "Depth first, cutting each route whose most optimistic finish cannot beat the best so far."},
                       branch_and_bound_code(rules)) {}

private:
    Steps search(SearchState& state) const override {
        while (!state.stack.empty()) {
            co_yield checkpoint;
            const std::optional<StackEntry> move = next_move(state);
            if (!move) {
                co_yield back(state);
            } else if (const auto most = bound(state, *move); most <= state.best.pressure) {
                co_yield cut(state, Kind::cut, *move, most);
            } else if (const auto ordered = ordered_bound(state, *move, most); ordered <= state.best.pressure) {
                co_yield cut(state, Kind::mirror, *move, ordered);
            } else {
                co_yield enter(state, *move);
                if (move->pressure > state.best.pressure) co_yield record(state);
            }
        }
    }

    [[nodiscard]] std::string conclusion(const SearchState& state) const override {
        return fmt::format("Every other plan was tried or cut, so {} is the most; that took {} and {}.",
                           grouped(state.best.pressure), counted(state.nodes, "node"), counted(state.cuts, "cut"));
    }
};

} // namespace

std::shared_ptr<const Search> branch_and_bound(const InputPtr& input, const Task& task, const Limits& /*limits*/) {
    return std::make_shared<BranchAndBound>(cave_of(input), rules_of(input->as<Cave>(), task));
}

} // namespace searchlight::valves
