#include "solvers/space/inquiry.hpp"

#include <algorithm>
#include <map>
#include <ranges>
#include <set>

#include <fmt/format.h>

#include "solvers/text/words.hpp"

namespace searchlight::space {
namespace {

using recording::Column;
using recording::ColumnPair;
using recording::Inquiry;
using recording::Table;
using recording::Tick;

// The least cost of every state, and the states before it on the ways of that cost.
struct Cheapest {
    std::map<Vertex, Cost> cost;
    std::map<Vertex, std::vector<Vertex>> before;
    std::map<Place, Vertex> of_place; // the cheapest state at each place

    explicit Cheapest(const Space& space) {
        cost[space.start()] = 0;
        for (std::set<std::pair<Cost, Vertex>> waiting{{0, space.start()}}; !waiting.empty();) {
            const auto [so_far, state] = waiting.extract(waiting.begin()).value();
            of_place.try_emplace(space.place(state), state);
            std::vector<Move> moves;
            space.moves(state, moves);
            for (const Move& move : moves) {
                const Cost offer = so_far + move.cost;
                const auto [known, is_new] = cost.try_emplace(move.to, offer);
                if (move.to == no_vertex || move.to == space.start() || offer > known->second) continue;
                if (is_new || offer < known->second) {
                    waiting.erase({std::exchange(known->second, offer), move.to});
                    waiting.emplace(offer, move.to);
                    before[move.to].clear();
                }
                before[move.to].push_back(state);
            }
        }
    }
};

// The line at which a search takes up its cells, and where it keeps their costs, if it does.
struct CellSearch {
    const Table* table = nullptr;
    ColumnPair cell;
    const Column* cost = nullptr;
    Cost first_cost = 0;

    [[nodiscard]] std::optional<Cost> cost_at(Tick row) const {
        return cost != nullptr && cost->number(row) ? std::optional(*cost->number(row) - first_cost) : std::nullopt;
    }

    [[nodiscard]] std::vector<Tick> rows_at(Cell wanted, Cost wanted_cost) const {
        const auto found = rows.find({wanted, cost != nullptr ? wanted_cost : 0});
        return found != rows.end() ? found->second : std::vector<Tick>();
    }

    std::map<std::pair<Cell, Cost>, std::vector<Tick>> rows;
};

class WayInquiry {
public:
    WayInquiry(Inquiry& inquiry, const SpaceClaims& claims)
        : inquiry_(inquiry), space_(claims.space()), places_(claims.places) {}

    void run() {
        const Place target = inquiry_.asked.empty() ? places_.goal : inquiry_.asked.place;
        find_search();
        if (search_.table == nullptr || !cheapest_.of_place.contains(target)) return;
        for (const Tick row : search_.table->rows) {
            if (const auto cell = search_.cell.at(row))
                search_.rows[{*cell, search_.cost_at(row).value_or(0)}].push_back(row);
        }
        if (inquiry_.asked.empty() && finds_too_cheap()) return;
        std::vector way{cheapest_.of_place.at(target)};
        while (way.back() != space_.start()) way.push_back(cheapest_.before.at(way.back())[0]);
        std::ranges::reverse(way);
        for (std::size_t move = 0; move + 1 < way.size(); ++move) {
            if (!rows_of(way[move + 1]).empty()) continue;
            const Inquiry::LostMove lost = move_between(way[move], way[move + 1]);
            if (move == 0 && inquiry_.fate_of(lost).kind == Inquiry::Fate::Kind::made) return accuse_first_move(lost);
            return inquiry_.accuse_of_losing(lost);
        }
        const std::string so_far = fmt::format("Your search reaches {} by a cheapest way", name(grid_.cell(target)));
        if (!inquiry_.asked.empty()) return inquiry_.accuse(rows_of(way.back())[0], so_far + ", and has it here:");
        if (space_.wanted == Wanted::places_on_cheapest_ways && loses_an_equal_way(way.back())) return;
        inquiry_.accuse_answer(so_far, search_.table->rows[0]);
    }

private:
    [[nodiscard]] Cell cell_of(Vertex state) const { return grid_.cell(space_.place(state)); }
    [[nodiscard]] std::vector<Tick> rows_of(Vertex state) const {
        return search_.rows_at(cell_of(state), cheapest_.cost.at(state));
    }

    // None if no way leads to the cell.
    [[nodiscard]] std::optional<Cost> least_cost(std::optional<Cell> cell) const {
        const auto state =
            cell && grid_.contains(*cell) ? cheapest_.of_place.find(grid_.place(*cell)) : cheapest_.of_place.end();
        return state != cheapest_.of_place.end() ? std::optional(cheapest_.cost.at(state->second)) : std::nullopt;
    }

    // A search begins at the start, and keeps to open cells. Its cost is the column that is the least cost most often.
    // Where there are several searches, part 1 comes first and part 2 last.
    void find_search() {
        double best_score = 0;
        for (const Table& table : inquiry_.tables) {
            const bool is_later =
                search_.table != nullptr && search_.cost != nullptr && table.rows[0] > search_.table->rows.back();
            if (is_later && inquiry_.failure.task.part == 1) return;
            for (const CellSearch& search : readings_of(table)) {
                const double right =
                    table.share([&](Tick row) { return search.cost_at(row) == least_cost(search.cell.at(row)); });
                const double score = (search.cost != nullptr ? 2 + right : 1) - (table.line->loops ? 0.9 : 0);
                const bool takes_over =
                    is_later && search_.table != &table && search.cost != nullptr && !table.line->loops;
                if (score <= best_score + (search_.table == &table ? 0 : 0.3) && !takes_over) continue;
                best_score = score;
                search_ = search;
            }
        }
    }

    [[nodiscard]] std::vector<CellSearch> readings_of(const Table& table) const {
        std::vector<CellSearch> readings;
        for (const ColumnPair& pair : table.pairs()) {
            // A loop that counts through the map also begins in the corner, but it is no search.
            const std::string_view origin = pair.second.origin->code();
            if (origin.contains(" in range(") || origin.contains(" in enumerate(")) continue;
            for (const ColumnPair& cell : {pair, pair.turned(true)}) {
                const auto is_open = [&](Tick row) { return least_cost(cell.at(row)).has_value(); };
                if (cell.at(table.rows[0]) != grid_.cell(places_.start) || table.share(is_open) < 0.6 ||
                    table.rows.size() < 3)
                    continue;
                // Where nothing is a wall, only the costs tell a row from a column.
                if (std::ranges::count(places_.open, 0) > 0) readings.push_back({&table, cell});
                for (const Column& cost : table.columns) {
                    const auto first = cost.number(table.rows[0]);
                    const auto is_like = [&](const Column& other) {
                        return table.share([&](Tick row) { return &cost.at(row) == &other.at(row); }) == 1;
                    };
                    const bool is_own = !is_like(pair.first) && !is_like(pair.second);
                    // A heading also begins at 0, but never passes 3.
                    const bool grows =
                        table.share([&](Tick row) { return cost.number(row) > (places_.count > 9 ? 3 : 0); }) > 0.1;
                    const bool takes_state = cost.origin == table.line || pair.second.origin == table.line;
                    if (is_own && grows && takes_state && (first == 0 || first == places_.weight(places_.start)))
                        readings.push_back({&table, cell, &cost, *first});
                }
            }
        }
        return readings;
    }

    [[nodiscard]] std::function<bool(Tick)> takes_up(Cell from, Cell to) const {
        return [=, this](Tick tick) {
            const auto table = std::ranges::find(inquiry_.tables, &inquiry_.recording.line(tick), &Table::line);
            if (table == inquiry_.tables.end() || !inquiry_.recording.assigns(tick)) return false;
            return std::ranges::any_of(table->pairs(), [&](const ColumnPair& pair) {
                const auto cell = pair.turned(search_.cell.swapped).at(tick);
                return pair.second.origin == table->line && (cell == to || (cell == to - from && table->line->loops));
            });
        };
    }

    // A program that turns on the spot has the cell at a second cost before it moves on.
    [[nodiscard]] Inquiry::LostMove move_between(Vertex from, Vertex to) const {
        Cost cost = cheapest_.cost.at(to) - places_.weight(space_.place(to));
        if (search_.rows_at(cell_of(from), cost).empty()) cost = cheapest_.cost.at(from);
        return {search_.rows_at(cell_of(from), cost),
                fmt::format("Your search follows a cheapest way as far as {}{}", name(cell_of(from)),
                            search_.cost != nullptr ? ", at cost " + grouped(cost) : ""),
                fmt::format("the move to {}", name(cell_of(to))), takes_up(cell_of(from), cell_of(to))};
    }

    void accuse_first_state() {
        const Tick first = search_.table->rows[0];
        const Tick before =
            inquiry_.recording.entry(first) == first ? inquiry_.recording.caller(first) : recording::no_tick;
        inquiry_.accuse(before, "The search starts from here:");
        inquiry_.accuse_origins(first, 0);
    }

    // When the very first move goes wrong, the first state may be to blame.
    void accuse_first_move(const Inquiry::LostMove& lost) {
        inquiry_.accuse(inquiry_.fate_of(lost).tick,
                        fmt::format("Your search takes {} here, but the right cost never comes of it:", lost.move));
        accuse_first_state();
        inquiry_.accuse_of_losing(lost);
    }

    bool finds_too_cheap() {
        const std::vector<Tick>& rows = search_.table->rows;
        const auto row = std::ranges::find_if(rows, [&](Tick any) {
            return search_.cost_at(any) && search_.cost_at(any) < least_cost(search_.cell.at(any));
        });
        if (row == rows.end()) return false;
        const Cell cell = *search_.cell.at(*row);
        const auto is_beside = [&](Tick any) {
            return search_.cell.at(any) && manhattan(*search_.cell.at(any), cell) == 1;
        };
        const auto parent = std::find_if(std::make_reverse_iterator(row), rows.rend(), is_beside);
        if (parent == rows.rend()) return false;
        const Inquiry::Fate fate =
            inquiry_.fate_of({.rows = {*parent}, .is_begun_by = takes_up(*search_.cell.at(*parent), cell)});
        if (fate.kind != Inquiry::Fate::Kind::made) return false;
        inquiry_.accuse(
            fate.tick,
            fmt::format("Your search has {} at cost {}, but the cheapest way there costs {}. It moves there from here:",
                        name(cell), grouped(*search_.cost_at(*row)), grouped(*least_cost(cell))));
        if (*parent == rows[0]) accuse_first_state();
        inquiry_.accuse_origins(fate.tick, *parent);
        return true;
    }

    // A program that keeps only costs may rightly refuse a second way of the same cost. One that keeps ways may not.
    bool loses_an_equal_way(Vertex goal) {
        if (inquiry_.failure.given > space_.solution(space_.best({}).way).answer) return false;
        const auto is_way = [&](const Column& column) {
            const std::string& type = column.at(search_.table->rows.back()).text;
            return column.varies && column.origin == search_.table->line &&
                   (type.contains("list") || type.contains("set") ||
                    column.at(search_.table->rows.back()).items.size() > 4) &&
                   column.label != search_.cell.first.label;
        };
        const bool carries_ways = std::ranges::any_of(search_.table->columns, is_way);
        std::set<std::pair<Cost, Vertex>> on_ways;
        std::vector<Vertex> waiting;
        for (const auto& [state, cost] : cheapest_.cost) {
            if (state != no_vertex && space_.is_goal(state) && cost == cheapest_.cost.at(goal))
                waiting.push_back(state);
        }
        for (std::size_t i = 0; i < waiting.size(); ++i) {
            if (on_ways.emplace(cheapest_.cost.at(waiting[i]), waiting[i]).second && waiting[i] != space_.start())
                std::ranges::copy(cheapest_.before.at(waiting[i]), std::back_inserter(waiting));
        }
        Tick arrives_again = recording::no_tick;
        std::ptrdiff_t most_notes =
            0; // that one move makes: its cost, its place in the queue, and perhaps where it came from
        for (const auto& [cost, state] : on_ways | std::views::drop(1)) {
            for (const Vertex from : cheapest_.before.at(state)) {
                const Inquiry::LostMove lost = move_between(from, state);
                if (lost.rows.empty()) continue;
                const Inquiry::Fate fate = inquiry_.fate_of(lost);
                most_notes = std::max(most_notes, std::ranges::count_if(fate.round, [&](Tick tick) {
                                          return inquiry_.recording.line(tick).passes_on;
                                      }));
                const bool is_refused =
                    fate.kind == Inquiry::Fate::Kind::refused || fate.kind == Inquiry::Fate::Kind::state_dropped;
                if (!rows_of(state).empty() && (!is_refused || (!carries_ways && most_notes < 3))) continue;
                inquiry_.accuse_of_losing(lost);
                return true;
            }
            if (const std::vector<Tick> rows = rows_of(state); carries_ways && space_.is_goal(state) && rows.size() > 1)
                arrives_again = rows[1];
            for (const Tick row : carries_ways && !space_.is_goal(state) ? rows_of(state) : std::vector<Tick>()) {
                const std::vector<Tick> visit = inquiry_.visit(row);
                const Tick test = inquiry_.refusal(visit);
                if (test == recording::no_tick || test == visit.back()) continue;
                inquiry_.accuse(
                    test, fmt::format("Another cheapest way comes to {}, at cost {}, and your search drops it here:",
                                      name(cell_of(state)), grouped(cost)));
                inquiry_.accuse_origins(test, row);
                return true;
            }
        }
        // Every way gets there, so the cells of one of them are not kept.
        for (const Tick tick :
             arrives_again != recording::no_tick ? inquiry_.visit(arrives_again) : std::vector<Tick>()) {
            const recording::CodeLine& line = inquiry_.recording.line(tick);
            if (line.is_test() && line.indent() > search_.table->line->indent() && line.code().contains("=="))
                inquiry_.accuse(tick, "A second cheapest way reaches the goal, and this is what it meets there:");
        }
        return false;
    }

    Inquiry& inquiry_;
    const Space& space_;
    const Places& places_;
    Grid grid_ = Grid::of(places_);
    Cheapest cheapest_{space_};
    CellSearch search_;
};

} // namespace

void inquire(Inquiry& inquiry, const SpaceClaims& claims) {
    constexpr Place most_cells = 100'000;
    const Places& places = claims.places;
    if (!places.is_map() || places.count > most_cells || places.goal == nowhere) return;
    if (inquiry.asked.place != nowhere)
        inquiry.question = fmt::format("What about {}?", places.label(inquiry.asked.place));
    if (inquiry.recording.is_whole) WayInquiry(inquiry, claims).run();
}

} // namespace searchlight::space
