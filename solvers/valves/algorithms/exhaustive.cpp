// Tries every route of one agent. For several agents, a basket keeps the best score of each set of valves, over
// every prefix of every route: given time enough, all complete routes overlap. Then disjoint sets are combined,
// best first, until no sum can win.
#include <fmt/format.h>

#include <array>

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

class Exhaustive final : public ValvesSearch {
public:
    Exhaustive(CavePtr cave, const Rules& rules)
        : ValvesSearch(
              std::move(cave), rules,
              {"Try every route",
               rules.agents == 1
                   ? "Depth first through every order of valves that fits in the time, keeping the best."
                   : "Every route of one agent is tried, and a basket keeps the best score for each set of valves."},
              exhaustive_code(rules)) {
        if (rules.agents > 1)
            info_.phases.push_back(
                {"Combine", "Each agent takes a set from the basket, best first, such that no two share a valve."});
    }

private:
    Steps search(SearchState& state) const override {
        while (!state.stack.empty()) {
            co_yield checkpoint;
            const std::optional<StackEntry> move = next_opening(state);
            if (!move) {
                co_yield back(state);
                continue;
            }
            co_yield enter(state, *move);
            if (rules_.agents > 1) {
                const std::int64_t before = offer(state);
                if (move->pressure > before) co_yield step_on_top(state, Kind::store, before);
            }
            if (move->pressure > state.best.pressure) co_yield record(state);
        }
        if (rules_.agents == 1) co_return;

        if (!state.sorted) co_yield sort(state);
        while (true) {
            co_yield checkpoint;
            const auto& entries = state.sorted->entries();
            const Basket::Entry taken = union_of_picks(state);
            const std::uint32_t index = state.candidate++;
            const Basket::Entry entry = index < entries.size() ? entries[index] : Basket::Entry{};
            const std::int64_t most = taken.pressure + (rules_.agents - std::ssize(state.picks)) * entry.pressure;

            if (most <= state.best.pressure) {
                co_yield stamped(state, Kind::enough, {.value = most, .extra = index});
                if (state.picks.empty()) break;
                put_back(state);
            } else if (const ValveSet shared = entry.set & taken.set; shared != 0) {
                const Place valve = state.network->places[first_of(shared)];
                co_yield stamped(state, Kind::overlap, {.place = valve, .value = entry.pressure, .extra = index});
            } else {
                state.picks.push_back(index);
                co_yield stamped(state, Kind::pick, {.value = taken.pressure + entry.pressure, .extra = index});
                if (taken.pressure + entry.pressure > state.best.pressure) co_yield record(state);
                if (std::ssize(state.picks) == rules_.agents) put_back(state);
            }
        }
    }

    static std::int64_t offer(SearchState& state) {
        std::array<std::uint8_t, max_flowing> route{};
        const std::size_t length = state.stack.size() - 1;
        for (std::size_t i = 0; i < length; ++i) route[i] = static_cast<std::uint8_t>(state.stack[i + 1].at);
        const StackEntry& top = state.stack.back();
        return state.basket.offer(top.open, top.pressure, {route.data(), length});
    }

    static Step sort(SearchState& state) {
        state.phase = Phase::combine;
        state.basket.sort();
        state.sorted = Frozen<Basket>(std::move(state.basket));
        state.basket = {};
        return stamped(state, Kind::sort, {.value = std::ssize(state.sorted->entries())});
    }

    static Basket::Entry union_of_picks(const SearchState& state) {
        Basket::Entry all;
        for (const std::uint32_t pick : state.picks) {
            all.set |= state.sorted->entries()[pick].set;
            all.pressure += state.sorted->entries()[pick].pressure;
        }
        return all;
    }

    static void put_back(SearchState& state) {
        state.candidate = state.picks.back() + 1;
        state.picks.pop_back();
    }

    [[nodiscard]] Sentence describe(const SearchState& state, const Step& step) const override {
        switch (kind_of(step)) {
            case Kind::store: {
                const auto set = set_text(*cave_, *state.network, state.stack.back().open);
                const Sentence worth = secret_if_best(step.value, step.best);
                if (step.extra == 0) return compose("Put {{{}}} in the basket, worth {}.", set, worth);
                return compose("In this order {{{}}} is worth {}, up from {}.", set, worth, grouped(step.extra));
            }
            case Kind::sort:
                return compose("Sort the basket's {}, best first.", counted(step.value, "set"));
            case Kind::pick:
                return compose("{} {}, for a total of {}.",
                               agent_does(static_cast<int>(state.picks.size()) - 1, "take"), set_and_worth(state, step),
                               secret_if_best(step.value, step.best));
            case Kind::overlap:
                return compose("{}, is ruled out: {} is already taken.", set_and_worth(state, step),
                               (*cave_)[step.place].name);
            case Kind::enough:
                return compose("The remaining sets give at most {} here, and the best is {}.",
                               secret_if_best(step.value, step.best), secret_if_best(step.best, step.best));
            default:
                return ValvesSearch::describe(state, step);
        }
    }

    [[nodiscard]] Sentence set_and_worth(const SearchState& state, const Step& step) const {
        const Basket::Entry& entry = state.sorted->entries()[step.extra];
        return compose("{{{}}}, worth {}", set_text(*cave_, *state.network, entry.set),
                       secret_if_best(entry.pressure, step.best));
    }

    void show_own(const SearchState& state, Inspection& inspection) const override {
        const auto& sets = state.sets().entries();
        if (!sets.empty()) inspection.add("Sets in the basket", grouped(std::ssize(sets)));
    }

    void mark_own(const SearchState& /*state*/, const Step& step, Marks& marks) const override {
        if (kind_of(step) == Kind::overlap) marks.places = {{step.place, Role::cut, "taken"}};
    }

    [[nodiscard]] std::string conclusion(const SearchState& state) const override {
        if (rules_.agents == 1) {
            return fmt::format("The best of all {} releases {}.", counted(state.nodes, "route"),
                               grouped(state.best.pressure));
        }
        return fmt::format("No other disjoint sets among {} can win, so {} is the most.",
                           grouped(std::ssize(state.sorted->entries())), grouped(state.best.pressure));
    }
};

} // namespace

std::shared_ptr<const Search> exhaustive(const InputPtr& input, const Task& task, const Limits& /*limits*/) {
    return std::make_shared<Exhaustive>(cave_of(input), rules_of(input->as<Cave>(), task));
}

} // namespace searchlight::valves
