#include "solvers/engine/timeline.hpp"

#include <gmock/gmock.h>

#include <numeric>

#include "solvers/engine/step_finder.hpp"
#include "solvers/registry.hpp"
#include "tests/support/cases.hpp"

namespace searchlight::test {
namespace {

std::shared_ptr<const Search> search_of(std::string_view name, std::string_view text, int part,
                                        std::string_view algorithm, const Parameters& overrides = {}) {
    const Puzzle& puzzle = *find_puzzle(all_puzzles(), name);
    return puzzle.search(parsed(puzzle, text), puzzle.task(part, overrides), algorithm);
}

std::shared_ptr<const Search> valve_search() {
    return search_of("valves", case_text("examples/valves.txt"), 2, "exhaustive");
}

// Indexed by position, so the first is unused.
std::vector<Step> steps_of(const std::shared_ptr<const Search>& search) {
    std::vector<Step> steps(1);
    for (Run run(search); run.advance();) steps.push_back(run.step());
    return steps;
}

TEST(Index, CountsWhatPlayingThroughSees) {
    const auto search = valve_search();
    const auto steps = steps_of(search);
    const IndexPtr index = build_index(search, {});
    ASSERT_TRUE(index->complete());
    EXPECT_EQ(index->total + 1, std::ssize(steps));
    EXPECT_EQ(index->outcome->answer, Answer(1707));
    EXPECT_EQ(std::reduce(index->phase_lengths.begin(), index->phase_lengths.end()), index->total);
    EXPECT_EQ(index->bests.back().best, 1707);

    std::vector<std::uint32_t> finds(index->finds.size());
    Node nodes = 0;
    for (std::int64_t position = 1; position <= index->total; ++position) {
        const Step& step = steps[position];
        const KindInfo& kind = search->info().kinds[step.kind];
        if (kind.find) ++finds.at((position - 1) / index->stretch);
        if (kind.tree == TreeAction::open || kind.tree == TreeAction::leaf) {
            ASSERT_EQ(index->tree[nodes++].opened, position);
            ASSERT_EQ(index->tree[step.node].parent, step.parent);
        }
        if (kind.tree == TreeAction::close) {
            ASSERT_EQ(index->tree[step.node].closed, position);
        }
        ASSERT_EQ(index->tree.opened_by(position), nodes);
    }
    EXPECT_EQ(index->finds, finds);
    EXPECT_EQ(index->tree.size(), nodes);
}

TEST(Index, LeavesEarlierSnapshotsOfTheTreeAsTheyWere) {
    TreeBuilder builder(2 * sizeof(TreeNode));
    builder.add({.node = 0}, TreeAction::open, 1);
    const SearchTree early = builder.snapshot();
    builder.add({.node = 1, .parent = 0}, TreeAction::leaf, 2);
    builder.add({.node = 2, .parent = 0}, TreeAction::leaf, 3);
    builder.add({.node = 0}, TreeAction::close, 4);
    const SearchTree late = builder.snapshot();
    EXPECT_EQ(early[0].closed, never);
    EXPECT_EQ(late[0].closed, 4);
    EXPECT_EQ(late[1].depth, 1U);
    EXPECT_EQ(late.size(), 2U);
    EXPECT_TRUE(late.truncated() && !early.truncated());
}

TEST(Index, StopsAtItsLimitsWithABound) {
    const auto search = search_of("vault", "ihgpwlah", 2, "bfs", {{"width", 6}, {"height", 6}});
    const IndexPtr index = build_index(search, {}, {.keyframes = 1 << 20, .tree = 1 << 20, .state = 1 << 18});
    EXPECT_EQ(index->stop, Stop::memory);
    EXPECT_FALSE(index->outcome->exact);
    EXPECT_LE(index->bytes(), std::size_t{2200} << 10);

    const std::stop_source cancel;
    cancel.request_stop();
    EXPECT_EQ(build_index(search, {.cancel = cancel.get_token()})->stop, Stop::time);
}

TEST(Timeline, KeepsTheLastPictureWhileASeekSpansFrames) {
    const auto search = valve_search();
    const IndexPtr index = build_index(search, {}, {.spacing = 1 << 20});
    Timeline timeline(search, index);
    timeline.seek(never);
    timeline.work();
    timeline.seek(index->total - 1);
    timeline.work(Clock::time_point::min());
    EXPECT_FALSE(timeline.settled());
    EXPECT_EQ(timeline.run().position(), index->total);

    timeline.seek(5); // the newest request wins
    timeline.work(Clock::time_point::min());
    EXPECT_EQ(timeline.run().position(), 5);
    timeline.seek(0);
    timeline.work();
    EXPECT_TRUE(timeline.run().state().equals(*search->start()));
}

TEST(StepFinder, FindsWhatAScanOfAllStepsFinds) {
    const auto search = valve_search();
    const auto steps = steps_of(search);
    const IndexPtr index = build_index(search, {}, {.spacing = 37});
    const StepFilter rare{kinds_with(search->info(), &KindInfo::find)};
    const StepFilter common{every_kind, [](const Step& step) { return step.place == 3; }};
    for (const StepFilter& filter : {rare, common}) {
        const auto scan = [&](std::int64_t from, int by) {
            std::vector<std::int64_t> hits;
            for (std::int64_t at = from + by; at >= 1 && at <= index->total && hits.size() < 3; at += by) {
                if ((filter.kinds & only(steps[at].kind)) != 0 && (!filter.test || filter.test(steps[at])))
                    hits.push_back(at);
            }
            return hits;
        };
        const StepFinder finder{search, index, filter};
        for (std::int64_t from = 0; from <= index->total; from += 1 + from / 40) {
            ASSERT_EQ(finder.after(from, 3), scan(from, 1)) << from;
            ASSERT_EQ(finder.before(from, 3), scan(from, -1)) << from;
        }
    }
    const auto events = steps_around({search, index}, 100, 2);
    ASSERT_EQ(events.size(), 4U);
    EXPECT_EQ(events[0].position, 99);
    EXPECT_TRUE(events[3].step == steps[102] && !events[3].sentence.full.empty());
}

} // namespace
} // namespace searchlight::test
