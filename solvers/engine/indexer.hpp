#pragma once

#include "solvers/engine/index.hpp"

namespace searchlight {

// Builds an Index. It keeps every list within its budget by halving its resolution whenever it is full.
class Indexer {
public:
    Indexer(const std::shared_ptr<const Search>& search, const IndexBudget& budget);

    // False at the end of the search.
    bool advance(std::int64_t steps);
    // As Run::carry_on.
    void carry_on(std::shared_ptr<const Search> longer);
    [[nodiscard]] bool too_big(const Limits& limits) const;
    std::shared_ptr<Index> snapshot();
    IndexPtr finish(Stop stop);

private:
    [[nodiscard]] const SearchInfo& info() const { return run_.search().info(); }
    void read_info();
    void keep(Keyframe keyframe);
    void thin();
    void note(const Step& step);
    void note_record(std::int64_t value);
    void note_best(std::int64_t best);

    IndexBudget budget_;
    Run run_;
    Index index_;
    TreeBuilder tree_;
    std::int64_t spacing_;
    std::int64_t next_keyframe_ = 0;
    Kinds keys_ = 0;
    Kinds unseen_keys_ = 0; // since the last record
    Kinds noted_ = 0;       // the kinds that are finds or touch the tree
    Kinds kinds_ = 0;       // seen in the last interval
    BestSoFar latest_;
    std::optional<std::int64_t> record_;
    std::uint64_t changes_ = 0;
    std::uint64_t changes_per_best_ = 1;
};

} // namespace searchlight
