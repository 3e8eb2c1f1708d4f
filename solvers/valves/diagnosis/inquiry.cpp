// Follows the best plan through a program's recording, as far as the program does.
#include "solvers/recording/inquiry.hpp"

#include <algorithm>
#include <ranges>

#include <fmt/format.h>

#include "solvers/text/words.hpp"
#include "solvers/valves/diagnosis/plan_stages.hpp"
#include "solvers/valves/diagnosis/program_cave.hpp"
#include "solvers/valves/fast/solve.hpp"
#include "solvers/valves/puzzle.hpp"

namespace searchlight::valves {
namespace {

using recording::no_tick;

class PlanInquiry {
public:
    PlanInquiry(recording::Inquiry& inquiry, ProgramSearch search)
        : inquiry_(inquiry), search_(std::move(search)), ways_(cave_.graph()) {}

    void run(const Plan& best) {
        is_high_ = inquiry_.failure.given > Answer(best.pressure);
        accuse_wrong_rate(inquiry_, search_);
        if (!recording_.is_whole) return;
        const recording::Tick first = search_.rows[0];
        const int clock = search_.first_clock;
        if (search_.place(first) != rules_.start)
            return accuse_start(fmt::format("Your search starts at {}, and not at {}", cave_[search_.place(first)].name,
                                            cave_[rules_.start].name));
        if (search_.direction < 0 && std::abs(clock - rules_.minutes) > 1)
            return accuse_start(
                fmt::format("Your search starts with {} minutes, and not with {}", clock, rules_.minutes));
        const bool is_joint = rules_.agents == 2 && search_.places.size() > 1 && search_.by_minute;
        if (is_joint) {
            if (!follows(stages_.joint(best))) return;
        } else if (rules_.agents == 2 && search_.places.size() > 1) {
            if (!follows_in_turns(best)) return;
        } else {
            for (const Route& route : best.routes) {
                if (!follows(stages_.of(route, {}))) return;
            }
            if (rules_.agents == 2 && hands_over()) {
                const auto reaches_end = [&](int agent) {
                    return !rows_of(stages_.of(best.routes[1 - agent], best.routes[agent]).back()).empty();
                };
                if (!reaches_end(0) && !reaches_end(1) && !follows(stages_.of(best.routes[1], best.routes[0]))) return;
            } else if (rules_.agents == 2) {
                if (!is_high_ && loses_a_move()) return;
                return explain_pairing(best);
            }
        }
        if (is_high_ || !loses_a_move()) explain_end();
    }

    // The best plan that opens the valve is the one to ask about.
    void run_to(Place valve, const Plan& best) {
        Route route;
        for (const Route& any : best.routes) {
            const auto visit = std::ranges::find(any, valve, &Visit::valve);
            if (visit != any.end()) route.assign(any.begin(), visit + 1);
        }
        whole_ = route.empty() ? "the way to " + cave_[valve].name : whole_;
        const int distance = ways_.from(rules_.start).distance(valve);
        if (route.empty() && (cave_[valve].rate == 0 || distance + 1 >= rules_.minutes)) return;
        if (route.empty()) route = {{valve, distance + 1}};
        if (follows(stages_.of(route, {})))
            inquiry_.accuse(last_rows_[0],
                            fmt::format("Your search does open {} in minute {}, and has that state here:",
                                        cave_[valve].name, route.back().minute));
    }

private:
    void accuse_start(const std::string& words) {
        const recording::Tick first = search_.rows[0];
        const recording::Tick origin = recording_.entry(first) == first ? recording_.caller(first) : first;
        inquiry_.accuse(origin, words + ":");
        if (origin != no_tick) inquiry_.accuse_origins(origin, origin);
    }

    // Two agents that each have a clock take their valves in some order. This follows the one that gets furthest.
    bool follows_in_turns(const Plan& plan) {
        std::vector<Stage> furthest;
        for (const int order : {0, 1, 2}) {
            std::vector<Stage> stages = stages_.in_turns(plan, order);
            if (furthest.empty() || reached_in(stages) > reached_in(furthest)) furthest = std::move(stages);
        }
        return follows(furthest);
    }

    [[nodiscard]] std::vector<recording::Tick> rows_of(const Stage& stage) const {
        return search_.rows_at(stage.at, stage.progress);
    }

    // Whether the search calls itself for a second agent, who sets out from the start.
    [[nodiscard]] bool hands_over() const {
        return std::ranges::any_of(search_.rows, [&](recording::Tick row) {
            return search_.minute(row) == 0 && recording_.caller(row) != no_tick &&
                   recording_.line(recording_.caller(row)).function == search_.table->line->function;
        });
    }

    [[nodiscard]] std::size_t reached_in(std::span<const Stage> stages) const {
        return std::ranges::find_if(stages, [&](const Stage& stage) { return rows_of(stage).empty(); }) -
               stages.begin();
    }

    // The move to a stage from the one that `rows` have in hand, which is null if that is another agent's last.
    [[nodiscard]] std::optional<recording::Inquiry::LostMove> move_to(const Stage& next, const Stage* before,
                                                                      std::vector<recording::Tick> rows) const {
        if (rows.empty() || next.at.empty() || search_.place(rows[0]) == nowhere) return std::nullopt;
        const bool stays = (search_.by_minute || search_.has_arrivals) && next.opens;
        const auto takes_up = [this, stays, at = next.at](recording::Tick tick) {
            if (stays) return recording_.line(tick).branches && opens_after(tick);
            const auto is_next = [&](const recording::Value& value) {
                return std::ranges::count(at, valve_in(value, cave_, search_.numbering)) > 0;
            };
            return recording_.line(tick).loops &&
                   std::ranges::any_of(recording_.variables(tick), [&](const recording::Variable& variable) {
                       return variable.assigned == tick && variable.name != recording::Recording::returned &&
                              recording::holds(*variable.value, is_next, variable.value->text == "tuple" ? 1 : 0);
                   });
        };
        if (before == nullptr)
            return {{rows, "Your search follows one agent's best route to its end", "the other agent's start",
                     [](recording::Tick) { return false; }}};
        const Place here = before->at.size() == 1 ? before->at[0] : search_.place(rows[0]);
        return {{rows,
                 fmt::format("Your search follows {} as far as {} in minute {}", whole_, cave_[here].name,
                             before->progress.minute),
                 stays ? "the opening of " + cave_[next.progress.opened.back().valve].name
                       : "the move to " + cave_[next.at[0]].name,
                 takes_up}};
    }

    // If it does not, this accuses the line at which it leaves them.
    bool follows(std::span<const Stage> stages) {
        using Fate = recording::Inquiry::Fate;
        const std::size_t reached = reached_in(stages);
        followed_.emplace_back(stages.begin(), stages.begin() + static_cast<std::ptrdiff_t>(reached));
        if (reached > 0) last_rows_ = rows_of(stages[reached - 1]);
        if (reached == stages.size()) return true;
        const Stage& next = stages[reached];
        auto lost = move_to(next, reached > 0 ? &stages[reached - 1] : nullptr, last_rows_);
        if (!lost) return false;
        const Fate fate = inquiry_.fate_of(*lost);
        // Dropping a good plan cannot make an answer too high.
        if (is_high_ && fate.kind != Fate::Kind::made) {
            inquiry_.accuse_answer("No plan releases that much", search_.rows[0]);
            return false;
        }
        if (fate.kind == Fate::Kind::never_begun && accuse_twin(last_rows_, lost->so_far)) return false;
        const bool is_mistimed = describe_outcome(*lost, fate.tick, next);
        inquiry_.accuse_of_losing(*lost, [&](const Fate&) {
            const Place here = search_.place(last_rows_[0]);
            if (reached == 0 || search_.by_minute || search_.places.size() > 1 || here == next.at[0] ||
                (!is_mistimed && !has_wrong_distance(fate, here, next)))
                return;
            const auto works_out = [&](recording::Tick tick) {
                return recording_.assigns(tick) && !recording_.line(tick).loops &&
                       recording_.line(tick).code().contains('[');
            };
            if (const auto sum = std::ranges::find_if(fate.round, works_out); sum != fate.round.end())
                inquiry_.accuse(*sum, fmt::format("It should {} {} in minute {}:", next.opens ? "open" : "reach",
                                                  cave_[next.at[0]].name, next.progress.minute));
            accuse_distance(inquiry_, search_, here, next.at[0]);
        });
        return false;
    }

    bool accuse_twin(std::span<const recording::Tick> rows, const std::string& so_far) {
        const recording::Tick test = inquiry_.drop_of_a_twin(rows);
        if (test == no_tick) return false;
        inquiry_.accuse(
            test, so_far + ". There it drops a state as seen, although that differs from those that it has seen:");
        inquiry_.accuse_origins(test, *std::prev(std::ranges::upper_bound(rows, test)));
        return true;
    }

    // Each state may be there, and yet not by the best plan's own moves.
    bool loses_a_move() {
        for (const std::vector<Stage>& stages : followed_) {
            for (std::size_t i = 1; i < stages.size(); ++i) {
                const auto lost = move_to(stages[i], &stages[i - 1], rows_of(stages[i - 1]));
                if (!lost || search_.places.size() > 1) continue;
                const recording::Inquiry::Fate fate = inquiry_.fate_of(*lost);
                const bool is_left = std::ranges::any_of(
                    fate.visit, [&](recording::Tick tick) { return recording_.line(tick).starts_with_word("break"); });
                const bool is_lost = fate.kind == recording::Inquiry::Fate::Kind::never_begun
                                         ? is_left
                                         : fate.kind == recording::Inquiry::Fate::Kind::refused && !search_.by_minute;
                if (is_lost) inquiry_.accuse_of_losing(*lost);
                // Where the score is known, a state that is dropped and differs is a worse one.
                const bool has_sum = std::ranges::any_of(
                    search_.history, [](const HistoryColumn& any) { return any.kind < HistoryColumn::Kind::flow; });
                if (is_lost || (!has_sum && accuse_twin(lost->rows, lost->so_far))) return true;
            }
        }
        return false;
    }

    // Whether a move is missing, or none of the numbers that are worked out for it fits the distance.
    bool has_wrong_distance(const recording::Inquiry::Fate& fate, Place from, const Stage& next) {
        using enum recording::Inquiry::Fate::Kind;
        if (fate.kind == never_begun || fate.kind == state_dropped)
            return fate.kind == never_begun && recording_.line(fate.tick).code().contains("dist");
        const int distance = ways_.from(from).distance(next.at[0]);
        const int clock = search_.first_clock + search_.direction * (next.progress.minute - search_.early);
        const std::int64_t rate = cave_[next.at[0]].rate;
        bool has_number = fate.kind == refused && recording_.line(fate.tick).code().contains("dist");
        for (const recording::Tick tick : fate.round) {
            for (const recording::Variable& variable : recording_.variables(tick)) {
                const recording::Value& value = *variable.value;
                if (variable.assigned != tick || !value.is_number() ||
                    variable.name == recording::Recording::returned || value.is(rate))
                    continue;
                if (value.is(clock) || value.is(distance) || value.is(distance + 1) ||
                    value.is(rate * (rules_.minutes - next.progress.minute)))
                    return false;
                has_number = true;
            }
        }
        return has_number;
    }

    // A search that calls itself shows what comes of a move. Gives whether the minute is wrong.
    bool describe_outcome(recording::Inquiry::LostMove& lost, recording::Tick made, const Stage& wanted) const {
        const auto row = std::ranges::upper_bound(search_.rows, made);
        if (row == search_.rows.end() || recording_.caller(*row) != made || search_.places.size() > 1) return false;
        const int minute = search_.minute(*row) + search_.early;
        const bool is_mistimed = minute != wanted.progress.minute;
        if (is_mistimed) {
            lost.outcome = fmt::format("that takes until minute {}, and not {}", minute, wanted.progress.minute);
            lost.wrong_value = &search_.clocks[0]->at(*row);
        }
        for (const HistoryColumn& history : search_.history) {
            if (lost.wrong_value != nullptr || search_.agrees(*row, history, wanted.progress)) continue;
            lost.wrong_value = &history.column->at(*row);
            lost.outcome = fmt::format("{} is then {}, which that plan does not give", history.column->label,
                                       lost.wrong_value->written());
        }
        return is_mistimed;
    }

    // Whether the test is the one about opening the valve in hand, which speaks of its rate or of the open set.
    [[nodiscard]] bool opens_after(recording::Tick tick) const {
        const std::string_view code = recording_.line(tick).code();
        return code.starts_with("if") && (code.contains("rate") || code.contains("flow") || code.contains("not in")) &&
               !code.contains("seen") && !code.contains("best");
    }

    // Both routes are found. Their scores have to meet in one row.
    void explain_pairing(const Plan& best) {
        const std::array scores{score(cave_, rules_, {best.routes.data(), 1}),
                                score(cave_, rules_, {&best.routes[1], 1})};
        const std::string so_far =
            fmt::format("Your search finds both routes of the best plan, which release {} and {}", grouped(scores[0]),
                        grouped(scores[1]));
        std::array<recording::Tick, 2> latest{no_tick, no_tick};
        const recording::Table* pairing = nullptr;
        for (const recording::Table& table : inquiry_.tables | std::views::reverse) {
            if (table.rows.back() < search_.rows.back() || table.line->function == search_.table->line->function) {
                if (table.rows[0] < search_.rows.back()) continue;
            }
            if (pairing == nullptr && table.line->loops && table.rows.size() > 2) pairing = &table;
            for (const recording::Tick row : table.rows) {
                const auto has = [&](std::int64_t wanted) {
                    return std::ranges::any_of(table.columns, [&](const recording::Column& column) {
                        return column.varies && column.number(row) == wanted;
                    });
                };
                for (const int agent : {0, 1}) latest[agent] = has(scores[agent]) ? row : latest[agent];
                if (latest[0] != row || latest[1] != row) continue;
                const recording::Tick refused = inquiry_.refusal(inquiry_.visit(row));
                inquiry_.accuse(
                    refused != no_tick ? refused : row,
                    so_far + (refused != no_tick ? ", and passes over that pair here:" : ", and pairs them here:"));
                if (refused != no_tick) inquiry_.accuse_origins(refused, row);
                return inquiry_.accuse_answer("It has the right pair", row);
            }
        }
        for (const int agent : {0, 1}) {
            if (latest[agent] != no_tick || pairing == nullptr || best.routes[agent].empty()) continue;
            follows(stages_.of(best.routes[agent], {}));
            accuse_last_visit(fmt::format("{}. No later line holds {}", so_far, grouped(scores[agent])));
            break;
        }
        if (pairing == nullptr) return inquiry_.accuse_answer(so_far, search_.rows.back());
        inquiry_.accuse(pairing->rows.back(), inquiry_.suspects().empty()
                                                  ? so_far + ", but this loop never brings them together:"
                                                  : "This loop should pair the two:");
        const std::vector<recording::Tick> loops = inquiry_.loops_round(pairing->rows.back());
        for (const recording::Tick loop : loops | std::views::reverse) {
            const recording::Tick refused = recording_.line(loop).loops
                                                ? inquiry_.refusal(inquiry_.visit(recording_.line(loop).ticks.back()))
                                                : no_tick;
            inquiry_.accuse(refused, "It ends after this test:");
        }
        for (const recording::Tick loop : loops) inquiry_.accuse(loop, "It lies in this loop:");
        inquiry_.accuse_origins(pairing->rows.back(), search_.rows.back());
    }

    // The lines that should keep the score of the last state.
    void accuse_last_visit(const std::string& so_far) {
        const std::vector<recording::Tick> visit = inquiry_.visit(last_rows_[0]);
        for (const recording::Tick tick : visit | std::views::drop(1)) {
            const recording::CodeLine& line = recording_.line(tick);
            if (line.loops) break;
            if (line.passes_on || line.code().contains("max("))
                return inquiry_.accuse(tick, so_far + ". This line should keep that score:");
        }
    }

    void explain_end() {
        const std::string so_far = "Your search follows the best plan to its end";

        const bool has_total =
            std::ranges::count(search_.history, HistoryColumn::Kind::total, &HistoryColumn::kind) > 0;
        if (!is_high_ && has_total) accuse_last_visit(so_far);
        inquiry_.accuse_answer(so_far, search_.rows[0]);
    }

    recording::Inquiry& inquiry_;
    const recording::Recording& recording_ = inquiry_.recording;
    ProgramSearch search_;
    const Cave& cave_ = *search_.cave;
    const Rules& rules_ = search_.rules;
    Ways ways_;
    PlanStages stages_{search_};
    bool is_high_ = false;
    std::vector<std::vector<Stage>> followed_;
    std::string whole_ = "the best plan";
    std::vector<recording::Tick> last_rows_; // of the last state that it has followed
};

} // namespace

void inquire(recording::Inquiry& inquiry, const Limits& limits) {
    const CavePtr cave = cave_of(inquiry.failure.input);
    const Rules rules = rules_of(*cave, inquiry.failure.task);
    if (inquiry.asked.place != nowhere)
        inquiry.question = fmt::format("What about {}?", (*cave)[inquiry.asked.place].name);
    const auto [best, stop] = solve(cave, rules, limits);
    auto search = stop == Stop::none && rules.agents <= 2
                      ? search_in(inquiry.tables, *cave, inquiry.failure.task, limits)
                      : std::nullopt;
    if (!search) return;
    PlanInquiry plan(inquiry, std::move(*search));
    inquiry.asked.place != nowhere ? plan.run_to(inquiry.asked.place, best) : plan.run(best);
}

} // namespace searchlight::valves
