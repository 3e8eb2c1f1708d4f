// Depth-first search over the order in which valves are opened, largest rate first. A move is cut when even an
// optimistic finish cannot beat the best plan so far. Several agents are one search: besides opening a valve, an
// agent may hand over to the next, who starts afresh on what is still shut. The agents are alike, so only plans
// in which each releases no more than the one before need be searched, which gives a second bound.
#include <fmt/core.h>

#include <algorithm>

#include "solvers/engine/code_line.hpp"
#include "solvers/text/words.hpp"
#include "solvers/valves/algorithms/bound.hpp"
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

class BranchAndBound final : public CaveSearch {
public:
    BranchAndBound(CavePtr cave, const Rules& rules)
        : CaveSearch(std::move(cave), rules, branch_and_bound_code(rules)) {}

private:
    Steps run(Progress& progress) const override {
        while (!progress.network) {
            co_yield checkpoint;
            co_yield survey(progress);
        }
        if (progress.nodes == 0) co_yield begin(progress);
        while (!progress.stack.empty()) {
            co_yield checkpoint;
            const std::optional<Frame> move = next_move(progress);
            if (!move) {
                co_yield back(progress);
            } else if (const auto most = bound(progress, *move); most <= progress.best.pressure) {
                co_yield cut(progress, Kind::cut, *move, most);
            } else if (const auto ordered = ordered_bound(progress, *move, most); ordered <= progress.best.pressure) {
                co_yield cut(progress, Kind::mirror, *move, ordered);
            } else {
                co_yield enter(progress, *move);
                if (move->pressure > progress.best.pressure) co_yield record(progress);
            }
        }
        if (!progress.done) co_yield finish(progress);
    }

    // Each valve in turn, and last the hand-over.
    std::optional<Frame> next_move(Progress& progress) const {
        Frame& top = progress.stack.back();
        const int valves = progress.network->size();
        while (top.next < valves) {
            if (const auto move = opening(progress, top.next++)) return move;
        }
        if (top.next > valves || top.agent + 1 == rules_.agents || top.share == 0) return std::nullopt;
        ++top.next;
        return handing_over(progress);
    }

    [[nodiscard]] std::int64_t gain(const Progress& progress, const Frame& frame, int waiting) const {
        const Network& network = *progress.network;
        return optimistic_gain(network, network.all() & ~frame.open, frame.at, frame.left, waiting, rules_.minutes);
    }

    [[nodiscard]] std::int64_t bound(const Progress& progress, const Frame& frame) const {
        return frame.pressure + gain(progress, frame, rules_.agents - 1 - frame.agent);
    }

    // The most, if no agent releases more than the one before.
    [[nodiscard]] std::int64_t ordered_bound(const Progress& progress, const Frame& frame, std::int64_t most) const {
        const int agents = rules_.agents - frame.agent;
        std::int64_t share = frame.share + (agents == 1 ? most - frame.pressure : gain(progress, frame, 0));
        if (frame.agent > 0) share = std::min(share, frame.ceiling);
        return std::max(frame.pressure, frame.pressure - frame.share + agents * share);
    }

    [[nodiscard]] std::string conclusion(const Progress& progress) const override {
        return fmt::format("Every other plan was tried or cut, so {} is the most; that took {} and {}.",
                           grouped(progress.best.pressure), counted(progress.nodes, "node"),
                           counted(progress.cuts, "cut"));
    }
};

} // namespace

std::shared_ptr<const Search> branch_and_bound(CavePtr cave, const Rules& rules) {
    return std::make_shared<BranchAndBound>(std::move(cave), rules);
}

} // namespace searchlight::valves
