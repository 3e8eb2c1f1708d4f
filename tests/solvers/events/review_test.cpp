#include <gmock/gmock.h>

#include "solvers/engine/review.hpp"
#include "solvers/events/own_words.hpp"

namespace searchlight::test {
namespace {

// Stairs 0 to 4, climbed one or two at a time. They have no reader or appraisal of their own for pasted work.
class StairClaims final : public Claims {
public:
    StairClaims() : Claims({.count = 5}) {
        best_name = "shortest";
        node = "climb";
    }

    Result<void> locate(const EventLine& event, const CellNotation& /*notation*/, Location& where) const override {
        for (const char c : event.places) {
            if (is_letter(c)) return refuse("a stair is a number");
            if (is_digit(c)) where.route.push_back(c - '0');
        }
        return {};
    }
    [[nodiscard]] std::unique_ptr<Checker> checker() const override { return std::make_unique<StairChecker>(); }
    [[nodiscard]] Discrepancy explain(const EventLine& /*event*/, const Location& /*where*/,
                                      int /*earlier*/) const override {
        return {{"leaps too far."}};
    }
    [[nodiscard]] std::int64_t best_after(std::int64_t /*best*/, const EventLine& /*event*/,
                                          const Location& where) const override {
        return std::ssize(where.route) - 1;
    }

private:
    struct StairChecker final : Checker {
        Judgement check(const EventLine& event, const Location& where, int /*line*/) override {
            if (event.kind != "found" || where.route.empty()) return {};
            const auto leaps = [](Place from, Place to) { return to > from + 2; };
            return Judgement::of(std::ranges::adjacent_find(where.route, leaps) == where.route.end());
        }
    };
};

Result<Review> reviewed_climb(std::string_view work) {
    static const Puzzle stairs{
        .solve = [](const InputPtr&, std::span<const Task>,
                    const Limits&) { return std::vector{Solution{.answer = 2, .aim = Aim::least}}; },
        .claims = [](const InputPtr&, const Task&, const Limits&) -> std::shared_ptr<const Claims> {
            return std::make_shared<StairClaims>();
        }};
    return review_work({&stairs}, *read_text(work), std::nullopt, {});
}

TEST(PastedWork, IsByDefaultOneFindThatIsComparedWithTheSolver) {
    const Review best = reviewed_climb("```\n0 2\n4\n```").value();
    EXPECT_TRUE(best.correct);
    EXPECT_EQ(best.findings.at(0).marks.paths.at(0).waypoints.size(), 3U);

    const Review longer = reviewed_climb("\n0 1 2 4").value();
    EXPECT_FALSE(longer.correct);
    EXPECT_EQ(longer.findings.at(0).caption.full, "Your climb is legal, but it is not the shortest.");
    EXPECT_EQ(longer.first_wrong.value().line, 2);

    const Review illegal = reviewed_climb("0 4").value();
    EXPECT_FALSE(illegal.correct);
    EXPECT_EQ(illegal.findings.at(0).caption.full, "Your work leaps too far.");

    EXPECT_EQ(reviewed_climb("up").error().cause, "a stair is a number");
    EXPECT_EQ(reviewed_climb("[]").error().cause, "there is no climb here to check");
}

TEST(PartLabels, AreFoundInManyFormsButNotInOtherWordsOrNumbers) {
    const auto parts_in = [](std::string_view line) {
        std::string parts;
        for (const events::PartLabel& label : events::part_labels(line)) parts += std::to_string(label.part);
        return parts;
    };
    EXPECT_EQ(parts_in("Part One, PART_II, p1=7, gold, answer 1: 5, second star"), "121212");
    EXPECT_EQ(parts_in("partial apart 1, part 12, golden, part 1,651, answer -1 here, answer 2"), "");
}

} // namespace
} // namespace searchlight::test
