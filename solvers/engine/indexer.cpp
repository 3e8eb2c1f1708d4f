#include "solvers/engine/indexer.hpp"

#include <algorithm>

namespace searchlight {
namespace {

constexpr std::size_t most_keyframes = 8192;
constexpr std::size_t most_stretches = 4096;
constexpr std::size_t most_bests = 2048;
constexpr std::size_t most_records = 256;

template <class T>
void keep_every_other(std::vector<T>& list) {
    for (std::size_t i = 0; i < list.size() / 2; ++i) list[i] = list[2 * i];
    list.resize(list.size() / 2);
}

} // namespace

Indexer::Indexer(const std::shared_ptr<const Search>& search, const IndexBudget& budget)
    : budget_(budget), run_(search), tree_(budget.tree), spacing_(budget.spacing) {
    read_info();
    keep({0, search->start()});
}

void Indexer::carry_on(std::shared_ptr<const Search> longer) {
    run_.carry_on(std::move(longer));
    read_info();
}

void Indexer::read_info() {
    const Kinds keys = kinds_with(info(), &KindInfo::key);
    unseen_keys_ |= keys & ~std::exchange(keys_, keys);
    noted_ = kinds_with(info(), [](const KindInfo& kind) { return kind.find || kind.tree != TreeAction::none; });
    index_.phase_lengths.resize(info().phases.size());
}

bool Indexer::advance(std::int64_t steps) {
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

bool Indexer::too_big(const Limits& limits) const {
    return run_.state().bytes() > budget_.state || run_.shares_too_much(limits);
}

std::shared_ptr<Index> Indexer::snapshot() {
    index_.total = run_.position();
    index_.work = run_.work().units;
    index_.intervals.back().kinds = kinds_;
    auto copy = std::make_shared<Index>(index_);
    copy->tree = info().has_own_tree ? *run_.search().own_tree() : tree_.snapshot();
    if (latest_.position > 0 && copy->bests.back().position != latest_.position) copy->bests.push_back(latest_);
    return copy;
}

IndexPtr Indexer::finish(Stop stop) {
    auto index = snapshot();
    index->ended = true;
    index->stop = stop;
    index->outcome = run_.search().outcome(run_.state());
    index->outcome->stop = stop;
    index->outcome->exact = stop == Stop::none;
    return index;
}

void Indexer::keep(Keyframe keyframe) {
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

void Indexer::thin() {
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

void Indexer::note(const Step& step) {
    const KindInfo& kind = info().kinds[step.kind];
    if (kind.tree != TreeAction::none) tree_.add(step, kind.tree, run_.position());
    if ((unseen_keys_ & only(step.kind)) != 0) {
        unseen_keys_ &= ~only(step.kind);
        if (index_.counts[step.kind] == 1) index_.key_steps.push_back(run_.position());
        if (kind.role == Role::cut && record_ && index_.late_key_step == 0) index_.late_key_step = run_.position();
    }
    if (!kind.find) return;
    if (info().is_record(step, record_)) note_record(step.value);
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

void Indexer::note_record(std::int64_t value) {
    record_ = value;
    index_.late_key_step = 0;
    unseen_keys_ = keys_;
    auto& records = index_.records;
    if (records.size() == most_records) keep_every_other(records);
    records.push_back(run_.position());
}

void Indexer::note_best(std::int64_t best) {
    latest_ = {run_.position(), best, run_.work().units};
    if ((changes_++ & (changes_per_best_ - 1)) != 0) return;
    auto& bests = index_.bests;
    if (bests.size() == most_bests) {
        keep_every_other(bests);
        changes_per_best_ *= 2;
    }
    bests.push_back(latest_);
}

} // namespace searchlight
