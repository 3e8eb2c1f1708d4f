#include <gmock/gmock.h>

#include "solvers/kit/grid.hpp"
#include "solvers/space/puzzle.hpp"
#include "tests/support/contract.hpp"
#include "tests/support/logs.hpp"

namespace searchlight::test {
namespace {

struct Letters final : Input {
    std::string row;

    [[nodiscard]] std::string text() const override { return row + '\n'; }
};

// A walk along a row, in which each state is named by its letter.
class LetterWalk final : public space::SpaceOf<int> {
public:
    LetterWalk(const InputPtr& input, const Task& /*task*/) : row_(input->as<Letters>().row) {}

    [[nodiscard]] int start() const override { return 0; }
    [[nodiscard]] bool is_goal(const int& at) const override { return at + 1 == std::ssize(row_); }
    void moves(const int& from, std::vector<space::MoveTo<int>>& moves) const override {
        if (!is_goal(from)) moves.push_back({from + 1, "on"});
    }
    [[nodiscard]] std::string name(const int& at) const override { return row_.substr(at, 1); }
    [[nodiscard]] Places places() const override { return Grid{static_cast<int>(row_.size()), 1}.places(0, 0); }
    [[nodiscard]] Place place(const int& at) const override { return at; }

private:
    std::string row_;
};

Result<InputPtr> parse_letters(const InputText& text, bool /*named*/, Warnings& /*warnings*/) {
    auto letters = std::make_shared<Letters>();
    letters->row = text.lines[0].text;
    return letters;
}

TEST(Space, StatesWhoseNamesDifferOnlyInCaseAreBothReached) {
    static const Puzzle& puzzle =
        space::puzzle_of<LetterWalk>({.info = {.name = "letters"},
                                      .resemblance = [](const InputText& /*text*/) { return 60; },
                                      .parse = parse_letters});
    const Question question{&puzzle, parsed(puzzle, "aAb"), puzzle.task(1)};
    EXPECT_THAT(checked(question, "@visit a\n@visit A\n@visit b\n")->warnings, testing::IsEmpty());
    EXPECT_THAT(checked(question, "@visit B\n")->warnings, testing::SizeIs(1));
}

} // namespace
} // namespace searchlight::test
