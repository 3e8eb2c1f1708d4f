// Always opens the valve that would release most by the end. With several agents, the one that is free first chooses.
// This is not exact: a far valve with a large rate can cost more in walking than it brings. Ties go by name.
#include <fmt/format.h>

#include <algorithm>

#include "solvers/text/words.hpp"
#include "solvers/valves/algorithms/search.hpp"

namespace searchlight::valves {
namespace {

std::vector<CodeLine> greedy_code() {
    return {code_line("all agents stand at the start", Kind::begin),
            code_line("while an agent is not resting:"),
            code_line("  take the one that is free first"),
            code_line("  for v in shut valves in reach:"),
            code_line("    gain = rate * minutes left", Kind::weigh),
            code_line("  if none: it rests", Kind::rest),
            code_line("  else: open the largest gain", Kind::choose),
            code_line("  total += gain", Kind::record),
            code_line("return total", Kind::done)};
}

// The greedy search's own state. Its plan so far is in SearchState::settled.
struct Choosing {
    // An agent has just opened a valve, or would do so. It has no minutes left once it rests.
    struct Stand {
        int at = 0;
        int left = 0;
        std::int64_t gain = 0;

        bool operator==(const Stand&) const = default;
    };
    std::vector<Stand> walkers;
    ValveSet open = 0;
    int agent = 0;              // the agent that is choosing
    std::vector<Stand> options; // weighed so far, the best first

    [[nodiscard]] std::size_t bytes() const { return (walkers.size() + options.size()) * sizeof(Stand); }
    bool operator==(const Choosing&) const = default;
};

class Greedy final : public ValvesSearch {
public:
    Greedy(CavePtr cave, const Rules& rules)
        : ValvesSearch(
              std::move(cave), rules,
              {"Choose greedily", "Each move goes to the valve that would release most, and is never taken back."},
              greedy_code(), OwnState(Choosing())) {
        info_of(Kind::begin).tree = TreeAction::leaf;
        info_.cut = {};
        info_of(Kind::choose).choice = {"Which valve does the search open next?",
                                        "It takes the largest rate × minutes left after the walk and the opening."};
    }

private:
    Steps search(SearchState& state) const override {
        const Network& network = *state.network;
        const std::vector<int> order = by_name(*cave_, network);
        auto& own = state.own.get<Choosing>();
        while (std::ranges::max(own.walkers, {}, &Choosing::Stand::left).left > 0) {
            co_yield checkpoint;
            own.agent = static_cast<int>(std::ranges::max_element(own.walkers, {}, &Choosing::Stand::left) -
                                         own.walkers.begin());
            Choosing::Stand& walker = own.walkers[own.agent];
            own.options.clear();
            for (const int valve : order) {
                const int left = walker.left - network.cost(walker.at, valve);
                if (!has(own.open, valve) && left > 0)
                    co_yield weigh(state, {valve, left, network.rates[valve] * left});
            }
            if (own.options.empty()) {
                walker.left = 0;
                co_yield stamped(state, Kind::rest, {.place = network.places[walker.at], .extra = own.agent});
            } else {
                co_yield choose(state);
                co_yield record(state);
            }
        }
    }

    Step begin(SearchState& state) const override {
        const Step step = ValvesSearch::begin(state);
        state.stack.clear();
        state.own.get<Choosing>().walkers.assign(rules_.agents, {state.network->start(), rules_.minutes});
        return step;
    }

    static Step weigh(SearchState& state, const Choosing::Stand& option) {
        auto& own = state.own.get<Choosing>();
        own.options.insert(std::ranges::upper_bound(own.options, option.gain, std::greater(), &Choosing::Stand::gain),
                           option);
        const auto& places = state.network->places;
        return stamped(state, Kind::weigh,
                       {.place = places[option.at],
                        .other = places[own.walkers[own.agent].at],
                        .value = option.gain,
                        .extra = option.left});
    }

    Step choose(SearchState& state) const {
        auto& own = state.own.get<Choosing>();
        const auto [valve, left, gain] = own.options[0];
        const auto& places = state.network->places;
        const Place from = places[std::exchange(own.walkers[own.agent], {valve, left}).at];
        own.open |= only(valve);
        state.settled.routes[own.agent].push_back({places[valve], rules_.minutes - left});
        state.settled.pressure += gain;
        const Node node = state.nodes++;
        return stamped(state, Kind::choose,
                       {.place = places[valve],
                        .other = from,
                        .node = node,
                        .parent = node - 1,
                        .value = state.settled.pressure,
                        .extra = left});
    }

    [[nodiscard]] Sentence describe(const SearchState& state, const Step& step) const override {
        const auto& own = state.own.get<Choosing>();
        switch (kind_of(step)) {
            case Kind::weigh:
                return compose("From {}, {} would release rate {} × {} left = {}.", (*cave_)[step.other].name,
                               (*cave_)[step.place].name, grouped((*cave_)[step.place].rate),
                               counted(step.extra, "minute"), secret(step.value));
            case Kind::choose:
                return compose("{} {}, which releases most: {}, for a total of {}.", agent_does(own.agent, "open"),
                               (*cave_)[step.place].name, secret(own.options[0].gain), secret(step.value));
            case Kind::rest:
                return fmt::format("{} at {}: no shut valve can be opened in time.", agent_does(own.agent, "rest"),
                                   (*cave_)[step.place].name);
            default:
                return ValvesSearch::describe(state, step);
        }
    }

    void mark_own(const SearchState& state, const Step& step, Marks& marks) const override {
        const auto& own = state.own.get<Choosing>();
        const bool weighing = kind_of(step) == Kind::weigh;
        marks.node = state.nodes - 1;
        if (weighing) marks.pairs = {{step.other, step.place, Role::frontier}};
        marks.ranking = {agent_does(own.agent, "choose") + " among", "would release"};
        for (const auto& [valve, left, gain] :
             std::span(own.options).first(std::min(own.options.size(), Ranking::most_rows))) {
            const Place place = state.network->places[valve];
            marks.ranking.rows.push_back(
                {fmt::format("{}  {} × {}", (*cave_)[place].name, grouped((*cave_)[place].rate), left), gain, 0,
                 place == step.place ? Role::current : Role::frontier});
        }
        if (weighing || own.options.empty()) return;
        marks.ranking.rows[0].role = Role::found;
        marks.ranking.rows[0].remark = "chosen";
    }

    [[nodiscard]] std::string conclusion(const SearchState& state) const override {
        return fmt::format("The greedy choices release {}; no other order was tried.", grouped(state.best.pressure));
    }
};

} // namespace

std::shared_ptr<const Search> greedy(const InputPtr& input, const Task& task, const Limits& /*limits*/) {
    return std::make_shared<Greedy>(cave_of(input), rules_of(input->as<Cave>(), task));
}

} // namespace searchlight::valves
