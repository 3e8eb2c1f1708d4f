// Depth-first search that remembers what each state is worth from there on. A state is the valve, the minutes left,
// the open set and the agent: two routes that agree on these have the same future, so only the first is searched.
#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <mutex>

#include "solvers/text/text.hpp"
#include "solvers/text/words.hpp"
#include "solvers/valves/algorithms/search.hpp"

namespace searchlight::valves {
namespace {

std::vector<CodeLine> memo_code(const Rules& rules) {
    std::vector<CodeLine> lines{code_line("push(start)", Kind::begin), code_line("while stack:"),
                                code_line("  m = next move of the top"),
                                code_line("  if none: memo[pop()] = its worth", Kind::back),
                                code_line("  elif m in memo: use memo[m]", Kind::hit)};
    if (rules.agents > 1) lines.push_back(code_line("  elif hand-over: push(next agent)", Kind::hand_over));
    lines.push_back(code_line("  else: push(open m's valve)", Kind::open));
    lines.push_back(code_line("  best = max(best, pressure)", Kind::record));
    lines.push_back(code_line("return best", Kind::done));
    return lines;
}

struct MemoKey {
    ValveSet open = 0;
    std::int16_t left = 0;
    std::int8_t at = 0;
    std::int8_t agent = 0;

    static MemoKey of(const StackEntry& entry) {
        return {entry.open, static_cast<std::int16_t>(entry.left), static_cast<std::int8_t>(entry.at),
                static_cast<std::int8_t>(entry.agent)};
    }
    bool operator==(const MemoKey&) const = default;
};

// The most that is still to be released from a state, and the first move towards it.
struct Worth {
    static constexpr int stay = -1;

    std::int64_t gain = 0;
    int move = stay; // where it leads: a valve, or the start for the hand-over

    bool operator==(const Worth&) const = default;
};

// Every run of the search remembers the same states in the same order. So all of them share one table, and each sees
// only as many entries as it has added itself; a keyframe then holds a count, not a copy.
class MemoTable {
public:
    struct Entry {
        MemoKey key;
        std::int64_t gain = 0;
        int move = Worth::stay;
        std::uint32_t next = 0; // in its bucket; entries are numbered from 1
    };

    // The buckets never grow, since rehashing millions of entries would stall a frame.
    explicit MemoTable(int valves) : buckets_(std::size_t{1} << std::min(valves + 7, 20)) {}

    // Looks only among the first `count` entries.
    [[nodiscard]] std::optional<Worth> find(const MemoKey& key, std::uint32_t count) const {
        const std::scoped_lock lock(mutex_);
        std::uint32_t number = buckets_[bucket_of(key)];
        while (number != 0 && entries_[number - 1].key != key) number = entries_[number - 1].next;
        if (number == 0 || number > count) return std::nullopt;
        return Worth{entries_[number - 1].gain, entries_[number - 1].move};
    }

    // Does nothing if another run has come this far already.
    void add(std::uint32_t number, const MemoKey& key, const Worth& worth) {
        const std::scoped_lock lock(mutex_);
        if (number > entries_.size())
            entries_.push_back({key, worth.gain, worth.move, std::exchange(buckets_[bucket_of(key)], number)});
    }

    [[nodiscard]] Entry at(std::uint32_t number) const {
        const std::scoped_lock lock(mutex_);
        return entries_[number - 1];
    }

    [[nodiscard]] std::size_t bytes() const {
        const std::scoped_lock lock(mutex_);
        return entries_.size() * sizeof(Entry) + buckets_.size() * sizeof(buckets_[0]);
    }

private:
    [[nodiscard]] std::size_t bucket_of(const MemoKey& key) const {
        constexpr std::uint64_t odd = 0x9E3779B97F4A7C15;
        const auto rest = static_cast<std::uint64_t>((key.left * 128 + key.at) * max_agents + key.agent);
        return (key.open * odd + rest) * odd >> (64 - std::countr_zero(buckets_.size()));
    }

    mutable std::mutex mutex_;
    std::vector<std::uint32_t> buckets_;
    std::deque<Entry> entries_;
};

struct Remembering {
    std::uint32_t count = 0;   // how many of the table's entries this run has added
    std::vector<Worth> worths; // for each stack entry, the best of the moves tried so far

    [[nodiscard]] std::size_t bytes() const { return sizeof(*this) + worths.size() * sizeof(Worth); }
    bool operator==(const Remembering&) const = default;
};

class Memo final : public ValvesSearch {
public:
    Memo(CavePtr cave, const Rules& rules)
        : ValvesSearch(std::move(cave), rules,
                       {"Search and remember",
                        "Depth first, but a state that was searched before is looked up in the memo instead."},
                       memo_code(rules), OwnState(Remembering())),
          table_(cave_->flowing()) {
        info_.cut = "in the memo";
    }

    [[nodiscard]] std::size_t shared_bytes() const override { return table_.bytes(); }

private:
    Steps search(SearchState& state) const override {
        auto& own = state.own.get<Remembering>();
        while (!state.stack.empty()) {
            co_yield checkpoint;
            own.worths.resize(state.stack.size());
            const std::optional<StackEntry> move = next_move(state);
            if (!move) {
                co_yield remember(state);
            } else if (const auto known = table_.find(MemoKey::of(*move), own.count)) {
                offer(state, *move, known->gain);
                co_yield cut(state, Kind::hit, *move, move->pressure + known->gain);
                if (move->pressure + known->gain > state.best.pressure) co_yield record_remembered(state, *move);
            } else {
                co_yield enter(state, *move);
                if (move->pressure > state.best.pressure) co_yield record(state);
            }
        }
    }

    // Tells the top of the stack what one of its moves is worth.
    static void offer(SearchState& state, const StackEntry& move, std::int64_t gain_after) {
        Worth& worth = state.own.get<Remembering>().worths.back();
        const std::int64_t gain = move.pressure - state.stack.back().pressure + gain_after;
        if (gain > worth.gain) worth = {gain, move.at};
    }

    Step remember(SearchState& state) const {
        auto& own = state.own.get<Remembering>();
        const StackEntry finished = state.stack.back();
        const Worth worth = own.worths.back();
        own.worths.pop_back();
        table_.add(++own.count, MemoKey::of(finished), worth);
        const Step step = back(state);
        if (!state.stack.empty()) offer(state, finished, worth.gain);
        return step;
    }

    // Follows the memo's moves to the end, to spell the plan out.
    Step record_remembered(SearchState& state, StackEntry move) const {
        const std::size_t depth = state.stack.size();
        move.node = state.nodes - 1;
        for (state.stack.push_back(move);;) {
            const int next = table_.find(MemoKey::of(state.stack.back()), state.own.get<Remembering>().count)->move;
            if (next == Worth::stay) break;
            state.stack.push_back(move_to(state, next));
            state.stack.back().node = move.node;
        }
        const Step step = record(state);
        state.stack.resize(depth);
        return step;
    }

    [[nodiscard]] std::string key_text(const SearchState& state, const MemoKey& key) const {
        const std::string who = key.agent > 0 ? lower_case(agent_name(key.agent)) + " at " : "";
        return fmt::format("{}{}, {} left, {{{}}}", who, (*cave_)[state.network->places[key.at]].name, key.left,
                           set_text(*cave_, *state.network, key.open));
    }

    [[nodiscard]] Sentence describe(const SearchState& state, const Step& step) const override {
        const auto& own = state.own.get<Remembering>();
        if (kind_of(step) == Kind::hit) {
            const bool telling = step.value >= step.best;
            return compose("The memo knows {}: {} so far + {} remembered = {}, with no search.",
                           key_text(state, MemoKey::of(cut_move(state, step))), secret_if_best(step.extra, step.best),
                           secret_if(telling, step.value - step.extra), secret_if(telling, step.value));
        }
        if (kind_of(step) != Kind::back) return ValvesSearch::describe(state, step);
        const MemoTable::Entry last = table_.at(own.count);
        return compose("Remember that {} is worth {} more, and go back.", key_text(state, last.key), secret(last.gain));
    }

    void show_own(const SearchState& state, Inspection& inspection) const override {
        inspection.add("States remembered", grouped(state.own.get<Remembering>().count));
    }

    void mark_own(const SearchState& state, const Step& step, Marks& marks) const override {
        const auto& own = state.own.get<Remembering>();
        marks.ranking = {fmt::format("Memo: {}, {}", counted(own.count, "state"), counted(state.cuts, "hit")),
                         "still to gain"};
        auto& rows = marks.ranking.rows;
        if (kind_of(step) == Kind::hit)
            rows.push_back({key_text(state, MemoKey::of(cut_move(state, step))), step.value - step.extra, 0,
                            Role::current, "hit"});
        for (std::uint32_t number = own.count; number > 0 && rows.size() < Ranking::most_rows; --number) {
            const MemoTable::Entry entry = table_.at(number);
            const bool added = number == own.count && kind_of(step) == Kind::back;
            rows.push_back(
                {key_text(state, entry.key), entry.gain, 0, added ? Role::current : Role::done, added ? "new" : ""});
        }
    }

    [[nodiscard]] std::string conclusion(const SearchState& state) const override {
        return fmt::format("The most is {}; the search expanded {}, and found {} more in the memo.",
                           grouped(state.best.pressure), counted(state.own.get<Remembering>().count, "state"),
                           grouped(state.cuts));
    }

    mutable MemoTable table_;
};

} // namespace

std::shared_ptr<const Search> memo(const InputPtr& input, const Task& task, const Limits& /*limits*/) {
    return std::make_shared<Memo>(cave_of(input), rules_of(input->as<Cave>(), task));
}

} // namespace searchlight::valves
