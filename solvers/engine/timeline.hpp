// Goes to any step of a search: restore the last keyframe before it, then replay.
#pragma once

#include <optional>

#include "solvers/engine/index.hpp"

namespace searchlight {

class Timeline {
public:
    Timeline(std::shared_ptr<const Search> search, IndexPtr index)
        : search_(std::move(search)), index_(std::move(index)), shown_(search_) {}

    // The search is the same, or one that carries on from it.
    void extend(std::shared_ptr<const Search> search, IndexPtr index);

    // The newest request wins. One past the indexed steps is met as far as it can be, and follows the index.
    void seek(std::int64_t position) {
        wanted_ = std::max<std::int64_t>(position, 0);
        wanted_work_.reset();
    }
    // To the last step that has done no more than this.
    void seek(Work work);
    // Resumes the coroutine until the target or the deadline, always making some progress.
    void work(Clock::time_point deadline = Clock::time_point::max());
    [[nodiscard]] bool settled() const { return !is_finding() && shown_.position() == target(); }

    // The last whole picture; it stays up while a seek spans frames.
    [[nodiscard]] const Run& run() const { return shown_; }
    [[nodiscard]] const IndexPtr& index() const { return index_; }
    [[nodiscard]] const std::shared_ptr<const Search>& search() const { return search_; }

private:
    [[nodiscard]] std::int64_t target() const { return std::min(wanted_, index_->total); }
    [[nodiscard]] bool is_finding() const { return wanted_work_ && !found_; }
    bool find_work(Clock::time_point deadline);

    std::shared_ptr<const Search> search_;
    IndexPtr index_;
    Run shown_;
    std::optional<Run> seeking_;
    std::optional<Run> finder_; // looks for the step of wanted_work_
    std::int64_t wanted_ = 0;
    std::optional<Work> wanted_work_;
    bool found_ = false; // wanted_ is the step of wanted_work_
};

} // namespace searchlight
