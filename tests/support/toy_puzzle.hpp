// Coins, a puzzle that exists only in the tests.
//
// A line such as `Coins: 5 1 2 10 6` is a row of coins. Take as much as you can, with any two of the coins that you
// take at least `gap` places apart.
#pragma once

#include "solvers/engine/puzzle.hpp"

namespace searchlight::coins {

struct Row final : Input {
    std::vector<std::int32_t> coins;

    [[nodiscard]] std::string summary() const override;
    [[nodiscard]] std::string text() const override;
    [[nodiscard]] std::size_t bytes() const override { return coins.size() * sizeof(coins[0]); }
};

const Puzzle& puzzle();

} // namespace searchlight::coins
