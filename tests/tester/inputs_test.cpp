// Whether the inputs that a program is tested on are fair, judged from their text alone.
#include <gmock/gmock.h>

#include <regex>
#include <set>
#include <sstream>

#include "solvers/registry.hpp"
#include "tests/support/cases.hpp"

namespace searchlight {
namespace {

std::vector<std::string> rows_of(const std::string& text) {
    std::vector<std::string> rows;
    std::istringstream stream(text);
    for (std::string row; std::getline(stream, row);) rows.push_back(row);
    return rows;
}

bool is_fair_map(const std::string& text) {
    const auto rows = rows_of(text);
    const std::size_t side = rows.size();
    if (side % 2 == 0 || side < 17 || rows[0].size() != side) return false;
    for (std::size_t y = 0; y < side; ++y) {
        for (std::size_t x = 0; x < side; ++x) {
            if (rows[y][x] == '#') continue;
            if (x == 0 || y == 0 || x == side - 1 || y == side - 1 || (x % 2 == 0 && y % 2 == 0)) return false;
            const std::string round{rows[y - 1][x], rows[y + 1][x], rows[y][x - 1], rows[y][x + 1]};
            if (std::ranges::count(round, '#') != (rows[y][x] == '.' ? 2 : 3)) return false;
        }
    }
    return true;
}

bool is_fair_cave(const std::string& text) {
    static const std::regex line(
        "Valve ([A-Z]{2}) has flow rate=([0-9]+); (tunnel leads to valve [A-Z]{2}|tunnels lead to valves [A-Z]{2}(, "
        "[A-Z]{2})+)");
    std::map<std::string, std::string> tunnels;
    int flowing = 0;
    for (const std::string& row : rows_of(text)) {
        std::smatch parts;
        if (!std::regex_match(row, parts, line) || (parts[1] == "AA" && parts[2] != "0")) return false;
        flowing += parts[2] != "0" ? 1 : 0;
        tunnels[parts[1]] = parts[3];
    }
    for (const auto& [a, from_a] : tunnels) {
        for (const auto& [b, from_b] : tunnels) {
            if (from_a.contains(b) != from_b.contains(a)) return false;
        }
    }
    return tunnels.contains("AA") && flowing >= 2 && flowing <= 15;
}

bool is_fair_passcode(const std::string& text) { return std::regex_match(text, std::regex("[a-z]{8}\n")); }

struct TestInputs : testing::TestWithParam<std::pair<std::string_view, bool (*)(const std::string&)>> {
    const Puzzle& puzzle = *find_puzzle(all_puzzles(), GetParam().first);
    const Task task = puzzle.task(2);

    // Samples of every scale, and the smaller inputs of some, and of a full-size one.
    std::vector<InputPtr> inputs(bool wild) {
        const GeneratorInfo& generator = puzzle.info.generator;
        const InputPtr full =
            test::parsed(puzzle, puzzle.generate({1, generator.size, std::string(generator.styles[0])}));
        std::vector<InputPtr> all = puzzle.testing->smaller(full, {task, 1, wild});
        for (std::uint64_t seed = 0; seed <= 40; ++seed) {
            all.push_back(puzzle.testing->sample({task, seed, wild}, static_cast<double>(seed) / 40));
            if (seed % 20 == 5)
                std::ranges::move(puzzle.testing->smaller(InputPtr(all.back()), {task, seed, wild}),
                                  std::back_inserter(all));
        }
        return all;
    }
};

TEST_P(TestInputs, AreFairAndHaveAnAnswer) {
    for (const InputPtr& input : inputs(false)) {
        ASSERT_TRUE(GetParam().second(input->text())) << input->text();
        const Solution right = puzzle.solve(input, {&task, 1}, {})[0];
        ASSERT_TRUE(right.exact && right.answer != Answer()) << input->text();
    }
}

TEST_P(TestInputs, WildOnesAreOftenUnfairButAlwaysValid) {
    int unfair = 0;
    for (const InputPtr& input : inputs(true)) {
        const auto loaded = load(input->text(), {}, &puzzle);
        ASSERT_TRUE(loaded && loaded->input->text() == input->text()) << input->text();
        unfair += GetParam().second(input->text()) ? 0 : 1;
    }
    EXPECT_GT(unfair, 20);
}

TEST_P(TestInputs, FollowFromTheirSeed) {
    std::set<std::string> texts;
    for (const std::uint64_t seed : {7, 8, 7, 8}) texts.insert(puzzle.testing->sample({task, seed}, 0.3)->text());
    EXPECT_EQ(texts.size(), 2U);
}

INSTANTIATE_TEST_SUITE_P(Each, TestInputs,
                         testing::Values(TestInputs::ParamType{"racetrack", is_fair_map},
                                         TestInputs::ParamType{"valves", is_fair_cave},
                                         TestInputs::ParamType{"vault", is_fair_passcode}),
                         [](const auto& one) { return std::string(one.param.first); });

} // namespace
} // namespace searchlight
