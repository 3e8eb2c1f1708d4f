// Searches of a grid of digits, right and wrong, that print their states as a user's program would.
#pragma once

#include <fmt/format.h>

#include <map>
#include <set>

#include "solvers/events/states/any_search.hpp"
#include "solvers/kit/random.hpp"
#include "solvers/registry.hpp"
#include "tests/support/logs.hpp"

namespace searchlight::test {

// The question that goes with a program's events, given this input.
inline Question question_beside(std::string_view input) {
    const Loaded loaded = events::load_beside_events(input, all_puzzles()).value();
    return {loaded.puzzle, loaded.input, loaded.puzzle->task(1)};
}

inline std::string digit_grid(Random& random, int width, int height) {
    std::string text;
    for (int cell = 0; cell < width * height; ++cell)
        text += fmt::format("{}{}", random.between(1, 9), cell % width == width - 1 ? "\n" : "");
    return text;
}

// A cart goes on or turns, and pays for the cell that it enters and for each turn.
struct CartSearch {
    enum class Order { cheapest, estimated, oldest, newest };
    enum class Seen { when_taken, when_cheaper, when_queued, by_cell, never };

    struct State {
        int x = 0;
        int y = 0;
        int heading = 0;

        auto operator<=>(const State&) const = default;
        [[nodiscard]] std::string text() const { return fmt::format("({}, {}, '{}')", x, y, "ESWN"[heading]); }
    };

    std::string grid;
    Order order = Order::cheapest;
    Seen seen = Seen::when_taken;
    bool unit_costs = false;
    bool stops_at_goal = true;
    bool prints_visits = true;
    bool prints_parents = true;
    State start;
    int most_taken = 1'000'000;

    int width = static_cast<int>(grid.find('\n'));
    int height = static_cast<int>(grid.size()) / (width + 1);

    [[nodiscard]] std::vector<std::pair<State, int>> moves(State from) const {
        std::vector<std::pair<State, int>> all;
        for (const int turn : {0, 1, 3}) {
            const int heading = (from.heading + turn) % 4;
            const State to{from.x + std::array{1, 0, -1, 0}[heading], from.y + std::array{0, 1, 0, -1}[heading],
                           heading};
            if (to.x < 0 || to.y < 0 || to.x >= width || to.y >= height) continue;
            all.emplace_back(to, unit_costs ? 1 : grid[to.y * (width + 1) + to.x] - '0' + (turn > 0 ? 7 : 0));
        }
        return all;
    }
    [[nodiscard]] int estimate(State state) const { return width - 1 - state.x + height - 1 - state.y; }

    [[nodiscard]] std::string log() const {
        std::set<std::tuple<int, int, int, State>> waiting; // by priority, then by age
        std::map<State, int> best;
        std::set<State> done;
        std::string text;
        int count = 0;
        const auto push = [&](State state, int cost, const std::string& parent) {
            const int priority = std::array{cost, cost + estimate(state), count, -count}[std::to_underlying(order)];
            waiting.emplace(priority, count++, cost, state);
            best[state] = cost;
            text += fmt::format("@queue {} cost={}{}\n", state.text(), cost, prints_parents ? parent : "");
        };
        push(start, 0, "");
        for (int left = most_taken; !waiting.empty() && left > 0; --left) {
            const auto [priority, age, cost, state] = waiting.extract(waiting.begin()).value();
            const State key = seen == Seen::by_cell ? State{state.x, state.y} : state;
            if ((seen == Seen::when_taken || seen == Seen::by_cell) && !done.insert(key).second) continue;
            if (seen == Seen::when_cheaper && cost > best[state]) continue;
            if (prints_visits) text += fmt::format("@visit {} cost={}\n", state.text(), cost);
            if (estimate(state) == 0 && stops_at_goal)
                return text + fmt::format("@found {} cost={}\n", state.text(), cost);
            for (const auto& [next, price] : moves(state)) {
                const auto known = best.find(next);
                const bool is_passed =
                    known != best.end() &&
                    (seen == Seen::when_queued || (seen == Seen::when_cheaper && known->second <= cost + price));
                if (!is_passed) push(next, cost + price, " parent=" + state.text());
            }
        }
        return text;
    }

    // The cheapest way right and down, by a recursion.
    [[nodiscard]] std::string recursion_log(bool has_memo) const {
        std::set<State> memo;
        std::string text;
        const auto call = [&](const auto& self, State state, int cost, const std::string& parent) -> void {
            if (has_memo && !memo.insert(state).second) return;
            text += fmt::format("@visit {} cost={}{}\n", state.text(), cost, parent);
            if (estimate(state) == 0) text += fmt::format("@found {} cost={}\n", state.text(), cost);
            for (const auto& [next, price] : moves(state)) {
                if (next.heading < 2) self(self, next, cost + price, " parent=" + state.text());
            }
        };
        call(call, start, 0, "");
        return text;
    }
};

} // namespace searchlight::test
