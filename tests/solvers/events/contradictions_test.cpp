// What a search's own events say against it.
#include <gmock/gmock.h>

#include "tests/support/toy_searches.hpp"

namespace searchlight::test {
namespace {

using Order = CartSearch::Order;
using Seen = CartSearch::Seen;
using testing::ElementsAre;
using testing::IsEmpty;

std::vector<std::string_view> observed(std::string_view input, std::string_view text) {
    std::vector<std::string_view> ids;
    const auto log = checked(question_beside(input), text);
    EXPECT_EQ(log->unread, 0);
    for (const events::Contradiction& found : log->contradictions) ids.push_back(found.id);
    return ids;
}

std::string seeded_grid(std::uint64_t seed, int side) {
    Random random(seed);
    return digit_grid(random, side, side);
}

std::string right_search(Random& random, CartSearch search) {
    search.start = {random.below(search.width - 1), 0, 0};
    search.stops_at_goal = random.chance(50);
    if (search.order != Order::newest) return search.log();
    return "@search\n" + search.recursion_log(true);
}

TEST(Contradictions, ARightSearchHasNone) {
    for (std::uint64_t seed = 0; seed < 600; ++seed) {
        Random random(seed);
        const int width = random.between(2, 9);
        CartSearch search{digit_grid(random, width, random.between(2, 9))};
        search.order = static_cast<Order>(random.below(4)); // Dijkstra, A*, BFS, and a recursion in place of the last
        search.unit_costs = search.order == Order::oldest;
        search.seen = static_cast<Seen>(random.below(search.unit_costs ? 3 : 2));
        search.prints_visits = random.chance(70);
        search.prints_parents = random.chance(80);
        const bool is_divided = random.chance(30);
        std::string text;
        for (int searches = random.chance(50) ? 1 : random.between(2, 12); searches > 0; --searches) {
            text += (is_divided ? "@search\n" : "") + right_search(random, search);
            // As in a second part, the next search may have other rules.
            if (random.chance(30)) search.grid = digit_grid(random, search.width, search.height);
        }
        EXPECT_THAT(observed(search.grid, text), IsEmpty()) << "on the map, with seed " << seed;
        EXPECT_THAT(observed("", text), IsEmpty()) << "as a graph, with seed " << seed;
    }
}

constexpr std::string_view dear_way =
    "@queue a cost=0\n@visit a cost=0\n@queue c cost=9 parent=a\n@queue b cost=1 parent=a\n@visit b cost=1\n"
    "@queue c cost=3 parent=b\n@visit c cost=9\n@queue goal cost=10 parent=c\n@visit goal cost=10\n@found goal "
    "cost=10\n";

TEST(Contradictions, ACheaperWayThroughItsOwnMovesIsAFault) {
    const auto log = checked(question_beside(""), dear_way);
    ASSERT_EQ(log->contradictions.size(), 1U);
    const events::Contradiction& found = log->contradictions[0];
    EXPECT_EQ(found.id, "cheaper-way");
    EXPECT_EQ(found.event, 9U);
    EXPECT_EQ(
        found.witness.caption.full,
        "The search finds goal at cost 10, but its own moves lead there for 4. The cheaper way comes to c from b.");
    EXPECT_TRUE(log->has_fault());
    std::vector<std::string> ways;
    for (const auto& way : found.ways) {
        ways.emplace_back();
        for (const Node node : way.nodes) ways.back() += log->graph->state_of(node).text[0];
    }
    EXPECT_THAT(ways, ElementsAre("acg", "abcg"));
}

TEST(Contradictions, ASearchThatWasCutShortIsNotAtFault) {
    const auto text = log_text(dear_way, {}, {events::Ending::Kind::stopped, "it was stopped"});
    EXPECT_FALSE(checked(question_beside(""), text)->has_fault());
}

TEST(Contradictions, APlainQueueWithWeightsMissesACheaperWay) {
    const CartSearch search{seeded_grid(3, 9), Order::oldest};
    const auto log = checked(question_beside(search.grid), search.log());
    ASSERT_THAT(observed(search.grid, search.log()), ElementsAre("cheaper-way", "out-of-order"));
    for (const events::Contradiction& found : log->contradictions) EXPECT_EQ(found.witness.marks.paths.size(), 2U);
}

TEST(Contradictions, ASeenKeyWithoutTheHeadingDropsAState) {
    for (std::uint64_t seed = 0; seed < 20; ++seed) {
        const CartSearch search{seeded_grid(seed, 7), Order::cheapest, Seen::by_cell};
        const auto log = checked(question_beside(search.grid), search.log());
        ASSERT_THAT(observed(search.grid, search.log()), ElementsAre("dropped-state")) << seed;
        EXPECT_THAT(log->contradictions[0].witness.caption.full, testing::HasSubstr("differs only in field 3"));
        EXPECT_FALSE(log->has_fault());
    }
}

TEST(Contradictions, AStackThatCorrectsItselfIsOnlyOutOfOrder) {
    const CartSearch search{
        .grid = seeded_grid(1, 3), .order = Order::newest, .seen = Seen::when_cheaper, .stops_at_goal = false};
    EXPECT_THAT(observed(search.grid, search.log()), ElementsAre("out-of-order"));
}

TEST(Contradictions, WithoutAMemoTheSameWorkIsRepeated) {
    CartSearch search{.grid = seeded_grid(1, 8), .unit_costs = true};
    EXPECT_THAT(observed("", search.recursion_log(false)), ElementsAre("repeated"));
    search.seen = Seen::never;
    search.most_taken = 5000;
    EXPECT_THAT(observed(search.grid, search.log()), ElementsAre("repeated"));
}

} // namespace
} // namespace searchlight::test
