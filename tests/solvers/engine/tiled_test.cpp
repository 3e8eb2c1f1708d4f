#include "solvers/engine/tiled.hpp"

#include <gtest/gtest.h>

#include <deque>

#include "solvers/kit/random.hpp"

namespace searchlight::test {
namespace {

TEST(Tiled, EveryCopyKeepsTheValuesThatItWasMadeWith) {
    Random random(1);
    for (const auto& [count, columns] : {std::pair<Place, Place>{70 * 45, 70}, {5, 5}, {100, 1}, {90, 0}}) {
        Tiled<int> table(count, columns, -1);
        std::vector<int> plain(count, -1);
        std::deque<std::pair<Tiled<int>, std::vector<int>>> copies;
        for (int write = 1; write < 3000; ++write) {
            const Place place = random.below(count);
            table.set(place, plain[place] = write, write);
            if (write % 100 == 0) copies.emplace_back(table, plain);
        }
        for (const auto& [copy, values] : copies) {
            for (Place place = 0; place < count; ++place) ASSERT_EQ(copy[place], values[place]);
        }
    }
}

TEST(Tiled, ACopyCostsOnlyTheTilesThatChanged) {
    constexpr Place side = 1024;
    Tiled<int> table(side * side, side, 0);
    for (Place place = 0; place < side * side; ++place) table.set(place, 1, 1);
    const Tiled<int> first = table;
    table.set(side + 1, 2, 2);
    EXPECT_LT(table.bytes(), side * side * sizeof(int) / 100);
    EXPECT_EQ(table.stamp(0), 2U);
    EXPECT_EQ(table.stamp(1), first.stamp(1));
}

} // namespace
} // namespace searchlight::test
