#pragma once

#include "app/shell/shell.hpp"

namespace searchlight::shell {

// The steps around the current one, filtered by their kind.
class StepList {
public:
    void draw(Shell& shell, Rect area);

private:
    struct Query {
        std::uint64_t revision = 0;
        std::int64_t position = 0;
        std::int64_t logged = 0; // the steps of a log, which grows
        Kinds kinds = 0;
        std::size_t each_side = 0;
        bool operator==(const Query&) const = default;
    };

    void draw_filter(const Frame& frame, Rect area);
    void fetch(const Frame& frame, const Query& query, double now);

    Kinds hidden_ = 0;
    Query asked_;
    double asked_at_ = 0;
    Job<std::vector<DescribedStep>> job_;
    std::vector<DescribedStep> steps_;
};

} // namespace searchlight::shell
