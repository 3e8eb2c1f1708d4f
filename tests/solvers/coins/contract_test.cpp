#include "tests/support/contract.hpp"

#include "tests/support/toy_puzzle.hpp"

namespace searchlight::test {
namespace {

Problem small_problem(Random& random) {
    std::string text = "Coins:";
    for (int left = random.between(0, 10); left > 0; --left) text += ' ' + std::to_string(random.between(0, 9));
    return {text, 1, {{"gap", random.between(1, 12)}}};
}

// Every set of coins.
Answer brute_force(const Input& input, const Task& task) {
    const auto& row = input.as<coins::Row>().coins;
    const std::int64_t gap = task.number("gap");
    std::int64_t best = 0;
    for (unsigned set = 0; set < 1U << row.size(); ++set) {
        std::int64_t total = 0;
        std::int64_t last = -gap;
        bool legal = true;
        for (int place = 0; place < std::ssize(row); ++place) {
            if ((set >> place & 1) == 0) continue;
            legal = legal && place - last >= gap;
            last = place;
            total += row[place];
        }
        if (legal) best = std::max(best, total);
    }
    return best;
}

Reference reference() {
    return {{{{"Coins: 5 1 2 10 6", 1}, 15}, {{"Coins: 5 1 9 10 6", 2}, 15}, {{"Coins: 5 1 9 10 6", 1}, 20}},
            small_problem,
            brute_force};
}

INSTANTIATE_TEST_SUITE_P(Coins, Contract, testing::ValuesIn(subjects(coins::puzzle(), reference())), subject_name);

} // namespace
} // namespace searchlight::test
