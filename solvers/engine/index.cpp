#include "solvers/engine/index.hpp"

#include <algorithm>

namespace searchlight {
namespace {

constexpr std::size_t most_keyframes = 8192;
constexpr std::size_t most_stretches = 4096;
constexpr std::size_t most_bests = 2048;
constexpr std::size_t most_records = 256;

// Keeps every list within its budget by halving its resolution whenever it is full.
class Indexer {
public:
    Indexer(const std::shared_ptr<const Search>& search, const IndexBudget& budget)
        : info_(search->info()),
          budget_(budget),
          run_(search),
          tree_(budget.tree),
          spacing_(budget.spacing),
          keys_(kinds_with(info_, &KindInfo::key)),
          unseen_keys_(keys_),
          noted_(kinds_with(info_, &KindInfo::find)) {
        for (std::size_t kind = 0; kind < info_.kinds.size(); ++kind) {
            if (info_.kinds[kind].tree != TreeAction::none) noted_ |= only(kind);
        }
        index_.phase_lengths.resize(info_.phases.size());
        keep({0, search->start()});
    }

    // False at the end of the search.
    bool advance(std::int64_t steps) {
        for (; steps > 0; --steps) {
            const bool stepped = run_.position() < next_keyframe_
                                     ? run_.advance()
                                     : run_.advance([this](Keyframe keyframe) { keep(std::move(keyframe)); });
            if (!stepped) return false;
            const Step& step = run_.step();
            kinds_ |= only(step.kind);
            ++index_.counts[step.kind];
            ++index_.phase_lengths[step.phase];
            if (((noted_ | unseen_keys_) & only(step.kind)) != 0) note(step);
            if (step.best != latest_.best) note_best(step.best);
        }
        return true;
    }

    [[nodiscard]] bool too_big(const Limits& limits) const {
        return run_.state().bytes() > budget_.state || run_.shares_too_much(limits);
    }

    std::shared_ptr<Index> snapshot() {
        index_.total = run_.position();
        index_.work = run_.work().units;
        index_.intervals.back().kinds = kinds_;
        auto copy = std::make_shared<Index>(index_);
        copy->tree = tree_.snapshot();
        if (latest_.position > 0 && copy->bests.back().position != latest_.position) copy->bests.push_back(latest_);
        return copy;
    }

    IndexPtr finish(Stop stop) {
        auto index = snapshot();
        index->ended = true;
        index->stop = stop;
        index->outcome = run_.search().outcome(run_.state());
        index->outcome->stop = stop;
        index->outcome->exact = stop == Stop::none;
        return index;
    }

private:
    void keep(Keyframe keyframe) {
        if (!index_.intervals.empty()) index_.intervals.back().kinds = kinds_;
        index_.keyframe_bytes += keyframe.state->bytes();
        index_.intervals.push_back({std::move(keyframe), 0});
        while (index_.intervals.size() > 1 &&
               (index_.keyframe_bytes > budget_.keyframes || index_.intervals.size() > most_keyframes)) {
            thin();
        }
        kinds_ = index_.intervals.back().kinds;
        next_keyframe_ = index_.intervals.back().keyframe.position + spacing_;
    }

    void thin() {
        spacing_ *= 2;
        std::vector<Interval> kept;
        for (Interval& interval : index_.intervals) {
            if (kept.empty() || interval.keyframe.position - kept.back().keyframe.position >= spacing_) {
                kept.push_back(std::move(interval));
            } else {
                kept.back().kinds |= interval.kinds;
                index_.keyframe_bytes -= interval.keyframe.state->bytes();
            }
        }
        index_.intervals = std::move(kept);
    }

    void note(const Step& step) {
        const KindInfo& kind = info_.kinds[step.kind];
        if (kind.tree != TreeAction::none) tree_.add(step, kind.tree, run_.position());
        if ((unseen_keys_ & only(step.kind)) != 0) {
            unseen_keys_ &= ~only(step.kind);
            if (index_.counts[step.kind] == 1) index_.key_steps.push_back(run_.position());
            if (kind.role == Role::cut && record_ && index_.late_key_step == 0) index_.late_key_step = run_.position();
        }
        if (!kind.find) return;
        if (info_.is_record(step, record_)) note_record(step.value);
        auto& finds = index_.finds;
        while (run_.position() > index_.stretch * static_cast<std::int64_t>(most_stretches)) {
            finds.resize((finds.size() + 1) / 2 * 2);
            for (std::size_t i = 0; i < finds.size() / 2; ++i) finds[i] = finds[2 * i] + finds[2 * i + 1];
            finds.resize(finds.size() / 2);
            index_.stretch *= 2;
        }
        const auto stretch = static_cast<std::size_t>((run_.position() - 1) / index_.stretch);
        if (stretch >= finds.size()) finds.resize(stretch + 1);
        ++finds[stretch];
    }

    void note_record(std::int64_t value) {
        record_ = value;
        index_.late_key_step = 0;
        unseen_keys_ = keys_;
        auto& records = index_.records;
        if (records.size() == most_records) {
            for (std::size_t i = 0; i < most_records / 2; ++i) records[i] = records[2 * i];
            records.resize(most_records / 2);
        }
        records.push_back(run_.position());
    }

    void note_best(std::int64_t best) {
        latest_ = {run_.position(), best, run_.work().units};
        if ((changes_++ & (changes_per_best_ - 1)) != 0) return;
        auto& bests = index_.bests;
        if (bests.size() == most_bests) {
            for (std::size_t i = 0; i < most_bests / 2; ++i) bests[i] = bests[2 * i];
            bests.resize(most_bests / 2);
            changes_per_best_ *= 2;
        }
        bests.push_back(latest_);
    }

    const SearchInfo& info_;
    IndexBudget budget_;
    Run run_;
    Index index_;
    TreeBuilder tree_;
    std::int64_t spacing_;
    std::int64_t next_keyframe_ = 0;
    Kinds keys_;
    Kinds unseen_keys_; // since the last record
    Kinds noted_;       // the kinds that are finds or touch the tree
    Kinds kinds_ = 0;   // seen in the last interval
    BestSoFar latest_;
    std::optional<std::int64_t> record_;
    std::uint64_t changes_ = 0;
    std::uint64_t changes_per_best_ = 1;
};

} // namespace

std::size_t Index::interval_of(std::int64_t position) const {
    const auto after = std::ranges::partition_point(
        intervals, [&](const Interval& interval) { return interval.keyframe.position < position; });
    return after == intervals.begin() ? 0 : after - intervals.begin() - 1;
}

IndexPtr build_index(const std::shared_ptr<const Search>& search, const Limits& limits, const IndexBudget& budget,
                     const std::function<void(IndexPtr)>& publish) {
    Indexer indexer(search, {.keyframes = std::min(budget.keyframes, limits.memory / 4),
                             .tree = std::min(budget.tree, limits.memory / 4),
                             .state = std::min(budget.state, limits.memory / 8),
                             .spacing = budget.spacing});
    constexpr std::int64_t steps_at_once = 512;
    auto next_snapshot = Clock::now();
    do {
        if (limits.expired()) return indexer.finish(Stop::time);
        if (indexer.too_big(limits)) return indexer.finish(Stop::memory);
        if (publish && Clock::now() >= next_snapshot) {
            publish(indexer.snapshot());
            next_snapshot = Clock::now() + std::chrono::milliseconds(100);
        }
    } while (indexer.advance(steps_at_once));
    return indexer.finish(Stop::none);
}

} // namespace searchlight
