// Gives the first agent its best route alone, the next the best route among the valves that are left, and so on.
// This is not exact: the best plan often has the first agent settle for less. Each turn is a branch-and-bound
// search that tries valves by name, so of two equal routes it keeps the first by name.
#include <fmt/core.h>

#include "solvers/engine/code_line.hpp"
#include "solvers/text/words.hpp"
#include "solvers/valves/algorithms/bound.hpp"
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

class Leftovers final : public CaveSearch {
public:
    Leftovers(CavePtr cave, const Rules& rules) : CaveSearch(std::move(cave), rules, leftovers_code()) {}

private:
    Steps run(Progress& progress) const override {
        while (!progress.network) {
            co_yield checkpoint;
            co_yield survey(progress);
        }
        const Network& network = *progress.network;
        const std::vector<int> order = by_name(*cave_, network);
        if (progress.nodes == 0) co_yield begin(progress);
        while (!progress.stack.empty()) {
            co_yield checkpoint;
            Frame& top = progress.stack.back();
            std::optional<Frame> move;
            while (!move && top.next < network.size()) move = opening(progress, order[top.next++]);

            if (!move && top.at == network.start() && top.next == network.size() && top.agent + 1 < rules_.agents) {
                ++top.next;
                co_yield enter(progress, settle(progress));
            } else if (!move) {
                co_yield back(progress);
            } else if (const auto most = bound(network, *move); most <= progress.best.pressure) {
                co_yield cut(progress, Kind::cut, *move, most);
            } else {
                co_yield enter(progress, *move);
                if (move->pressure > progress.best.pressure) co_yield record(progress);
            }
        }
        if (!progress.done) co_yield finish(progress);
    }

    static std::int64_t bound(const Network& network, const Frame& frame) {
        return frame.pressure + optimistic_gain(network, network.all() & ~frame.open, frame.at, frame.left, 0, 0);
    }

    // Fixes the best routes so far, and returns the frame in which the next agent sets out.
    Frame settle(Progress& progress) const {
        const Network& network = *progress.network;
        progress.settled = progress.best;
        Frame frame = handing_over(progress);
        frame.pressure = progress.best.pressure;
        for (const Visit& visit : progress.best.routes[frame.agent - 1]) {
            for (int valve = 0; valve < network.size(); ++valve) {
                if (network.places[valve] == visit.valve) frame.open |= only(valve);
            }
        }
        return frame;
    }

    [[nodiscard]] std::string conclusion(const Progress& progress) const override {
        if (rules_.agents == 1) return fmt::format("The best route releases {}.", grouped(progress.best.pressure));
        return fmt::format("Taking turns releases {}; sharing the valves out differently may release more.",
                           grouped(progress.best.pressure));
    }
};

} // namespace

std::shared_ptr<const Search> leftovers(CavePtr cave, const Rules& rules) {
    return std::make_shared<Leftovers>(std::move(cave), rules);
}

} // namespace searchlight::valves
