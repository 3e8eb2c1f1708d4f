// Tries every route of one agent. For several agents, a basket keeps the best score of each set of valves, over
// every prefix of every route: given time enough, all complete routes overlap. Then disjoint sets are combined,
// best first, until no sum can win.
#include <fmt/core.h>

#include <array>

#include "solvers/engine/code_line.hpp"
#include "solvers/text/words.hpp"
#include "solvers/valves/algorithms/search.hpp"

namespace searchlight::valves {
namespace {

std::vector<CodeLine> exhaustive_code(const Rules& rules) {
    std::vector<CodeLine> lines{code_line("push(start)", Kind::begin), code_line("while stack:"),
                                code_line("  v = next shut valve in reach"), code_line("  if none: pop()", Kind::back),
                                code_line("  else: push(open v)", Kind::open)};
    if (rules.agents > 1) {
        lines.insert(lines.end(),
                     {code_line("  keep the best of basket[opened]", Kind::store),
                      code_line("sort basket, best first", Kind::sort), code_line("for each agent, for s in basket:"),
                      code_line("  if no sum can win: go back", Kind::enough),
                      code_line("  elif s overlaps: skip it", Kind::overlap), code_line("  else: pick s", Kind::pick)});
    }
    lines.push_back(code_line("  best = max(best, pressure)", Kind::record));
    lines.push_back(code_line("return best", Kind::done));
    return lines;
}

class Exhaustive final : public CaveSearch {
public:
    Exhaustive(CavePtr cave, const Rules& rules)
        : CaveSearch(std::move(cave), rules, exhaustive_code(rules), rules.agents > 1) {}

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
                continue;
            }
            co_yield enter(progress, *move);
            if (rules_.agents == 1) {
                if (move->pressure > progress.best.pressure) co_yield record(progress);
            } else if (const std::int64_t before = offer(progress); move->pressure > before) {
                co_yield stored(progress, before);
                if (move->pressure > progress.best.pressure) co_yield record(progress);
            }
        }

        if (rules_.agents > 1 && !progress.sorted) co_yield sort(progress);
        while (rules_.agents > 1 && !progress.done) {
            co_yield checkpoint;
            const auto& entries = progress.sorted->entries();
            const Basket::Entry taken = union_of_picks(progress);
            const std::uint32_t index = progress.candidate++;
            const Basket::Entry entry = index < entries.size() ? entries[index] : Basket::Entry{};
            const std::int64_t most = taken.pressure + (rules_.agents - std::ssize(progress.picks)) * entry.pressure;

            if (most <= progress.best.pressure) {
                co_yield stamped(progress, Kind::enough, {.value = most, .extra = index});
                if (progress.picks.empty()) break;
                put_back(progress);
            } else if (const ValveSet shared = entry.set & taken.set; shared != 0) {
                const Place valve = progress.network->places[first_of(shared)];
                co_yield stamped(progress, Kind::overlap, {.place = valve, .value = entry.pressure, .extra = index});
            } else {
                progress.picks.push_back(index);
                co_yield stamped(progress, Kind::pick, {.value = taken.pressure + entry.pressure, .extra = index});
                if (taken.pressure + entry.pressure > progress.best.pressure) co_yield record(progress);
                if (std::ssize(progress.picks) == rules_.agents) put_back(progress);
            }
        }
        if (!progress.done) co_yield finish(progress);
    }

    static std::optional<Frame> next_move(Progress& progress) {
        for (Frame& top = progress.stack.back(); top.next < progress.network->size();) {
            if (const auto move = opening(progress, top.next++)) return move;
        }
        return std::nullopt;
    }

    static std::int64_t offer(Progress& progress) {
        std::array<std::uint8_t, max_flowing> route{};
        const std::size_t length = progress.stack.size() - 1;
        for (std::size_t i = 0; i < length; ++i) route[i] = static_cast<std::uint8_t>(progress.stack[i + 1].at);
        const Frame& top = progress.stack.back();
        return progress.basket.offer(top.open, top.pressure, {route.data(), length});
    }

    static Step stored(const Progress& progress, std::int64_t before) {
        const Frame& top = progress.stack.back();
        return stamped(
            progress, Kind::store,
            {.place = progress.network->places[top.at], .node = top.node, .value = top.pressure, .extra = before});
    }

    static Step sort(Progress& progress) {
        progress.phase = Phase::combine;
        progress.basket.sort();
        progress.sorted = Frozen<Basket>(std::move(progress.basket));
        progress.basket = {};
        return stamped(progress, Kind::sort, {.value = std::ssize(progress.sorted->entries())});
    }

    static Basket::Entry union_of_picks(const Progress& progress) {
        Basket::Entry all;
        for (const std::uint32_t pick : progress.picks) {
            all.set |= progress.sorted->entries()[pick].set;
            all.pressure += progress.sorted->entries()[pick].pressure;
        }
        return all;
    }

    static void put_back(Progress& progress) {
        progress.candidate = progress.picks.back() + 1;
        progress.picks.pop_back();
    }

    [[nodiscard]] std::string conclusion(const Progress& progress) const override {
        if (rules_.agents == 1) {
            return fmt::format("The best of all {} releases {}.", counted(progress.nodes, "route"),
                               grouped(progress.best.pressure));
        }
        return fmt::format("No other disjoint sets among {} can win, so {} is the most.",
                           grouped(std::ssize(progress.sorted->entries())), grouped(progress.best.pressure));
    }
};

} // namespace

std::shared_ptr<const Search> exhaustive(CavePtr cave, const Rules& rules) {
    return std::make_shared<Exhaustive>(std::move(cave), rules);
}

} // namespace searchlight::valves
