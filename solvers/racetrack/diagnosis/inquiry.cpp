// Follows a cheat that a program misses, or wrongly counts, through its recording.
#include "solvers/recording/inquiry.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <ranges>
#include <set>

#include <fmt/format.h>

#include "solvers/racetrack/diagnosis/scan.hpp"
#include "solvers/racetrack/puzzle.hpp"
#include "solvers/text/words.hpp"

namespace searchlight::racetrack {
namespace {

using recording::no_tick;

// A number that a program may work out for a pair.
struct Quantity {
    int (*of)(const MeasuredMap&, Cell from, Cell to);
    std::string_view truth; // of the first cell, the second and the number
};

using Measured = const MeasuredMap&;

constexpr auto quantities = std::to_array<Quantity>({
    {[](Measured, Cell a, Cell b) { return manhattan(a, b); }, "{0} to {1} takes {2} moves"},
    {[](Measured m, Cell a, Cell b) { return m.cheat(a, b).saving; }, "{0} to {1} saves {2}"},
    {[](Measured m, Cell a, Cell) { return m.before(a); }, "{0} is {2} from S"},
    {[](Measured m, Cell, Cell b) { return m.before(b); }, "{1} is {2} from S"},
    {[](Measured m, Cell a, Cell) { return m.after(a); }, "{0} is {2} from E"},
    {[](Measured m, Cell, Cell b) { return m.after(b); }, "{1} is {2} from E"},
    {[](Measured m, Cell a, Cell b) { return m.before(b) - m.before(a); },
     "{1} is {2} further along the track than {0}"},
    {[](Measured m, Cell a, Cell b) { return m.honest - m.cheat(a, b).saving; },
     "the race from {0} to {1} takes {2} in all"},
});

class CheatInquiry {
public:
    CheatInquiry(recording::Inquiry& inquiry, const MeasuredMap& measured)
        : inquiry_(inquiry),
          measured_(measured),
          scans_(scans_in(inquiry.recording, inquiry.tables, measured, inquiry.failure.task)) {}

    void run() {
        if (scans_.empty()) return;
        const BestCheats best = *measured_.best_cheats(rules_, most_shown, {});
        for (const Cheat& cheat : best.cheats) right_.emplace(cheat.from, cheat.to);
        const auto* number = std::get_if<std::int64_t>(&inquiry_.failure.given);
        const std::int64_t given = number != nullptr ? *number : 0;
        find_direction();
        if (given > 0) find_counted(given);

        if (const Selection& asked = inquiry_.asked; !asked.empty()) {
            const CellPair pair(measured_.map->cell(asked.place), measured_.map->cell(asked.other));
            return counted_.contains(pair) ? explain_counted(pair)
                                           : explain_missed(pair, given == 0 || !counted_.empty());
        }
        const auto* known = dynamic_cast<const CheatEvidence*>(inquiry_.evidence);
        if (given > best.total) {
            for (const auto& [pair, ticks] : counted_) {
                if (is_counted_twice(pair) || !right_.contains(pair)) return explain_counted(pair);
            }
        } else {
            const auto is_missed = [&](const CellPair& pair) {
                return !counted_.empty() ? !counted_.contains(pair) : given == 0 || rows_of(pair).empty();
            };
            const auto missed = std::ranges::find_if(right_, is_missed);
            if (missed != right_.end() && recording_.is_whole) return explain_missed(*missed, true);
            if (known != nullptr && !known->missing.empty())
                return explain_missed({known->missing[0].from, known->missing[0].to}, true);
        }
        if (!recording_.is_whole) return;
        if (counted_.empty() && best.total > 0) find_counted(best.total);
        if (!counted_.empty() && std::ranges::equal(counted_ | std::views::keys, right_)) {
            const recording::Tick first = std::ranges::min(counted_ | std::views::values)[0];
            inquiry_.accuse(first, "It counts exactly the right cheats here, and yet gives another number:");
            return inquiry_.accuse_origins(first, first);
        }
        accuse_any_wrong_number();
        if (given > best.total && inquiry_.suspects().empty() &&
            std::ranges::any_of(scans_, [&](const Scan& scan) { return collects_a_long_pair(scan); }))
            return;
        if (known != nullptr && !known->extra.empty() && !right_.contains({known->extra[0].from, known->extra[0].to}))
            explain_counted({known->extra[0].from, known->extra[0].to});
        if (std::ranges::none_of(right_, [&](const CellPair& pair) { return rows_of(pair).empty(); }))
            inquiry_.accuse_answer("It looks at every cheat that counts", scans_[0].rows[0]);
    }

private:
    struct Row {
        const Scan* scan;
        recording::Tick tick;
    };

    // Some programs go from the end of a cheat to its start, or take either cell first.
    void find_direction() {
        for (Scan& scan : scans_) {
            const auto is_forward = [&](const CellPair& pair) {
                return in_play(pair) && measured_.before(pair.first) < measured_.before(pair.second);
            };
            const auto forward = std::ranges::count_if(scan.pairs, is_forward);
            if (forward * 10 < std::ranges::count_if(scan.pairs, [&](const CellPair& pair) { return in_play(pair); }))
                turn_round(scan);
        }
    }

    static void turn_round(Scan& scan) {
        for (CellPair& pair : scan.pairs) std::swap(pair.first, pair.second);
    }

    [[nodiscard]] bool in_play(const CellPair& pair) const {
        return measured_.in_play(pair.first) && measured_.in_play(pair.second);
    }

    // The line that counts is one that runs as often as the answer says, and mostly for pairs that save a lot.
    void find_counted(std::int64_t given) {
        const Scan& scan = *std::ranges::max_element(scans_, {}, [](const Scan& any) { return any.rows.size(); });
        const recording::Tick end = inquiry_.visit(scan.rows.back()).back() + 50;
        std::ptrdiff_t best_fit = -1;
        bool is_backward = false;
        for (const recording::CodeLine& line : recording_.lines) {
            std::map<CellPair, std::vector<recording::Tick>> hits;
            std::int64_t count = 0;
            std::int64_t backward = 0;
            std::int64_t far = 0;
            const bool is_generator = line.loops || line.code().starts_with("return");
            for (const recording::Tick tick : line.ticks) {
                if (tick < scan.rows[0] || tick > end) continue;
                const recording::Variable* result = recording_.variable(tick, recording::Recording::returned);
                const bool has_result = result != nullptr && result->changed == tick;
                if (has_result ? !result->value->is_true() : is_generator) continue;
                CellPair pair = scan.pairs[std::ranges::upper_bound(scan.rows, tick) - scan.rows.begin() - 1];
                const int gap = in_play(pair) ? measured_.before(pair.second) - measured_.before(pair.first) : 0;
                backward += gap < 0 ? 1 : 0;
                far += 2 * std::abs(gap) >= rules_.minimum ? 1 : 0;
                hits[gap < 0 ? CellPair(pair.second, pair.first) : pair].push_back(tick);
                if (++count > 8 * given) break;
            }
            if ((count != given && std::ssize(hits) != given) || count > 8 * given || 2 * far < count) continue;
            const auto fit = std::ranges::count_if(right_, [&](const CellPair& pair) { return hits.contains(pair); });
            if (fit < best_fit) continue;
            best_fit = fit;
            counted_ = std::move(hits);
            counts_each_once_ = count != given;
            is_backward = backward == count;
        }
        if (is_backward) std::ranges::for_each(scans_, turn_round);
    }

    // A program may come to a pair from either end, and sort the two itself.
    [[nodiscard]] bool works_out_saving(recording::Tick row, const CellPair& pair) const {
        const int saving = measured_.cheat(pair.first, pair.second).saving;
        return saving > 0 && std::ranges::any_of(inquiry_.visit(row), [&](recording::Tick tick) {
                   return std::ranges::any_of(recording_.variables(tick), [&](const recording::Variable& variable) {
                       return tick != row && variable.assigned == tick && variable.value->is(saving);
                   });
               });
    }

    // Where the savings are only collected, a pair that is too long shows by being among them.
    bool collects_a_long_pair(const Scan& scan) {
        for (std::size_t i = 0; i < scan.rows.size(); ++i) {
            const auto& [from, to] = scan.pairs[i];
            if (!in_play(scan.pairs[i]) || manhattan(from, to) <= rules_.length ||
                measured_.cheat(from, to).saving < rules_.minimum)
                continue;
            if (!recording_.line(inquiry_.visit(scan.rows[i]).back()).passes_on) continue;
            explain_counted(scan.pairs[i]);
            return true;
        }
        return false;
    }

    [[nodiscard]] std::vector<Row> rows_of(const CellPair& pair) const {
        std::vector<Row> rows;
        for (const Scan& scan : scans_) {
            for (std::size_t i = 0; i < scan.rows.size(); ++i) {
                const bool is_turned = scan.pairs[i] == CellPair(pair.second, pair.first) && in_play(pair) &&
                                       works_out_saving(scan.rows[i], pair);
                if (scan.pairs[i] == pair || is_turned) rows.push_back({&scan, scan.rows[i]});
            }
        }
        std::ranges::sort(rows, {}, &Row::tick);
        return rows;
    }

    // A column means a quantity if it has that value in many rows. Null if it means none.
    [[nodiscard]] const Quantity* meaning_of(const Scan& scan, const recording::Column& column) const {
        const Quantity* meaning = nullptr;
        double best_share = 0.4;
        const std::vector<recording::Tick> sample = recording::sample_of(scan.rows);
        for (const Quantity& quantity : quantities) {
            int rows = 0;
            std::multiset<std::int64_t> fitting;
            for (const recording::Tick row : sample) {
                const CellPair& pair = scan.pairs[std::ranges::lower_bound(scan.rows, row) - scan.rows.begin()];
                if (!column.varies || !in_play(pair) || !column.number(row)) continue;
                ++rows;
                if (column.number(row) == quantity.of(measured_, pair.first, pair.second))
                    fitting.insert(*column.number(row));
            }
            const double share = static_cast<double>(fitting.size()) / std::max(rows, 1);
            if (share <= best_share || std::set(fitting.begin(), fitting.end()).size() < 4) continue;
            best_share = share;
            meaning = &quantity;
        }
        return meaning;
    }

    // Gives whether the number is wrong.
    bool accuse_if_wrong(const recording::Column& column, const Quantity& meaning, const CellPair& pair,
                         recording::Tick row) {
        const int right = meaning.of(measured_, pair.first, pair.second);
        if (!column.number(row) || column.number(row) == right) return false;
        const recording::Tick origin = recording_.variable(row, column.name)->assigned;
        const std::string truth = fmt::format(fmt::runtime(meaning.truth), name(pair.first), name(pair.second), right);
        inquiry_.accuse(origin, fmt::format("Here {} is {}, but {}:", column.label, *column.number(row), truth));
        wrong_origin_ = std::min(wrong_origin_, origin);
        return true;
    }

    // The line of a number that is right for the pair is cleared.
    void accuse_wrong_numbers(const CellPair& pair) {
        for (const auto& [scan, tick] : in_play(pair) ? rows_of(pair) : std::vector<Row>()) {
            for (const recording::Column& column : scan->table->columns) {
                const Quantity* meaning = meaning_of(*scan, column);
                if (meaning != nullptr && !accuse_if_wrong(column, *meaning, pair, tick) && !column.origin->loops)
                    inquiry_.cleared.insert(column.origin);
            }
        }
    }

    // Only a pair that lies far apart along the track can change the count.
    void accuse_any_wrong_number() {
        for (const Scan& scan : scans_) {
            for (const recording::Column& column : scan.table->columns) {
                const Quantity* meaning = meaning_of(scan, column);
                for (std::size_t i = 0; meaning != nullptr && i < scan.rows.size(); ++i) {
                    const CellPair& pair = scan.pairs[i];
                    const bool matters =
                        in_play(pair) && measured_.before(pair.second) - measured_.before(pair.first) >= rules_.minimum;
                    if (!matters || !accuse_if_wrong(column, *meaning, pair, scan.rows[i])) continue;
                    return inquiry_.accuse_origins(wrong_origin_, 0);
                }
            }
        }
    }

    [[nodiscard]] bool is_counted_twice(const CellPair& pair) const {
        return !counts_each_once_ && counted_.contains(pair) && counted_.at(pair).size() > 1;
    }

    // The visit that deals with the pair last. A function may hand the pair's number back to its caller.
    [[nodiscard]] std::vector<recording::Tick> last_visit(std::span<const Row> rows) const {
        std::vector<recording::Tick> last;
        for (const Row& row : rows) {
            std::vector<recording::Tick> visit = inquiry_.visit(row.tick);
            const bool is_refused = inquiry_.refusal(visit) != no_tick;
            if (auto onward = inquiry_.onward(visit); !onward.empty() && !is_refused) visit = std::move(onward);
            const bool was_refused = !last.empty() && inquiry_.refusal(last) != no_tick && last[0] < row.tick &&
                                     recording_.next(last.back()) > row.tick;
            if (last.empty() || (visit.back() >= last.back() &&
                                 !(was_refused && recording_.entry(visit[0]) != recording_.entry(last[0]))))
                last = std::move(visit);
        }
        return last;
    }

    static std::string words_for(const CellPair& pair) { return name(Cheat{pair.first, pair.second}); }

    void point_at(const CellPair& pair, const char* label) {
        const Map& map = *measured_.map;
        if (!map.contains(pair.first) || !map.contains(pair.second) || !inquiry_.asked.empty()) return;
        inquiry_.subject = PathMark::through(std::array{map.place(pair.first), map.place(pair.second)}, Role::cut);
        inquiry_.subject->label = label;
    }

    void explain_missed(const CellPair& pair, bool is_sure) {
        point_at(pair, "The missed cheat");
        const std::vector<Row> rows = rows_of(pair);
        if (rows.empty()) return explain_absent(pair);
        const std::vector<recording::Tick> visit = last_visit(rows);
        const recording::Tick refused =
            inquiry_.refusal(visit) != no_tick ? inquiry_.refusal(visit) : inquiry_.last_skip(visit);
        const recording::Tick last = visit.back();
        const std::string cheat = fmt::format(
            "the {} {}", measured_.counts(pair.first, pair.second, rules_) ? "cheat" : "pair", words_for(pair));
        const bool is_passed_over = refused != no_tick && is_sure;
        const recording::Tick shown = is_passed_over ? refused : last;
        inquiry_.accuse(shown, is_passed_over ? fmt::format("It looks at {}, and passes it over here:", cheat)
                                              : fmt::format("It looks at {}, and last has it here:", cheat));
        accuse_wrong_numbers(pair);
        if (wrong_origin_ != no_tick) inquiry_.accuse_origins(wrong_origin_, rows[0].tick);
        if (!is_passed_over && is_sure) inquiry_.accuse_answer("It does no more with the cheat", last);
        inquiry_.accuse_origins(shown, rows[0].tick);
    }

    // A cell that is in none of the scan's pairs may have been left out by a test on the way there.
    void accuse_of_leaving_out(const Scan& scan, Cell cell) {
        recording::Tick refused = no_tick;
        for (const recording::Table& table : inquiry_.tables) {
            const bool leads_to_scan = table.line->function == scan.table->line->function &&
                                       table.line->number < scan.table->line->number &&
                                       table.rows[0] < scan.rows.back() && table.rows.back() > scan.rows[0];
            for (const recording::ColumnPair& pair :
                 leads_to_scan ? table.pairs() : std::vector<recording::ColumnPair>()) {
                for (const recording::Tick row :
                     pair.second.origin == table.line ? table.rows : std::vector<recording::Tick>()) {
                    const recording::Tick test =
                        pair.turned(scan.swapped).at(row) == cell ? inquiry_.refusal(inquiry_.visit(row)) : no_tick;
                    const bool is_before_scan =
                        test != no_tick && recording_.line(test).number < scan.table->line->number;
                    if (is_before_scan &&
                        (refused == no_tick || recording_.line(test).number > recording_.line(refused).number))
                        refused = test;
                }
            }
        }
        inquiry_.accuse(refused, fmt::format("It comes to {}, and passes that cell over here:", name(cell)));
    }

    // The loop that should have made the pair is the one that makes the nearest pair that does come up.
    void explain_absent(const CellPair& pair) {
        if (!recording_.is_whole) return;
        const Scan& scan = scans_[0];
        const bool has_start = std::ranges::count(scan.pairs | std::views::keys, pair.first) > 0;
        const bool has_end = std::ranges::count(scan.pairs | std::views::values, pair.second) > 0;
        if (!has_end) accuse_of_leaving_out(scan, pair.second);
        if (!has_start) accuse_of_leaving_out(scan, pair.first);

        const auto nearest = std::ranges::min_element(scan.pairs, {}, [&](const CellPair& other) {
            return std::pair(manhattan(other.first, pair.first), manhattan(other.second, pair.second));
        });
        const recording::Tick row = scan.rows[nearest - scan.pairs.begin()];
        const recording::Tick outer = recording_.variable(row, scan.start.name)->assigned;
        const recording::Tick inner = recording_.variable(row, scan.end.name)->assigned;
        const std::vector<recording::Tick> loops = inquiry_.loops_round(has_start ? inner : outer);
        const recording::Tick loop = !loops.empty() ? loops[0] : has_start ? inner : outer;
        inquiry_.accuse(loop, fmt::format("It never has {} and {} in hand together in this loop:", name(pair.first),
                                          name(pair.second)));
        if (has_start && loops.size() > 1 && loops[1] > outer) inquiry_.accuse(loops[1], "It lies in this loop:");
        if (!has_start && !has_end) inquiry_.accuse(inner, fmt::format("Nor does this come to {}:", name(pair.second)));
        // A flood from the start reaches a cell only through its neighbours.
        if (has_start && !recording_.line(loop).loops) {
            const std::vector<Row> rows = rows_of(*nearest);
            inquiry_.accuse(inquiry_.refusal(inquiry_.visit(rows[0].tick)),
                            fmt::format("It comes to {}, and stops there:", name(nearest->second)));
        }
        for (recording::Tick tick = loop; tick < row && tick < loop + 4; tick = recording_.next(tick)) {
            if (recording_.line(tick).branches) inquiry_.accuse(tick, "Each cell of the loop must pass this test:");
        }
        inquiry_.accuse_origins(loop, 0);
    }

    void explain_counted(const CellPair& pair) {
        point_at(pair, "Wrongly counted");
        std::vector<Row> rows = rows_of(pair);
        const auto hits = counted_.find(pair);
        if (rows.empty() && hits == counted_.end()) return;
        const recording::Tick counted = hits != counted_.end() ? hits->second.back() : last_visit(rows).back();
        const Verdict verdict = measured_.classify(pair.first, pair.second, rules_);
        const bool is_twice = is_counted_twice(pair);
        const std::string fault =
            is_twice                       ? " more than once"
            : verdict == Verdict::too_long ? fmt::format(", which takes {} moves,", manhattan(pair.first, pair.second))
            : has_saving(verdict)
                ? fmt::format(", which {},", describe_saving(measured_.cheat(pair.first, pair.second).saving))
                : ", which is no cheat,";
        const recording::Tick before = recording_.previous(counted);
        const bool is_guarded =
            !recording_.line(counted).branches && before != no_tick && recording_.line(before).branches;
        const recording::Tick shown = is_guarded ? before : counted;
        inquiry_.accuse(shown, fmt::format("It {} {}{} {}:", hits != counted_.end() ? "counts" : "last has",
                                           words_for(pair), fault, is_guarded ? "after this test" : "here"));
        accuse_wrong_numbers(pair);
        const recording::Tick since = rows.empty() ? shown : rows[0].tick;
        if (wrong_origin_ != no_tick) inquiry_.accuse_origins(wrong_origin_, since);
        if (verdict == Verdict::too_long || is_twice) {
            for (const recording::Tick tick : inquiry_.visit(since)) {
                const bool is_on_length = recording_.line(tick).code().contains(std::to_string(rules_.length)) ||
                                          recording_.line(tick).code().contains("abs(") || hits != counted_.end();
                if (tick < shown && recording_.line(tick).branches && is_on_length)
                    inquiry_.accuse(tick, "It gets past this test:");
            }
            for (const recording::Tick loop : inquiry_.loops_round(since) | std::views::take(2))
                inquiry_.accuse(loop, "This loop leads to it:");
        }
        inquiry_.accuse_origins(shown, since);
    }

    recording::Inquiry& inquiry_;
    const recording::Recording& recording_ = inquiry_.recording;
    const MeasuredMap& measured_;
    Rules rules_ = Rules::of(inquiry_.failure.task);
    std::vector<Scan> scans_;
    std::set<CellPair> right_;
    std::map<CellPair, std::vector<recording::Tick>> counted_; // empty if the line that counts is not known
    bool counts_each_once_ = false;                            // as a set does
    recording::Tick wrong_origin_ = no_tick;                   // of the first number that is wrong
};

} // namespace

void inquire(recording::Inquiry& inquiry, const Limits& limits) {
    const MapPtr map = as_map(inquiry.failure.input);
    if (const Selection& asked = inquiry.asked; !asked.empty()) {
        if (asked.other == nowhere) return;
        inquiry.question = fmt::format("What about {}?", name(Cheat{map->cell(asked.place), map->cell(asked.other)}));
    }
    const auto measured = MeasuredMap::measure(map, limits);
    if (measured && measured->has_route()) CheatInquiry(inquiry, *measured).run();
}

} // namespace searchlight::racetrack
